//! A scan's JSON report, as tests read it.

use serde_json::Value;

use crate::project::Project;

/// Each handler as its name and one of `ok`, `faulty`, `not-run` and `candidate`.
pub fn verdicts(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap();
    let verdict = |entry: &Value| {
        let has_error = findings
            .iter()
            .any(|it| it["handler"] == entry["handler"] && it["severity"] == "error");
        let verdict = match entry["status"].as_str().unwrap() {
            "judged" if has_error => "faulty",
            "judged" => "ok",
            status => status,
        };
        format!("{} {verdict}", entry["name"].as_str().unwrap())
    };
    report["handlers"].as_array().unwrap().iter().map(verdict).collect()
}

/// Each finding that has a reason, as that and its input.
pub fn lowered(report: &Value) -> Vec<String> {
    let words = |it: &Value| {
        Some(format!("{} {}", it["lowered"].as_str()?, it["input"]["value"].as_str()?))
    };
    report["findings"].as_array().unwrap().iter().filter_map(words).collect()
}

/// The replay of each error shows it again, and its handler's command fails too.
pub fn assert_replays(project: &Project, report: &Value) {
    let (findings, handlers) =
        (report["findings"].as_array().unwrap(), report["handlers"].as_array().unwrap());
    for finding in findings.iter().filter(|it| it["severity"] == "error").take(2) {
        let replayed =
            project.run(&format!("{} --format json", finding["replay"].as_str().unwrap()));
        let again: Value = serde_json::from_str(&replayed.stdout).expect(&replayed.stderr);
        assert_eq!(
            (&again["findings"][0]["message"], replayed.status),
            (&finding["message"], Some(1))
        );
        let is_its = |it: &&Value| ["handler", "line"].iter().all(|key| it[key] == finding[key]);
        let handler = handlers.iter().find(is_its).unwrap();
        assert_eq!(project.run(handler["command"].as_str().unwrap()).status, Some(1));
    }
}

/// So many handlers are judged, and just those have an error that are named for it.
pub fn assert_names_tell_verdicts(report: &Value, count: usize) {
    let (findings, handlers) =
        (report["findings"].as_array().unwrap(), report["handlers"].as_array().unwrap());
    for handler in handlers {
        let is_its =
            |it: &&Value| (&it["file"], &it["line"]) == (&handler["file"], &handler["line"]);
        let has_error = findings.iter().filter(is_its).any(|it| it["severity"] == "error");
        let command = handler["command"].as_str().unwrap();
        let is_named = command.to_lowercase().contains("wrongly") || handler["name"] == "template";
        assert_eq!((&handler["status"], has_error), (&"judged".into(), is_named), "{command}");
    }
    assert_eq!(handlers.len(), count, "{:?}", verdicts(report));
}
