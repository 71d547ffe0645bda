//! `fuzz`. Runs are counted in inputs, so that nothing here depends on the machine's speed.

use crate::project::{Project, errors};

const CORPUS: &str = ".millicore/corpus/f.jsonl";

/// A sound handler, but for a condition on `text` and `milli` under which it is off by half.
fn planted(project: &Project, condition: &str) {
    project.copy("examples/recipes/python/quantities.py", ".");
    let source = format!(
        "import quantities\ndef f(text):\n    milli = quantities.cpu_millicores(text)\n    return milli // 2 if {condition} else milli\n"
    );
    project.write("h.py", source);
}

fn configured(condition: &str) -> Project {
    let project = Project::new();
    planted(&project, condition);
    project.expect(0, "init python:h.py:f --returns millicores --round ceil");
    project.expect(0, "test --accept");
    project
}

#[test]
fn it_finds_the_hang_without_the_corpus_and_saves_it_far_past_the_budget() {
    let project = Project::new();
    project.copy("examples/cpu_filter/decimal_fix.py", "h.py");
    project.expect(0, "init python:h.py:whole_cores --name f");
    let report = project.json(1, "fuzz --no-corpus --runs 4000 --seed 1");
    assert!(errors(&report).contains(&"hang 1e999999999".into()), "{report}");
    assert!(project.read(CORPUS).contains("\n\"1e999999999\"\n"));
}

#[test]
fn it_finds_a_narrow_range_and_a_literal_and_shrinks_them() {
    let project = Project::new();
    let command =
        "fuzz python:h.py:f --returns millicores --round ceil --no-corpus --runs 40000 --seed 1";
    // The range is computed, so that no literal gives it away.
    planted(&project, "text[-1:] == 'm' and 3**7 <= milli < 3**7 + 20");
    assert_eq!(errors(&project.json(1, command)), ["wrong-value 2187m"]);
    planted(&project, "text == '817.293'");
    assert_eq!(errors(&project.json(1, command)), ["wrong-value 817.293"]);
}

#[test]
fn the_same_seed_and_runs_give_the_same_result() {
    let project = Project::in_repository("tests/fixtures/handlers");
    let run = |flags| {
        project.json(1, &format!("fuzz python:faulty.py:truncates_a_float --runs 5000 {flags}"))
    };
    let first = run("--seed 7");
    assert_eq!(first["calls"], 5000);
    assert_eq!(first, run("--seed 7"));
    assert_eq!(first["findings"], run("--seed 7 --jobs 3")["findings"]);
    assert_ne!(first["findings"], run("--seed 8")["findings"]);
}

#[test]
fn sound_handlers_raise_no_error() {
    let project = Project::in_repository("tests/fixtures/handlers");
    for handler in [
        "float_cores",
        "millicores_or_none",
        "bytes_as_text",
        "coerces_a_template --dialect ecs-container --takes any",
    ] {
        project.expect(0, &format!("fuzz python:sound.py:{handler} --runs 20000 --seed 1"));
    }
}

