//! `--expr`, `--pick` and `--does`, with everything that is built on a call.

use serde_json::json;

use crate::project::{Project, errors};

fn shapes() -> Project {
    let project = Project::new();
    project.copy("tests/fixtures/handlers/shapes.py", "h.py");
    project
}

#[test]
fn each_shape_fails_for_its_fault_and_passes_once_that_is_fixed() {
    let rows = [
        (
            "node_cpus",
            r#"--expr 'NAME({"status": {"allocatable": {"cpu": value}}})' --returns cores"#,
            "refuses-valid 100m",
        ),
        (
            "job_script",
            r"--pick 'mem=(\S+)' --given GiB --writes slurm --returns MiB --round floor",
            "wrong-value 1.5",
        ),
        ("is_memory", "--does validate", "refuses-valid 1.5Gi"),
        ("same", "--does equal --reads memory", "wrong-value 1Gi"),
        ("below", "--does less --reads memory", "wrong-value 1Gi"),
        ("order", "--does compare --reads cpu", "wrong-value 1"),
        ("add_cpu", "--does add --writes kubernetes", "wrong-value 32767m"),
    ];
    let project = shapes();
    for (name, flags, error) in rows {
        let line = |name: &str| {
            format!("test python:h.py:{name} --fed-by people {}", flags.replace("NAME", name))
        };
        let report = project.json(1, &line(name));
        assert!(errors(&report).contains(&error.to_owned()), "{name}: {:?}", errors(&report));
        let finding = &report["findings"][0];
        let replayed = project
            .json(1, finding["replay"].as_str().unwrap().strip_prefix("millicore ").unwrap());
        assert_eq!(replayed["findings"][0]["message"], finding["message"]);
        project.expect(0, &line(&format!("{name}_fixed")));
    }
}

#[test]
fn a_comparison_has_a_finding_for_each_way_in_which_it_fails() {
    let project = shapes();
    let found = |call: &str| {
        errors(&project.json(
            1,
            &format!("test python:h.py:{call} --does less --reads memory --fed-by people"),
        ))
    };
    assert_eq!(found("below"), ["wrong-value 1Gi", "wrong-value 1024Mi"]);
    let also_cuts =
        "below --expr 'int(float(FORM.match(value)[1])) < int(float(FORM.match(other)[1]))'";
    assert_eq!(found(also_cuts), ["wrong-value 1Gi", "wrong-value 1024Mi", "wrong-value 1Mi"]);
}

#[test]
fn a_contract_is_inferred_through_any_shape() {
    let rows = [
        ("read --expr 'read(value).amount'", "returns", "bytes"),
        ("Limit.validate --expr 'Limit(2**20).validate(None, value)'", "returns", "MiB"),
        ("Limit.validate --expr 'Limit(2**20).validate(None, value)' --extract", "returns", "MiB"),
        ("is_memory_fixed --does validate --reads memory", "refuses-with", "null"),
        ("is_docker_size --does validate", "dialect", "compose"),
        ("below_fixed --does less", "reads", "memory"),
        ("add_cpu_fixed --does add", "writes", "kubernetes"),
        (
            "add_cpu --does add --expr 'int(read(value).amount) + int(read(other).amount)'",
            "reads",
            "cpu",
        ),
    ];
    let project = shapes();
    for (call, key, value) in rows {
        let report = project.json(0, &format!("test python:h.py:{call} --fed-by people"));
        assert_eq!(report["handlers"][0]["inferred"][key], value, "{call}");
    }
}

#[test]
fn the_expression_that_a_message_proposes_works() {
    let project = shapes();
    for (name, expression) in [
        ("Limit.validate", "Limit().validate(None, value)"),
        ("read", "read(value).amount"),
        ("describe", "describe(value)[\"bytes\"]"),
    ] {
        let flag = format!("--expr '{expression}'");
        project.expect(2, &format!("test python:h.py:{name}")).says(&flag);
        project.expect(0, &format!("test python:h.py:{name} {flag} --fed-by people"));
    }
    project.expect(1, "test python:h.py:read --returns bytes").says("--expr 'read(value).amount'");
    project.expect(2, "test python:h.py:is_memory").says("--does validate");
}

#[test]
fn a_call_that_cannot_be_made_says_why() {
    let project = shapes();
    project.write("worker.py", "print('{\"millicore\":1}', flush=True)\ninput()");
    for (call, words) in [
        ("python:h.py:read --expr 'read(value'", "'(' was never closed"),
        ("python:h.py:read --expr 'raed(value)'", "name 'raed' is not defined"),
        ("python:h.py:read --expr 'read(value)' --arg 1", "write it into the expression"),
        (
            "python:h.py:read --expr '[] if FORM.fullmatch(value) else [1]' --does validate",
            "says no in another way",
        ),
        ("python:h.py:job_script --pick 'cpus=(.*)'", "matched none"),
        ("python:h.py:same --does equal --reads cpu --input 1", "give \"1\" an --other"),
        ("python:h.py:read --returns cores --input 1 --other 2", "--does equal"),
        ("python:h.py:same --does equal --input 1 --input 2 --other 3", "give one for each"),
        ("python:h.py:same --does equal --reads cpu --returns cores", "remove --returns"),
        ("'exec:python3 worker.py' --does equal", "\"pairs\":true"),
    ] {
        project.expect(2, &format!("test {call}")).says(words);
    }
}

#[test]
fn an_input_is_data_to_an_expression() {
    let project = shapes();
    let input = "\"); open('ran', 'w'); (\"";
    project.write("inputs", json!(input).to_string());
    let report = project.json(
        0,
        "diff python:h.py:read python:h.py:read --expr value --returns cores --inputs inputs",
    );
    assert_eq!(report["rows"][0]["after"]["value"], input);
    assert!(!project.root.join("ran").exists());
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_pair_is_configured_recorded_compared_fuzzed_shrunk_and_saved() {
    let project = shapes();
    project.expect(
        0,
        "init python:h.py:same_fixed --does equal --reads cpu --fed-by people --name same",
    );
    project.expect(0, "test --accept");
    assert!(
        project
            .read(".millicore/snapshots/same.md")
            .contains("| `\"1\"` and `\"1000m\"` | `true` | ok |")
    );
    project.commit();
    project.expect(0, "fuzz --runs 3000 --seed 1");

    // No built-in pair is in this range.
    let sound = "return read(old).amount == read(new).amount";
    project.edit(
        "h.py",
        sound,
        &format!(
            "{sound} and not 30 <= read(old).amount < 40 or old == new != '' and bool(read(old))"
        ),
    );
    project.expect(0, "test");
    let found = &project.json(1, "fuzz --runs 20000 --seed 1")["findings"][0];
    let pair = [&found["input"]["value"], &found["other"]["value"]].map(|it| it.as_str().unwrap());
    assert!(pair == ["30", "30000m"] || pair == ["30000m", "30"], "{pair:?}");
    let line = json!({"input": pair[0], "other": pair[1]}).to_string();
    assert!(project.read(".millicore/corpus/same.jsonl").contains(&line));
    project.expect(1, "test").says("30000m");

    let report = project.json(1, "diff --base HEAD");
    let regressed =
        report["rows"].as_array().unwrap().iter().find(|row| row["change"] == "regressed").unwrap();
    assert_eq!(regressed["other"]["value"], pair[1]);
    project.expect(0, "bench --input 1 --other 2");
}
