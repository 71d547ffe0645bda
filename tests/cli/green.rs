//! Green means that it was checked, and the last line says so of the whole run.

use crate::project::{Project, Ran, SOUND, entry, errors};
use crate::scan::FAULTY;
use crate::scanned::verdicts;

const SOUND_PARSER: &str = "def parse_cpu(text):\n    return int(text[:-1]) if text.endswith('m') else round(float(text) * 1000)\n";
const IMPURE: &str =
    "import os\ndef cpu_millis(text):\n    return int(os.getenv(text.rstrip('m'))) * 1000\n";

fn last_line(ran: &Ran) -> &str {
    ran.stdout.lines().next_back().unwrap()
}

/// Runs `scan` with a script in the place of a program.
fn with_stand_in(project: &Project, name: &str, script: &str) -> Ran {
    let folder = Project::with(&[(name, &format!("#!/bin/sh\n{script}\n"))]);
    folder.must(&format!("chmod +x {name}"));
    project.run(&format!("sh -c 'PATH=\"{}:$PATH\" millicore scan'", folder.root.display()))
}

#[test]
fn a_machine_without_room_cannot_pass() {
    let project = Project::with(&[("h.py", SOUND_PARSER)]);
    for (setting, cause) in [
        ("export TMPDIR=absent", "cannot make a scratch folder"),
        ("trap \"\" XFSZ; ulimit -f 1", "cannot write in"),
    ] {
        let ran = project.run(&format!("sh -c '{setting}; millicore scan'"));
        assert_eq!(ran.says(cause).status, Some(2));
        assert!(last_line(&ran).starts_with("not checked: "));
    }
}

#[test]
fn a_broken_runtime_cannot_pass_and_the_rest_is_still_reported() {
    let script = "const parseCpu = (text) => text.endsWith('m') ? parseInt(text) : text * 1000;";
    let project = Project::with(&[("h.py", FAULTY), ("h.js", script)]);
    for (node, cause) in [
        ("exit 1", "does not run"),
        ("[ \"$1\" = -p ] || exit 9", "even on a handler of millicore's own"),
    ] {
        let ran = with_stand_in(&project, "node", node);
        assert_eq!(ran.says(cause).says("expected 1500").status, Some(2));
        assert!(last_line(&ran).starts_with("incomplete: 1 handler judged and 1 not run"));
    }
}

#[test]
fn every_format_says_that_a_scan_was_incomplete() {
    let project = Project::with(&[("h.py", SOUND_PARSER)]);
    for (format, sign) in [
        ("json", r#""errors":["cannot make a scratch folder"#),
        ("markdown", "**Not checked**"),
        ("github", "::error title=millicore::cannot make"),
        ("junit", "<error message=\"cannot make"),
        ("sarif", r#""executionSuccessful": false"#),
    ] {
        let ran = project.run(&format!("env TMPDIR=absent millicore scan --format {format}"));
        assert!(ran.stdout.contains(sign) && ran.status == Some(2), "{}", ran.stdout);
    }
}

#[test]
fn what_the_code_keeps_from_running_is_listed_and_fails_only_alone_or_under_strict() {
    let project = Project::with(&[("a.py", IMPURE)]);
    project.expect(2, "scan").says("none could be run");
    project.write("b.py", SOUND_PARSER);
    assert!(
        last_line(&project.expect(0, "scan")).starts_with("passed: 1 handler judged and 1 not run")
    );
    assert_eq!(errors(&project.json(1, "scan --strict")), ["not-run none"]);
    project.edit("a.py", "(text):", "(text):  # millicore: ignore");
    assert_eq!(errors(&project.json(1, "scan --strict")), [""; 0]);
}

#[test]
fn code_that_does_not_load_is_no_fault_of_the_machine_whatever_it_says() {
    let source = format!(
        "def fail(): raise ValueError('it needs `Ti`, which was not found')\nSCALE = fail()\n{}",
        FAULTY.replace("1000", "SCALE * 1000")
    );
    let report = Project::with(&[("a.py", &source), ("b.py", SOUND_PARSER)]).json(0, "scan");
    assert_eq!(verdicts(&report), ["cpu_millis not-run", "parse_cpu ok"]);
    let reason = report["handlers"][0]["reason"].as_str().unwrap();
    assert!(reason.starts_with("it did not load") && !reason.contains("millicore-"), "{reason}");
}

#[test]
fn a_handler_that_a_syntax_error_hides_does_not_pass() {
    let python =
        "def cpu_millis(:\n    return int(text[:-1]) if text.endswith('m') else int(text) * 1000\n";
    let shell =
        "millis() {\n  case $1 in\n    *m) echo ${1%m} ;;\n    *) echo $(($1 * 1000)) ;;\n}\n";
    for (file, source, words) in
        [("a.py", python, "a.py:1"), ("a.sh", shell, "a.sh:2: millicore cannot parse")]
    {
        let project = Project::with(&[(file, source)]);
        project.expect(2, "scan").says(words);
        project.commit();
        project.expect(0, "scan --base HEAD");
        project.write("b.py", SOUND_PARSER);
        project.expect(0, "scan").says(words);
        assert_ne!(project.run("millicore scan --strict").says(words).status, Some(0));
    }
    let unrelated = "def area(side)\n    return side * 1024\n";
    Project::with(&[("a.py", unrelated)]).expect(0, "scan --strict");
}

#[test]
fn a_handler_that_was_written_down_is_judged_even_without_its_signs() {
    let source = SOUND_PARSER.replace("parse_cpu", "cpu_millis");
    let project = Project::with(&[("a.py", &source)]);
    project.expect(0, "scan --write");
    project.write("a.py", "def cpu_millis(text):\n    return int(text)\n");
    project.expect(1, "scan");
    project.commit();
    project.append("a.py", "# Its faults are old.\n");
    project.expect(0, "scan --base HEAD");
}

#[test]
fn newer_syntax_than_the_runtime_has_is_explained() {
    let project = Project::with(&[("h.py", &format!("print 'old'\n{FAULTY}"))]);
    project.expect(2, "scan").says("line 1 is not Python 3").says("first on the PATH");
}

#[test]
fn lint_cannot_pass_having_checked_nothing() {
    let broken =
        "resource \"aws_ecs_task_definition\" \"web\" {\n  memory = \"1Gi\"\n  family =\n}\n";
    let project = Project::with(&[("main.tf", broken)]);
    assert!(last_line(&project.expect(2, "lint --allow-empty")).starts_with("not checked"));
    project.write("values.yaml", "resources: {limits: {memory: 1Gi}}");
    project.expect(0, "lint");
}

#[test]
fn the_last_line_is_the_verdict_on_all_the_handlers() {
    let entries = entry("a", "python:a.py:cpu") + &entry("b", "python:b.py:cpu");
    let project = Project::with(&[("a.py", SOUND), ("b.py", SOUND), ("millicore.toml", &entries)]);
    assert_eq!(last_line(&project.expect(0, "test --input 2")), "passed: 2 handlers: 2 passed");
    project.edit("a.py", "1000", "1024");
    assert_eq!(
        last_line(&project.expect(1, "test --input 2")),
        "failed: 2 handlers: 1 passed, 1 failed"
    );
    project.write("a.py", "import absent");
    let both = project.run("sh -c 'millicore test --input 2 2>&1'");
    assert!(last_line(&both).starts_with("failed: "), "{}", both.stdout);
    let unwritten = project.expect(2, "test b --input 2 --report json=a.py/report");
    assert!(last_line(&unwritten).starts_with("incomplete: "));
}
