//! A scan's JSON report, as tests read it.

use serde_json::Value;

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
