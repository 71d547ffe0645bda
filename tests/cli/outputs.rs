//! What every format must do. Their real readers are among the real-tool tests.

use std::process::Stdio;

use crate::project::{Project, errors};
use crate::repository::assert_snapshot;

const HOSTILE: &str = r#"diff python:h.py:old python:h.py:new --returns cores --inputs inputs"#;

fn hostile() -> Project {
    let project = Project::new();
    project.copy("tests/fixtures/hostile/.", ".");
    project
}

#[test]
fn hostile_text_stays_text() {
    for format in ["text", "markdown", "junit", "sarif", "github"] {
        let text = hostile().expect(1, &format!("{HOSTILE} --format {format}")).stdout;
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n') && !text.contains('\u{202e}'),
            "{text}"
        );
        assert_snapshot(
            &format!("format-{format}"),
            &text.replace(env!("CARGO_PKG_VERSION"), "VERSION"),
        );
    }
}

#[test]
fn every_replay_command_reproduces_its_finding() {
    let project = hostile();
    project.copy("examples/cpu_filter/original.py", ".");
    project.write("t\tab.py", "f = int");
    for command in [
        HOSTILE,
        "test python:original.py:whole_cores --takes any",
        "test python:original.py:whole_cores --returns cores --only='-?[0-9.]+'",
        "test 'python:t\tab.py:f' --returns cores --only '[\t%\\d.]{1,3}'",
    ] {
        for finding in project.json(1, command)["findings"].as_array().unwrap() {
            let line = format!("{} --format json", finding["replay"].as_str().unwrap());
            let ran = project.run(&format!("sh -c {}", shlex::try_quote(&line).unwrap()));
            let again =
                &serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["findings"][0];
            assert_eq!(
                [&again["rule"], &again["input"]],
                [&finding["rule"], &finding["input"]],
                "{line}"
            );
        }
    }
    assert!(!project.root.join("ran").exists());
}

#[test]
fn one_run_writes_several_reports() {
    let project = hostile();
    project
        .expect(1, &format!("{HOSTILE} --report json=out/a.json --report text=a.txt"))
        .says("failed");
    assert_eq!(errors(&serde_json::from_str(&project.read("out/a.json")).unwrap()).len(), 1);
    assert!(project.read("a.txt").starts_with("python:h.py:new\n"));
}

#[test]
fn colour_is_for_terminals_and_obeys_no_color() {
    let project = Project::new();
    assert!(project.must("env CLICOLOR_FORCE=1 millicore explain 1").contains('\u{1b}'));
    assert!(
        !project.must("env CLICOLOR_FORCE=1 NO_COLOR=1 millicore explain 1").contains('\u{1b}')
    );
}

#[test]
fn json_keeps_every_character() {
    let text = "\u{7f}\u{9b}1m\u{1b}[0m";
    assert_eq!(Project::new().json(1, &format!("explain '{text}'"))["input"], text);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Project::new()
        .command("millicore explain 1")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn each_help_has_examples_and_fits_100_columns() {
    for command in
        ["", "explain", "test", "diff", "fuzz", "bench", "init", "lint", "recipe", "completions"]
    {
        let ran = Project::new().expect(0, &format!("{command} --help"));
        assert!(ran.says("Examples:").stdout.lines().all(|line| line.chars().count() <= 100));
    }
    Project::new().expect(0, "completions zsh").says("--refuses-with");
}

#[test]
fn a_report_goes_into_a_pipe_without_replacing_it() {
    let project = Project::with_sound_handler();
    project.must("mkfifo pipe");
    project.must("sh -c 'cat pipe >copy & millicore test --input 1 --report json=pipe; wait'");
    assert!(project.read("copy").contains("\"calls\":1"));
    project.must("test -p pipe");
    project
        .must("sh -c 'echo first >log; millicore test --input 1 --report json=/dev/fd/3 3>>log'");
    assert!(project.read("log").starts_with("first\n{"));
}

#[test]
fn a_report_that_cannot_be_written_costs_no_other() {
    let project = Project::with_sound_handler();
    project
        .expect(2, "test --input 1 --report json=h.py/a --report junit=b")
        .says("cannot write h.py/a");
    assert!(project.read("b").contains("<testsuite"));
}
