//! What GitHub needs of SARIF, annotations and Markdown.

use std::collections::HashSet;

use serde_json::Value;

use crate::project::{Project, entry};

fn sarif(project: &Project, status: i32, arguments: &str) -> Value {
    let text = project.expect(status, &format!("{arguments} --format sarif")).stdout;
    serde_json::from_str::<Value>(&text).unwrap()["runs"][0].take()
}

fn quota(memory: &str) -> String {
    format!("---\napiVersion: v1\nkind: ResourceQuota\nspec:\n  hard:\n    memory: {memory}\n")
}

fn fingerprints(run: &Value) -> Vec<String> {
    let results = run["results"].as_array().unwrap().iter();
    results.map(|it| it["partialFingerprints"]["primaryLocationLineHash"].to_string()).collect()
}

#[test]
fn every_result_has_a_whole_place_a_fingerprint_and_a_described_rule() {
    let project = Project::with(&[
        ("h.py", "def f(text): return int(text)"),
        ("q.yaml", &quota("1GB").repeat(2)),
    ]);
    let commands = [
        (1, "test python:h.py:f --returns cores"),
        (1, "test python:builtins:int --returns cores"),
        (2, "test python:absent:f"),
        (1, "lint"),
    ];
    for (status, arguments) in commands {
        let run = sarif(&project, status, arguments);
        let results = run["results"].as_array().unwrap();
        assert_eq!(HashSet::<String>::from_iter(fingerprints(&run)).len(), results.len());
        assert!(!results.is_empty() && !fingerprints(&run).contains(&"null".into()));
        for result in results {
            let place = &result["locations"][0]["physicalLocation"];
            let number = |key: &str| place["region"][key].as_u64().unwrap();
            assert!(
                number("endLine") == number("startLine")
                    && number("endColumn") > number("startColumn")
            );
            assert!(place["artifactLocation"]["uri"].is_string());
            let mut rules = run["tool"]["driver"]["rules"].as_array().unwrap().iter();
            let rule = rules.find(|rule| rule["id"] == result["ruleId"]).unwrap();
            for key in ["shortDescription", "fullDescription", "help"] {
                assert!((1..=1024).contains(&rule[key]["text"].as_str().unwrap().len()));
            }
        }
    }
    let region =
        &sarif(&project, 1, "lint")["results"][0]["locations"][0]["physicalLocation"]["region"];
    assert_eq!([&region["startColumn"], &region["endColumn"]], [13, 16]);
}

#[test]
fn a_fingerprint_stays_when_its_line_moves() {
    let project = Project::with(&[("q.yaml", &quota("1GB"))]);
    let before = fingerprints(&sarif(&project, 1, "lint"));
    project.write("q.yaml", quota("1Gi") + &quota("1GB"));
    assert_eq!(fingerprints(&sarif(&project, 1, "lint")), before);
}

#[test]
fn results_are_capped_with_the_errors_kept() {
    let project = Project::with(&[("q.yaml", &(quota("512m").repeat(5100) + &quota("1GB")))]);
    let run = sarif(&project, 1, "lint");
    assert_eq!(run["results"].as_array().unwrap().len(), 5000);
    assert_eq!(run["results"][0]["level"], "error");
    assert!(run["invocations"].to_string().contains("101 more findings"));
}

#[test]
fn an_annotation_names_its_place_in_its_text() {
    let project = Project::with(&[("q.yaml", &quota("1GB"))]);
    project.expect(1, "lint --format github").says("::q.yaml:6: ");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn markdown_fits_a_comment_and_keeps_what_failed() {
    let project = Project::with(&[(
        "h.py",
        "def f(text): return float(text[:-1]) // 1000 if text[-1] == 'm' else int(float(text))",
    )]);
    let length = |count, call| {
        let config: String = (0..count).map(|n| entry(&format!("h{n}"), call)).collect();
        project.write("millicore.toml", config);
        let text = project.run("millicore test --strict --format markdown").stdout;
        assert!(text.contains("**Failed**") && text.contains("`--all` shows every one"));
        text.chars().count()
    };
    assert!(length(60, "python:h.py:f") <= 65_536);
    assert!(length(1500, "python:absent.py:f") <= 65_536);
}
