//! Handlers that use packages which are not installed.

use crate::project::Project;
use crate::scanned::{assert_replays, verdicts};

fn fixture(language: &str) -> Project {
    let project = Project::new();
    project.copy(&format!("tests/fixtures/stand_ins/{language}/."), ".");
    project
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_parameters_get_the_input_in_each_of_their_quantities() {
    let project = fixture("go");
    let test = |status, rest: &str| {
        project.expect(status, &format!("test --extract go:internal/sizes:{rest}"))
    };
    for name in ["parsed", "bytesOf", "bytesBehind", "claimed", "podTotal"] {
        test(0, &format!("{name} --returns bytes --round ceil --fed-by people"))
            .says("stood in for");
    }
    test(1, "wholeBytes --returns bytes --input 1.5Gi").says("gives 0");
    test(0, "bytesOf --expr 'bytesOf(value) * 1000' --returns millicores --input 2");
    test(1, "identical --does equal --reads memory");
    test(0, "equivalent --does equal --reads memory");
    test(1, "fewerGibibytes --does less --reads memory");
    test(2, "ports --returns bytes").says("If it lacks a name");
    let halves = "bytesOf --expr 'millicoreJoined(millicoreNumber(value), millicoreSuffix(value))'";
    test(
        0,
        &format!(
            "{halves} --writes kubernetes --reads memory --input 1.5Gi --input 129e6 --input 2E"
        ),
    );
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_prefers_a_module_that_is_installed() {
    let project = fixture("go");
    project.append("go.mod", "replace k8s.io/apimachinery => ./machinery\n");
    project.edit("go.mod", "require k8s.io/api v0.30.3\n", "");
    project.write("machinery/go.mod", "module k8s.io/apimachinery\n");
    let own =
        "package resource\ntype Quantity string\nfunc (Quantity) Value() int64 { return 7 }\n";
    project.write("machinery/pkg/api/resource/quantity.go", own);
    project.expect(0, "test --extract go:internal/sizes:bytesOf --returns bytes --input 7");
    project.expect(1, "test --extract go:internal/sizes:bytesOf --returns bytes --input 8");
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_halts_only_in_a_branch_that_is_taken() {
    let module = fixture("go");
    let project = module.inside("cpu");
    let test = "test --extract go:.:parseCPU --returns millicores";
    project.expect(0, &format!("{test} --input 2 --input 100m --input abc --input=-1"));
    project.expect(2, &format!("{test} --input auto")).says("it uses example.invalid/host");
    let report = project.json(1, "scan");
    assert_eq!(verdicts(&report), ["parseCPU faulty"]);
    assert_replays(&project, &report);
}

#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn java_has_a_quantity_and_halts_only_in_a_branch_that_is_taken() {
    let project = fixture("java");
    let test = |status, rest: &str| {
        project.expect(status, &format!("test --extract java:Sizes.java:Sizes.{rest}"))
    };
    test(0, "bytesOf --returns bytes --input 1.5Gi").says("stood in for io.fabric8");
    test(
        0,
        "doubled --expr 'doubled(value).subtract(value)' --writes kubernetes --reads memory --input 1Gi",
    );
    test(0, "parseCpu --returns millicores --input 2 --input 100m --input abc --input=-1")
        .says("a plain exception stood in for BadSize");
    for input in ["auto", "all"] {
        test(2, &format!("parseCpu --returns millicores --input {input}"))
            .says("it uses invalid.example");
    }
    let report = project.json(1, "scan");
    assert!(verdicts(&report).contains(&"Sizes.parseCpu faulty".to_owned()));
    assert_replays(&project, &report);
}

#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn a_java_expression_beside_a_void_method_has_a_value_if_it_is_no_call_of_that() {
    let source = "class A { static void check(String text) { Long.parseLong(text); } }";
    let project = Project::with(&[("A.java", source)]);
    let test = "test java:A.java:A.check --returns cores --input 2 --expr";
    project.expect(0, &format!("{test} 'Long.parseLong(value)'"));
    project.expect(1, &format!("{test} 'check(value)'")).says("null");
}

#[test]
fn python_that_only_counts_is_inert_until_it_is_read() {
    let project = fixture("python");
    let test = |status, name: &str| {
        project.expect(
            status,
            &format!("test --extract python:counted.py:{name} --returns cores --input 2"),
        )
    };
    test(0, "counted").says("prometheus_client is not installed, so its calls did nothing");
    for name in ["as_number", "as_text", "as_condition", "as_answer", "as_caller", "swallowed"] {
        test(2, name).says("which is not installed");
    }
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn javascript_that_only_counts_is_inert_until_it_is_read() {
    let project = fixture("javascript");
    let test = |status, name: &str| {
        project.expect(
            status,
            &format!("test --extract node:counted.mjs:{name} --returns cores --input 2"),
        )
    };
    test(0, "counted").says("prom-client is not installed, so its calls did nothing");
    for name in ["asNumber", "asText", "asCondition", "asAnswer", "asCaller"] {
        test(2, name).says("is not installed");
    }
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn what_a_script_hangs_on_window_needs_no_browser() {
    let project = fixture("javascript");
    let test = |status, name: &str| {
        project.expect(status, &format!("test --extract node:page.js:{name} --returns bytes --input 1Ki --input 1Mi --input 1Gi"))
    };
    for name in ["window.memoryBytes", "memoryBytes", "window.App.bytes"] {
        test(0, name);
    }
    test(2, "window.scaled").says("only a browser has");
}
