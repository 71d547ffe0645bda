//! Faults that show only after another call.

use serde_json::Value;

use crate::project::{Project, SOUND, entry};

const CONTRACT: &str = "--returns millicores --round ceil";

fn with_function(function: &str) -> Project {
    let source = format!("{SOUND}SEEN = {{}}\n{function}");
    Project::with(&[("h.py", &source), ("millicore.toml", &entry("f", "python:h.py:f"))])
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn each_replay_shows_its_fault_again() {
    let functions = [
        // The key of a cache drops the fraction's leading zeros.
        "def f(text):\n    answer, (whole, _, rest) = cpu(text), text.partition('.')\n    \
         return SEEN.setdefault((whole, rest.lstrip('0')), answer)\n",
        // A refusal leaves something behind, which spoils the next call.
        "def f(text):\n    if SEEN.pop('open', False): return 1\n    if text == 'abc': SEEN['open'] = True\n    \
         return cpu(text)\n",
        // One fault sets up another.
        "def f(text):\n    if text == '2000m': SEEN['on'] = True; return 1\n    if SEEN and text == '1.5': raise KeyError()\n    \
         return cpu(text)\n",
    ];
    for function in functions {
        let project = with_function(function);
        let report = project.json(1, &format!("test python:h.py:f {CONTRACT}"));
        let findings = report["findings"].as_array().unwrap();
        let is_wanted = |it: &&Value| it["severity"] == "error" && it["input"]["value"] != "2000m";
        assert_ne!(findings.iter().filter(is_wanted).count(), 0);
        for error in findings.iter().filter(is_wanted) {
            assert_eq!(error["after"].as_array().unwrap().len(), 1, "{error}");
            let replay = &error["replay"].as_str().unwrap()["millicore ".len()..];
            project.expect(1, replay).says("depends on an earlier call");
        }
    }
}

#[test]
fn a_saved_fault_fails_test_until_it_is_accepted_or_fixed() {
    let project = with_function(
        "def f(text):\n    answer = cpu(text)\n    \
         return SEEN.setdefault(text[:5], answer) if len(text) == 7 and text[0] in '2345' and text[-1] == 'm' else answer\n",
    );
    project.expect(0, "test --accept");
    project.expect(1, "fuzz --runs 10000 --seed 1").says("depends on an earlier call");
    assert!(project.read(".millicore/corpus/f.jsonl").contains("\"after\":["));
    project.expect(1, "test").says("depends on an earlier call");
    project.expect(0, "test --accept");
    project.expect(0, "test --strict");
    project.expect(0, "fuzz --runs 5000 --seed 2").says("a cause that the snapshot accepts");
    project.edit("h.py", "text[:5]", "text");
    project.expect(1, "test").says("1 fixed");
}

#[test]
fn a_fault_that_cannot_be_repeated_is_said_to_be_so_and_is_not_saved() {
    let project = with_function(
        "import os\ndef f(text):\n    if text != '100m' or os.path.exists('once'): return cpu(text)\n    \
         open('once', 'w').close()\n    return 7\n",
    );
    project.expect(1, "fuzz --runs 1").says("the replay may pass");
    assert!(!project.root.join(".millicore/corpus/f.jsonl").exists());
}
