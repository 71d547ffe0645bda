//! `test` and `diff` on handlers whose faults are known.

use serde_json::json;

use crate::project::{Project, errors};
use crate::repository::{assert_snapshot, json_lines};

fn fixtures() -> Project {
    Project::in_repository("tests/fixtures/handlers")
}

#[test]
fn each_fault_is_found_with_its_rule_and_sound_handlers_pass() {
    let rows = json_lines("tests/fixtures/handlers/expected.jsonl");
    assert_eq!(rows.len(), 17);
    for row in rows {
        let command =
            format!("test {} {}", row["handler"].as_str().unwrap(), row["flags"].as_str().unwrap());
        let Some(rule) = row["rule"].as_str() else {
            fixtures().expect(0, &command);
            continue;
        };
        let found = errors(&fixtures().json(1, &command));
        assert!(
            found.iter().any(|error| error.starts_with(rule)) && found.len() <= 2,
            "{row}: {found:?}"
        );
        let witness = row["witness"].as_str().unwrap();
        let replayed = fixtures().json(1, &format!("{command} --input {witness}"));
        assert_eq!(errors(&replayed), [format!("{rule} {witness}")]);
    }
}

#[test]
fn inference_finds_the_unit_of_every_handler() {
    for row in json_lines("tests/fixtures/handlers/expected.jsonl") {
        let flags: Vec<_> = row["flags"].as_str().unwrap().split(' ').collect();
        let flag = |name| flags.iter().position(|flag| *flag == name).map(|at| flags[at + 1]);
        let command = format!(
            "millicore test {} --dialect {} --input 1 --format json",
            row["handler"].as_str().unwrap(),
            flag("--dialect").unwrap_or("kubernetes")
        );
        let report: serde_json::Value =
            serde_json::from_str(&fixtures().run(&command).stdout).unwrap();
        assert_eq!(
            report["handlers"][0]["inferred"]["returns"].as_str(),
            flag("--returns"),
            "{row}"
        );
    }
}

#[test]
fn inference_finds_rounding_and_refusals() {
    let source = "from fractions import Fraction\nimport math, re, sound\n\
        def gib(t): return math.ceil(Fraction(sound.bytes_as_text(t)) / 2**30)\n\
        def mb(t):\n    try: return int(sound.bytes_as_text(t)) // 10**6\n    except ValueError: return -1\n\
        def units(t): return round(sound.float_cores(t) * 1024)\n\
        def constant(t): return 7\n";
    let project = Project::with(&[("h.py", source)]);
    project.copy("tests/fixtures/handlers/sound.py", ".");
    let inferred = |name| {
        project.json(0, &format!("test python:h.py:{name} --input 0"))["handlers"][0]["inferred"]
            .clone()
    };
    assert_eq!(
        inferred("gib"),
        json!({"dialect": "kubernetes", "reads": "memory", "returns": "GiB", "round": "ceil"})
    );
    assert_eq!(
        inferred("mb"),
        json!({"dialect": "kubernetes", "reads": "memory", "returns": "MB", "round": "floor", "refuses-with": "-1"})
    );
    assert_eq!(
        inferred("units"),
        json!({"dialect": "kubernetes", "reads": "cpu", "returns": "cpu-units", "round": "nearest"})
    );
    project.expect(2, "test python:h.py:constant").says("hardly vary");
}

#[test]
fn a_second_reading_and_a_better_contract_are_named() {
    Project::with(&[("h.py", "f = int")])
        .expect(1, "test python:h.py:f")
        .says("use --returns bytes");
    fixtures()
        .expect(1, "test python:sound.py:float_cores --returns millicores")
        .says("right under --returns cores");
    fixtures()
        .expect(1, "test python:sound.py:float_cores --returns cores --round floor")
        .says("right under --round exact");
}

#[test]
fn a_step_or_a_clamp_that_would_explain_everything_is_named() {
    let source = "import sound\n\
        def gib(t): return round(int(sound.bytes_as_text(t)) / 2**30, 2)\n\
        def workers(t): return max(1, int(sound.float_cores(t) + 1e-9))\n";
    let project = Project::with(&[("h.py", source)]);
    project.copy("tests/fixtures/handlers/sound.py", ".");
    project.expect(1, "test python:h.py:gib").says("right under --round nearest --step 0.01");
    project.expect(1, "test python:h.py:workers").says("right under --min 1");
}

#[test]
fn a_fault_in_one_suffix_does_not_hide_a_fault_in_fractions() {
    let source = "def f(t): return int(t[:-2]) * {'Mi': 2**20, 'Gi': 2**30}[t[-2:]]";
    let report = Project::with(&[("h.py", source)]).json(1, "test python:h.py:f --only '.*i'");
    assert_eq!(errors(&report), ["refuses-valid 1Ti", "refuses-valid 1.5Gi"]);
}

#[test]
fn warnings_fail_only_when_strict_and_only_filters_inputs() {
    let command = "test python:sound.py:float_cores --returns cores";
    fixtures().expect(1, &format!("{command} --strict"));
    fixtures().expect(0, &format!(r"{command} --strict --only '\d{{1,4}}m?'"));
    fixtures().expect(2, &format!("{command} --only nothing")).says("nothing to check");
    fixtures().expect(2, &format!("{command} --reads memory")).says("cannot go with");
}

