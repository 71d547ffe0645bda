//! What `fuzz` learns from a handler's code, and keeps from one night to the next.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::project::{Project, Ran, SOUND, entry, errors};

const SEEDS: &str = ".millicore/corpus/f.seeds.jsonl";
/// Each condition is one digit from the last. No blind search gets through them all.
const NESTED: &str = r#"
    if len(text) == 7 and text.endswith("m"):
        if text[0] == "7":
            if text[1] == "3":
                if text[2] == "9":
                    if text[3] == "1":
                        if text[4] == "5":
                            return ANSWER
"#;

/// A sound handler `f`, with some statements before its last. They have `text` and `milli`.
fn with_statements(statements: &str) -> Project {
    let head = "import base\ndef f(text):\n    milli = base.cpu(text)";
    let source = format!("{head}{statements}    return milli\n");
    let config = entry("f", "python:h.py:f");
    Project::with(&[("base.py", SOUND), ("h.py", &source), ("millicore.toml", &config)])
}

fn coverage(report: &Value) -> &Value {
    &report["handlers"][0]["coverage"]
}

#[test]
fn nested_conditions_fall_one_at_a_time() {
    let project = with_statements(&NESTED.replace("ANSWER", "7"));
    assert_eq!(errors(&project.json(1, "fuzz --runs 30000 --seed 1")), ["wrong-value 739150m"]);
}

#[test]
fn a_literal_of_an_imported_file_is_tried_at_once() {
    let project = with_statements("\n    milli = base.PINNED.get(text, milli)\n");
    project.append("base.py", "PINNED = {'48213m': 48000}\n");
    assert_eq!(errors(&project.json(1, "fuzz --runs 2500")), ["wrong-value 48213m"]);
}

#[test]
fn a_computed_operand_is_spelt_in_every_suffix_and_reported_once() {
    let project = Project::new();
    project.copy("examples/recipes/python/quantities.py", ".");
    let source = "import quantities\nEDGE = 7**7 * 4**10\ndef f(text):\n    size = quantities.memory_bytes(text)\n    \
        return 0 if size == EDGE and text[-1] in 'ik' else size\n";
    project.write("h.py", source);
    let report =
        project.json(1, "fuzz python:h.py:f --returns bytes --no-corpus --runs 9000 --seed 1");
    let found = errors(&report);
    assert!(
        matches!(&found[..], [one] if ["823543Mi", "843308032Ki", "863547424.768k"].iter().any(|it| one.ends_with(it))),
        "{found:?}"
    );
}

#[test]
fn coverage_names_the_lines_that_no_input_reached() {
    let project = with_statements("\n    if milli < 0:\n        raise ValueError(text)\n");
    project.append("h.py", "def unused(text):\n    return 1 if text else 2\n");
    let report = project.json(0, "fuzz --runs 1000");
    let unreached = json!([{"file": "h.py", "line": 5}]);
    assert_eq!(*coverage(&report), json!({"reached": 3, "total": 4, "unreached": unreached}));
    project.must("rm -r .millicore");
    project.expect(0, "fuzz --runs 200").says("coverage: 3 of 4 branches not reached: h.py:5");
}

#[test]
fn the_coverage_of_a_slice_is_at_its_own_lines() {
    let source = "def rows(node):\n    print(node)\n    raw = node['memory']\n    if raw.endswith('Gi'):\n        \
        gib = float(raw[:-2])\n    elif raw == 'no such size':\n        gib = 0\n    else:\n        gib = float(raw) / 2**30\n    print(gib)\n";
    let flags =
        "--from \"node['memory']\" --to gib --returns GiB --only '[0-9]{1,9}(Gi)?' --runs 500";
    let report =
        Project::with(&[("h.py", source)]).json(0, &format!("fuzz python:h.py:rows {flags}"));
    assert_eq!(coverage(&report)["unreached"], json!([{"file": "h.py", "line": 7}]));
}

#[test]
fn only_the_untouched_code_is_judged() {
    let is_probed = "'millicore_probes' in __import__('sys').modules";
    let project = with_statements(&format!("\n    if {is_probed}:\n        return 7\n"));
    project
        .expect(0, "fuzz --runs 1000")
        .says("coverage: none, since its lifted copy gives other answers");
}

#[test]
fn a_handler_without_probes_says_that_it_has_no_coverage() {
    let project = Project::with(&[("h.sh", "f() { [ \"$1\" = 817 ] && echo 7 || echo \"$1\"; }")]);
    let report = project.json(
        1,
        "fuzz shell:h.sh:f --returns cores --only '[1-9][0-9]{0,2}' --no-corpus --runs 40",
    );
    assert_eq!(
        (errors(&report), coverage(&report)),
        (vec!["wrong-value 817".to_owned()], &Value::Null)
    );
}

