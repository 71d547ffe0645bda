//! A snapshot excuses what it records, and nothing else.

use crate::project::{Project, entry, errors, rules};

const SNAPSHOT: &str = ".millicore/snapshots/cpu.md";

fn accepted() -> Project {
    let project = Project::with_sound_handler();
    project.expect(0, "test --accept");
    project
}

fn keep_rows(project: &Project, keep: impl Fn(usize, &str) -> bool) {
    let text = project.read(SNAPSHOT);
    let lines = text.lines().enumerate().filter(|(index, line)| keep(*index, line));
    project.write(SNAPSHOT, lines.map(|(_, line)| format!("{line}\n")).collect::<String>());
}

#[test]
fn one_that_is_cut_short_fails_and_what_it_lacks_is_judged() {
    let project = accepted();
    keep_rows(&project, |index, _| index < 12);
    assert_eq!(rules(&project.json(1, "test"), "error"), ["snapshot-incomplete"]);
    project.edit("h.py", "1}", "7}");
    assert!(errors(&project.json(1, "test")).contains(&"wrong-value 100m".into()));
}

#[test]
fn one_of_the_first_release_names_no_edition_and_is_held_to_that_releases_inputs() {
    let project = accepted();
    keep_rows(&project, |_, line| !line.contains("edition"));
    let untouched = project.read(SNAPSHOT);
    project.expect(0, "test --strict");
    assert_eq!(project.read(SNAPSHOT), untouched);
    keep_rows(&project, |_, line| !line.starts_with("| `\"1.5\"`"));
    project.expect(1, "test").says("has no answer for \"1.5\"");
}

#[test]
fn an_edited_row_excuses_nothing() {
    let row = "| `\"6\"` | `6000` | ok |";
    for (edited, status, words) in [
        ("| `\"6\"` | `7` | ok |", 1, "error[wrong-value]"),
        ("| `\"6\"` | `7` | warning wrong-value |", 1, "error[wrong-value]"),
        ("| `\"6\"` | `skipped` | skipped |", 1, "error[wrong-value]"),
        (&format!("{row}\n| `\"6\"` | `7` | error wrong-value |"), 2, "two answers"),
    ] {
        let project = accepted();
        project.edit("h.py", "    match =", "    if text == '6': return 7\n    match =");
        project.edit(SNAPSHOT, row, edited);
        project.expect(status, "test").says(words);
    }
}

#[test]
fn a_changed_contract_is_judged_afresh() {
    let project = accepted();
    project.edit("millicore.toml", "millicores", "cores");
    let report = project.json(1, "test");
    assert_eq!(rules(&report, "error"), ["wrong-value"]);
    assert!(rules(&report, "warning").contains(&"snapshot-stale".into()));

    project.edit("millicore.toml", "'cores'", "'millicores'\ntakes = 'any'");
    assert_eq!(rules(&project.json(1, "test"), "error"), ["snapshot-incomplete"]);
}

#[test]
fn a_narrower_only_key_leaves_every_row_checked_until_it_is_accepted() {
    let project = accepted();
    project.append("millicore.toml", "only = '100m'\n");
    assert_eq!(rules(&project.json(0, "test"), "warning"), ["snapshot-stale"]);
    project.edit("h.py", "1000", "1024");
    project.expect(1, "test").says("error[snapshot-mismatch]");
    project.expect(0, "test --accept");
    project.expect(0, "test --strict");
}

#[test]
fn a_flag_narrows_one_run_and_never_the_snapshot() {
    let project = accepted();
    let whole = project.read(SNAPSHOT);
    project.expect(0, r"test --accept --only '\d+'").says("does not narrow a snapshot");
    assert_eq!(project.read(SNAPSHOT), whole);
    project.expect(0, "test --accept --takes number");
    project.edit("h.py", "1}", "7}");
    project.expect(1, "test");
    project.expect(0, r"test --only '\d+'").says("rows unchecked");
}

#[test]
fn a_skipped_row_excuses_no_given_input_and_a_recorded_hang_hides_no_saved_one() {
    let project = Project::with_sound_handler();
    let hang = "    while text.startswith('1e9999') and not text.endswith('m'): pass\n    match =";
    project.edit("h.py", "    match =", hang);
    project.expect(0, "test --accept");
    project.expect(0, "test --strict");
    let text = project.read(SNAPSHOT);
    let skipped =
        text.lines().find(|line| line.starts_with("| `\"1e9999") && line.contains("skipped"));
    let input = skipped.unwrap().split('"').nth(1).unwrap();
    assert_eq!(
        errors(&project.json(1, &format!("test --input {input}"))),
        [format!("hang {input}")]
    );

    project.write(".millicore/corpus/cpu.jsonl", "\"1e9999777\"\n");
    assert_eq!(errors(&project.json(1, "test")), ["hang 1e9999777"]);
}

#[test]
fn a_snapshot_that_no_handler_owns_is_reported() {
    let project = accepted();
    project.write(".millicore/snapshots/README.md", "Ours.");
    project.write("millicore.toml", entry("renamed", "python:h.py:cpu"));
    let report = project.json(0, "test");
    let orphan = report["findings"].as_array().unwrap().last().unwrap();
    assert_eq!([&orphan["rule"], &orphan["file"]], ["snapshot-orphaned", SNAPSHOT]);
    assert_eq!(report["handlers"].as_array().unwrap().len(), 1);
    assert!(!project.expect(0, "test").stdout.contains("README"));
    assert!(!project.expect(0, "test renamed").stdout.contains("orphan"));
}