#[test]
fn formatters_and_converters_are_judged_by_value() {
    let source = "import sound\n\
        def tenths(cores): return f'{int(cores * 10) * 100}m'\n\
        def as_is(text): return text\n\
        def heap(text): return str(int(sound.bytes_as_text(text)) / 2**20 * 0.85)\n\
        def good_heap(text): return f'{int(sound.bytes_as_text(text)) * 85 // 100 >> 20}m'\n";
    let project = Project::with(&[("h.py", source)]);
    project.copy("tests/fixtures/handlers/sound.py", ".");
    let faulty = [
        ("tenths --writes kubernetes --takes number --reads cpu", "7.745"),
        ("as_is --writes jvm", "1000Mi"),
        ("heap --writes jvm --scale 85% --returns MiB --round floor", "4Gi"),
    ];
    for (handler, input) in faulty {
        project.expect(1, &format!("test python:h.py:{handler}"));
        let report = project.json(1, &format!("test python:h.py:{handler} --input {input}"));
        assert_eq!(errors(&report), [format!("wrong-value {input}")]);
    }
    project.expect(0, "test python:h.py:good_heap --writes jvm --scale 0.85");
}

#[test]
fn each_dialect_has_its_own_corpus() {
    let source = "import re\n\
        def parse(text, factors):\n    match = re.fullmatch(r'(\\d{1,18}|\\d?\\.\\d+) *([a-z]*)', text.lower())\n    \
        if not match: raise ValueError(text)\n    return float(match[1]) * factors[match[2]]\n";
    let project = Project::with(&[("h.py", source)]);
    let runs = [
        ("ecs-task --returns cpu-units", r#"{"": 1, "vcpu": 1000}"#, "wrong-value 1 vCPU"),
        (
            "jvm --returns bytes",
            r#"{"": 1, "k": 1024, "m": 1048576, "g": 1073741824}"#,
            "refuses-valid 1t",
        ),
        ("compose --returns bytes", r#"{"": 1, "m": 1000000}"#, "wrong-value 512m"),
    ];
    for (flags, factors, expected) in runs {
        let report =
            project.json(1, &format!("test python:h.py:parse --dialect {flags} --arg '{factors}'"));
        assert_eq!(errors(&report)[0], expected);
    }
}

#[test]
fn before_and_after_tables() {
    let examples = Project::in_repository("examples");
    let filter = |state| format!("python:cpu_filter/{state}.py:whole_cores");
    for (state, status) in [("decimal_fix", 1), ("bounded_fix", 0)] {
        let ran = examples
            .expect(status, &format!("diff {} {} --takes any", filter("original"), filter(state)));
        assert!(
            ran.stdout.lines().count() <= 40 && ran.stdout.lines().all(|line| line.len() <= 100)
        );
        assert_snapshot(&format!("cpu-filter-{state}"), &ran.stdout);
    }
    let ran = examples.expect(0, "diff python:templated_number/passes_text.py:container_memory \
        python:templated_number/coerces.py:container_memory --dialect ecs-container --returns MiB --type integer --takes any");
    assert_snapshot("templated-number", &ran.stdout);
}

#[test]
fn each_kind_of_change_is_told_apart() {
    let source = "def old(t): return {'1': 1, '2': 2, '3': 0, '4': 0, '5': 0, '6': 6}[t]\n\
                  def new(t): return {'1': 1, '2': 2.0, '3': 3, '4': 0, '5': 11}[t]\n";
    let project = Project::with(&[
        ("h.py", source),
        ("inputs", "\u{feff}\"1\"\r\n\r\n\"2\"\r\n\"3\"\n\"4\"\n\"5\"\n\"6\""),
    ]);
    let report =
        project.json(1, "diff python:h.py:old python:h.py:new --returns cores --inputs inputs");
    let changes: Vec<_> =
        report["rows"].as_array().unwrap().iter().map(|row| &row["change"]).collect();
    assert_eq!(changes, ["same", "changed", "fixed", "still-wrong", "regressed", "regressed"]);
    assert_eq!(errors(&report), ["wrong-value 5", "refuses-valid 6"]);
    assert_eq!(report["rows"][1]["after"], json!({"type": "float", "value": "2.0"}));
    assert_eq!(report["rows"][5]["after"]["classes"][0], "KeyError");
    project.write("inputs", "\"1\"\n1.5Gi\n");
    project
        .expect(2, "test python:h.py:old --inputs inputs")
        .says("inputs:2:")
        .says("needs quotes");
}

#[test]
fn a_change_of_unit_is_a_regression() {
    let report =
        fixtures().json(1, "diff python:sound.py:float_cores python:sound.py:millicores_or_none");
    assert!(errors(&report)[0].starts_with("wrong-value"));
}

#[test]
fn the_built_in_inputs_show_slips_in_each_part_of_a_size() {
    let project = Project::in_repository("tests/fixtures/handlers");
    let slips = [
        ("through_float", "wrong-value"),
        ("no_zero_in_exponent", "refuses-valid"),
        ("ceiling_off_by_one", "wrong-value"),
        ("first_digit_of_halves", "wrong-value"),
    ];
    for (name, rule) in slips {
        let report =
            project.json(1, &format!("test python:slips.py:{name} --returns bytes --round ceil"));
        assert_eq!(crate::project::rules(&report, "error"), [rule], "{name}");
    }
}