#[test]
fn a_second_night_starts_with_the_first_nights_coverage() {
    let project = with_statements(&NESTED.replace("ANSWER", "milli"));
    let first = project.json(0, "fuzz --runs 30000 --seed 1");
    assert_eq!(coverage(&first)["unreached"], json!([]));
    let seeds = project.read(SEEDS);
    assert_eq!(coverage(&project.json(0, "fuzz --runs 20 --seed 2")), coverage(&first));
    assert_eq!(project.read(SEEDS), seeds);
    project.write(".millicore/corpus/f.jsonl", "\"48213m\"\n");
    project.edit("h.py", "    if len", "    milli += text == '48213m'\n    if len");
    assert_eq!(errors(&project.json(1, "fuzz --runs 1")), ["wrong-value 48213m"]);
    assert_ne!(coverage(&project.json(0, "fuzz --runs 20 --no-corpus")), coverage(&first));
}

#[test]
fn a_damaged_file_of_seeds_costs_a_note() {
    let project = with_statements("\n");
    project.write(SEEDS, "\u{feff}\"12m\"\r\n<<<<<<< ours\n\"$(id)\"\n{\"inp");
    project.expect(0, "fuzz --runs 500").says("is damaged, so 3 of its lines are dropped");
    assert!(project.read(SEEDS).contains("\n\"12m\"\n") && !project.read(SEEDS).contains('<'));
    project.write(SEEDS, b"\"1\"\n\xff");
    project.expect(0, "fuzz --runs 500").says("its seeds are found anew");
    let newer = "{\"millicore\":\"seeds\",\"version\":9}\n";
    project.write(SEEDS, newer);
    project.expect(0, "fuzz --runs 500").says("it is left alone");
    assert_eq!(project.read(SEEDS), newer);
}

#[test]
fn runs_at_once_lose_no_saved_fault() {
    let project = with_statements("\n    milli += text == __import__('os').environ['WRONG']\n");
    let inputs = ["81721m", "81722m", "81723m", "81724m"];
    let runs = inputs.map(|input| {
        let line = format!("env WRONG={input} millicore fuzz --input {input} --runs 1");
        project.command(&line).stdout(Stdio::piped()).spawn().unwrap()
    });
    for run in runs {
        Ran::from(run.wait_with_output().unwrap()).says("new faults are saved");
    }
    let corpus = project.read(".millicore/corpus/f.jsonl");
    assert!(inputs.iter().all(|input| corpus.contains(input)), "{corpus}");
}

#[test]
fn one_budget_serves_more_handlers_than_there_are_workers() {
    let project = with_statements("\n");
    project.append(
        "millicore.toml",
        &(entry("g", "python:base.py:cpu") + &entry("h", "python:h.py:f")),
    );
    let report = project.json(0, "fuzz --total-time 1h --runs 1500 --jobs 1");
    assert_eq!(report["calls"], 4500);
    project
        .expect(2, "fuzz --total-time 1ms --jobs 1")
        .says("h was not fuzzed, since --total-time had run out");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn handlers_go_on_where_their_last_turn_ended() {
    let project = with_statements(&NESTED.replace("ANSWER", "milli"));
    project.append("millicore.toml", &entry("g", "python:base.py:cpu"));
    // A first turn has a sixteenth of the time, which is too little for all those runs.
    let report = project.json(0, "fuzz --total-time 16s --runs 400000 --jobs 1 --seed 1");
    assert_eq!(coverage(&report)["unreached"], json!([]));
    let handlers = report["handlers"].as_array().unwrap();
    assert!(handlers.iter().all(|it| it["calls"].as_u64().unwrap() > 100_000), "{report}");
}

#[test]
fn with_no_configuration_it_fuzzes_what_scan_finds_and_writes_nothing() {
    let source = SOUND.replace("    return", "    if text == '48213m': return 48\n    return");
    let project = Project::with(&[("limits.py", &source)]);
    project.expect(0, "scan");
    let report = project.json(1, "fuzz --runs 2500");
    assert_eq!(errors(&report), ["wrong-value 48213m"]);
    project.expect(1, &report["findings"][0]["replay"].as_str().unwrap()["millicore ".len()..]);
    assert_eq!(project.must("ls -A"), "limits.py\n");
    project.edit("limits.py", "(text):", "(text):  # millicore: ignore[wrong-value]");
    project.expect(0, "fuzz --runs 2500");
    project.expect(2, "fuzz --returns cores").says("--returns needs a handler");
}
