//! A run that a signal cuts short says so, and does not pass.

use std::process::{Child, Stdio};

use crate::project::{Project, Ran, SOUND, entry, eventually, rules};

/// Makes a file when the fuzzer is well under way.
const COUNTED: &str = "import itertools\ncalls = itertools.count()\n\
    def f(text):\n    if next(calls) == 3000: open('ready', 'w')\n    return cpu(text)\n";

fn fuzzing(source: &str, line: &str) -> (Project, Child) {
    let config = entry("a", "python:h.py:f") + &entry("b", "python:h.py:f");
    let project =
        Project::with(&[("h.py", &format!("{source}{COUNTED}")), ("millicore.toml", &config)]);
    let child =
        project.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(eventually(|| project.root.join("ready").exists()));
    (project, child)
}

fn signal(project: &Project, child: Child, name: &str) -> Ran {
    project.must(&format!("sh -c 'kill -s {name} {}'", child.id()));
    child.wait_with_output().unwrap().into()
}

#[test]
fn the_fuzzer_reports_what_it_found() {
    let (project, child) = fuzzing("cpu = int\n", "millicore fuzz a --time 10m");
    let ran = signal(&project, child, "INT");
    assert_eq!(ran.says("error[refuses-valid]").says("error[interrupted]").status, Some(1));
}

#[test]
fn with_nothing_found_it_does_not_pass_and_names_the_handlers_not_reached() {
    let (project, child) = fuzzing(SOUND, "millicore fuzz --time 10m --jobs 1 --format json");
    let ran = signal(&project, child, "TERM");
    assert_eq!(ran.status, Some(130));
    let report = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(rules(&report, "error"), ["interrupted"]);
    assert_eq!(
        [&report["handlers"][0]["status"], &report["handlers"][1]["status"]],
        ["judged", "not-run"]
    );
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let (project, child) =
        fuzzing(SOUND, "sh -c 'trap \"\" HUP; exec millicore fuzz a --runs 30000'");
    assert_eq!(signal(&project, child, "HUP").says("30000 calls").status, Some(0));
}

#[test]
fn a_signal_ends_the_wait_for_inputs() {
    let project = Project::with_sound_handler();
    project.must("mkfifo inputs");
    let child = project.command("millicore test --inputs inputs").spawn().unwrap();
    // Opening the pipe returns once millicore has opened it too.
    let _open = std::fs::File::create(project.root.join("inputs")).unwrap();
    assert_eq!(signal(&project, child, "TERM").status, Some(130));
}
