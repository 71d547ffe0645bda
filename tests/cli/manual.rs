//! The manual says what the program does.

use std::collections::BTreeSet;
use std::fs;

use crate::project::Project;
use crate::repository::path;

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let files = fs::read_dir(path("docs")).unwrap().map(|entry| entry.unwrap().path());
    files
        .filter(|file| file.extension() == Some("md".as_ref()))
        .chain([path("README.md")])
        .map(|file| (file.clone(), fs::read_to_string(file).unwrap()))
        .collect()
}

/// Each `$` line runs. It must print the lines under it, and fail only if they show a fault. Gives
/// the number of commands.
fn follow(page: &str, example: &str) -> usize {
    let project = Project::new();
    project.copy(example, ".");
    project.commit();
    let mut commands = 0;
    for block in fs::read_to_string(path(page)).unwrap().split("```").skip(1).step_by(2) {
        for session in block.split("\n$ ").skip(1) {
            let mut lines = session.lines();
            let command =
                lines.next().unwrap().replace("cargo run -q -- ", "").replace("millicore ", "");
            let shows_fault =
                ["error[", "= help:", "failed:"].iter().any(|it| session.contains(it));
            let ran = project.expect(shows_fault.into(), &command);
            lines.for_each(|line| _ = ran.says(line));
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_readmes_commands_run_as_shown() {
    assert!(follow("README.md", "examples") >= 8);
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn the_tutorial_runs_as_shown() {
    assert!(follow("docs/tutorial.md", "examples/quota/limits.py") >= 7);
}

#[test]
fn links_lead_somewhere() {
    for (file, text) in pages() {
        for rest in text.split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            assert!(file.with_file_name(target).exists(), "{} links to {target}", file.display());
        }
    }
}

#[test]
fn every_flag_and_rule_is_documented() {
    let manual: String = pages().into_iter().map(|(_, text)| text).collect();
    let words: Vec<_> = manual.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
    let project = Project::new();
    for command in ["scan", "export", "explain", "test", "diff", "fuzz", "bench", "init", "lint"] {
        let help = project.expect(0, &format!("{command} --help")).stdout;
        let flags = help
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(words.contains(&flag), "{flag}"));
    }
    project.write("millicore.toml", "lint.disable = ['?']");
    let complaint = project.expect(2, "lint").stderr;
    let rules = complaint.split_once("write one of ").unwrap().1.split(',').map(str::trim);
    rules.for_each(|rule| assert!(manual.contains(&format!("| `{rule}` |")), "{rule}"));
}

#[test]
fn every_reason_for_a_warning_is_documented() {
    let source = fs::read_to_string(path("src/finding/lowered.rs")).unwrap();
    let names = source.lines().filter_map(|line| line.split_once(" = \"")?.1.strip_suffix("\","));
    let manual = fs::read_to_string(path("docs/evidence.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    let documented: BTreeSet<&str> =
        rows.map(|(name, _)| name).filter(|it| *it != "lowered").collect();
    assert_eq!(documented, names.collect());
}
