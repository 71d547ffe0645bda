//! The cases in `tests/fixtures/verdicts`, which say what a real tool and the linter make of files.
//!
//! A case starts with a line such as `== refused: error conflict, warning octal`. Its text goes to
//! the usual file, until a line such as `>> compose.override.yaml` starts another.

use std::collections::BTreeMap;
use std::fs;

use crate::project::Project;
use crate::repository::path;

pub struct Case {
    pub folder: String,
    pub text: String,
    /// What the real tool does.
    pub is_refused: bool,
    /// Each as its severity and rule.
    pub findings: Vec<String>,
}

/// Writes each case of a fixture into a folder of its own.
pub fn write(project: &Project, fixture: &str, usual_file: &str) -> Vec<Case> {
    let all = fs::read_to_string(path("tests/fixtures/verdicts").join(fixture)).unwrap();
    let mut cases = Vec::new();
    for (index, text) in all.split("\n== ").skip(1).enumerate() {
        let (header, body) = text.split_once('\n').unwrap();
        let (verdict, findings) = header.split_once(':').unwrap();
        assert!(matches!(verdict, "refused" | "accepted"), "{header}");
        let folder = format!("cases/{index}");
        let files = format!("{usual_file}\n{body}\n");
        let files = files.split("\n>> ").map(|file| file.split_once('\n').unwrap());
        for (name, content) in files.collect::<BTreeMap<_, _>>() {
            project.write(&format!("{folder}/{name}"), format!("{content}\n"));
        }
        let findings = findings.split(',').map(str::trim).filter(|it| !it.is_empty());
        let findings = findings.map(String::from).collect();
        cases.push(Case {
            folder,
            text: text.to_owned(),
            is_refused: verdict == "refused",
            findings,
        });
    }
    assert!(!cases.is_empty());
    cases
}

/// Fails with each case that `differs` has something to say of.
#[track_caller]
pub fn assert_all(cases: &[Case], differs: impl Fn(&Case) -> Option<String>) {
    let failures =
        cases.iter().filter_map(|it| Some(format!("== {}\n{}\n", it.text, differs(it)?)));
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
