//! SARIF 2.1.0, for code scanning. A handler's findings point at its definition.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::{Report, paragraph};
use crate::finding::{Finding, Subject};

pub(super) fn render(report: &Report) -> String {
    let rules: BTreeMap<_, _> =
        report.findings().map(|finding| (finding.rule, json!({"id": finding.rule}))).collect();
    let (version, rules) = (env!("CARGO_PKG_VERSION"), Vec::from_iter(rules.values()));
    let driver = json!({"name": "millicore", "version": version, "rules": rules});
    let results: Vec<_> = report.findings().map(result).collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    });
    format!("{log:#}\n")
}

fn result(finding: &Finding) -> Json {
    let locations = finding.location.iter().map(|at| {
        let region = json!({"startLine": at.line, "startColumn": at.column});
        json!({"physicalLocation": {"artifactLocation": {"uri": uri(&at.file)}, "region": region}})
    });
    // In a SARIF message, brackets make links and braces make placeholders.
    let text = paragraph(finding)
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}");
    let mut result = json!({
        "ruleId": finding.rule,
        "level": finding.severity.name(),
        "message": {"text": text},
        "locations": locations.collect::<Vec<_>>(),
    });
    // All of a handler's findings are on one line, so its input is what tells them apart.
    if let Subject::Handler { handler, input, .. } = &finding.subject {
        result["partialFingerprints"] = json!({"input/v1": format!("{handler} {input}")});
    }
    result
}

fn uri(file: &str) -> String {
    let encoded = file.trim_start_matches("./").bytes().map(|byte| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    });
    format!("{}{}", if file.starts_with('/') { "file://" } else { "" }, encoded.collect::<String>())
}