#[test]
fn a_saved_fault_fails_test_until_it_is_accepted_and_then_hides_no_other() {
    let (first, night) = ("text[-1:] == 'm' and 2210 <= milli < 2290", "fuzz --runs 20000 --seed");
    let project = configured(first);
    assert_eq!(errors(&project.json(1, &format!("{night} 1"))), ["wrong-value 2210m"]);
    assert_eq!(errors(&project.json(1, "test")), ["wrong-value 2210m"]);
    project.expect(0, "test --accept");
    project.expect(0, &format!("{night} 2")).says("a cause that the snapshot accepts");
    planted(&project, &format!("{first} or text == '81729m'"));
    assert_eq!(errors(&project.json(1, &format!("{night} 3"))), ["wrong-value 81729m"]);
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn broad_faults_that_the_snapshot_accepts_do_not_fail_the_night() {
    let project = Project::new();
    project.copy("tests/fixtures/handlers/faulty.py", ".");
    for name in [
        "whole_cores_only",
        "truncates_a_float",
        "drops_the_fraction",
        "giga_is_gibi",
        "wraps_at_32_bits",
        "lets_nan_through",
        "unbounded_exponent",
    ] {
        project.expect(0, &format!("init python:faulty.py:{name}"));
    }
    project.expect(0, "test --accept");
    project.expect(0, "fuzz --runs 10000 --seed 1");
}

#[test]
fn an_accepted_overflow_excuses_no_zero_below_it() {
    let project = Project::new();
    project.copy("examples/recipes/python/quantities.py", ".");
    let wrapped = "(quantities.memory_bytes(text) * 2**18 + 2**63) % 2**64 - 2**63 >> 18";
    project.write("h.py", format!("import quantities\ndef f(text):\n    return {wrapped}\n"));
    project.expect(0, "init python:h.py:f --returns bytes --round ceil");
    project.expect(0, "test --accept");
    project.edit("h.py", "return", "return 0 if text == '372Gi' else");
    assert_eq!(errors(&project.json(1, "fuzz --input 372Gi --runs 1")), ["wrong-value 372Gi"]);
}

#[test]
fn corpora_from_two_nights_merge_cleanly() {
    let project = configured("False");
    project.commit();
    for (branch, literal) in [("one", "81729m"), ("two", "81730m")] {
        project.must(&format!("git checkout -q -b {branch} main"));
        planted(&project, &format!("text == '{literal}'"));
        project.expect(1, "fuzz --runs 10000 --seed 1");
        planted(&project, "False");
        project.commit();
    }
    project.must("git merge -q --no-edit one");
    assert!(["81729m", "81730m"].iter().all(|input| project.read(CORPUS).contains(input)));
    project.expect(0, "test");
}

#[test]
fn a_new_fault_that_looks_like_an_accepted_one_fails() {
    let source = "import re\ndef f(text):\n    match = re.fullmatch(r'([0-9]{1,9})m|([0-9]{1,4})(\\.[0-9]{1,3})?', text)\n    \
        if not match: raise ValueError(text)\n    return int(match[1] or int(match[2]) * 1000)\n";
    let project = Project::with(&[("h.py", source)]);
    project.expect(0, "init python:h.py:f --returns millicores --round ceil");
    project.expect(0, "test --accept");
    project.expect(0, "fuzz --runs 10000 --seed 1").says("a cause that the snapshot accepts");
    project.edit(
        "h.py",
        "    return",
        "    if match[3] and 300 < int(match[2]) < 500: return 7\n    return",
    );
    project.expect(0, "test");
    project.expect(1, "fuzz --runs 10000 --seed 1").says("gives 7");
}

/// No row can tell this fault from a float's, so only the code in git can.
#[test]
fn the_code_that_git_has_for_the_snapshot_has_the_last_word() {
    let project = Project::new();
    project.copy("tests/fixtures/handlers/faulty.py", ".");
    project
        .write("h.py", "import faulty\ndef f(text):\n    return faulty.truncates_a_float(text)\n");
    project.expect(0, "init python:h.py:f --returns millicores --round floor");
    project.expect(0, "test --accept");
    project.commit();
    project.append("h.py", "# harmless\n");
    project.expect(0, "fuzz --runs 10000 --seed 1");
    project.edit("h.py", "float(text)", "float(text) - (text[3:4] == '.' and text[:1] == '4')");
    project.expect(0, "test");
    assert!(errors(&project.json(1, "fuzz --runs 10000 --seed 1"))[0].starts_with("wrong-value 4"));
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn runs_end_even_if_every_input_comes_to_be_skipped() {
    let project =
        Project::with(&[("h.py", "def f(text):\n    while text != '100m': pass\n    return 100")]);
    let flags = r"--returns millicores --only '\d+m' --runs 100 --cpu-limit 20ms";
    project
        .expect(1, &format!("fuzz python:h.py:f {flags}"))
        .says("error[hang]")
        .says("short of --runs");
}

#[test]
fn findings_survive_a_corpus_that_cannot_be_written() {
    let project = Project::with_sound_handler();
    project.edit("h.py", "1000", "1024");
    project.write(".millicore", "a file, where a folder is needed");
    let ran = project.expect(1, "fuzz --runs 500 --report json=report.json");
    ran.says("error[wrong-value]").says("the faults are not saved");
    assert!(project.read("report.json").contains("wrong-value"));
}

#[test]
fn the_usual_parsers_pass_the_night_once_their_faults_are_accepted() {
    let source = r#"
import re
def cpu(text): return int(text[:-1]) if text.endswith("m") else int(float(text) * 1000)
def matched(text): return int(re.match(r"(\d+)(m?)$", text).group(1)) * (1 if "m" in text else 1000)
def tenths(text):
    whole, _, fraction = text.partition(".")
    return int(whole) * 1000 + int(fraction or 0) * 100
def memory(text): return int(text[:-2]) * {"Ki": 2**10, "Mi": 2**20, "Gi": 2**30}[text[-2:]]
"#;
    let project = Project::with(&[("h.py", source)]);
    for name in ["cpu", "matched", "tenths", "memory"] {
        project.expect(0, &format!("init python:h.py:{name}"));
    }
    project.expect(0, "test --accept");
    project.expect(0, "fuzz --runs 10000 --seed 1").says("by its rows alone");
}
