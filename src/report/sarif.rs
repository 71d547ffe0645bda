//! SARIF 2.1.0, for code scanning. A handler's findings point at its definition.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Results;
use super::words::paragraph;
use crate::finding::{Finding, Location, Subject};

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [SarifRun<'a>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRun<'a> {
    column_kind: &'static str,
    results: Vec<SarifResult<'a>>,
    tool: Tool<'a>,
}

#[derive(Serialize)]
struct Tool<'a> {
    driver: Driver<'a>,
}

#[derive(Serialize)]
struct Driver<'a> {
    name: &'static str,
    rules: Vec<Descriptor<'a>>,
    version: &'static str,
}

#[derive(Serialize)]
struct Descriptor<'a> {
    id: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult<'a> {
    level: &'static str,
    locations: Vec<SarifLocation>,
    message: Text,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    partial_fingerprints: BTreeMap<&'static str, String>,
    rule_id: &'a str,
}

#[derive(Serialize)]
struct Text {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifLocation {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_column: usize,
    start_line: usize,
}

pub(super) fn render(results: &Results) -> String {
    let findings = results.findings();
    let names: BTreeSet<&str> = findings.iter().map(|finding| finding.rule()).collect();
    let rules = names.into_iter().map(|id| Descriptor { id }).collect();
    let driver = Driver { name: "millicore", rules, version: env!("CARGO_PKG_VERSION") };
    let run = SarifRun {
        column_kind: "unicodeCodePoints",
        results: findings.into_iter().map(result).collect(),
        tool: Tool { driver },
    };
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    let log = Log { schema, runs: [run], version: "2.1.0" };
    serde_json::to_string_pretty(&log).expect("writing to memory cannot fail") + "\n"
}

fn result(finding: &Finding) -> SarifResult<'_> {
    let mut partial_fingerprints = BTreeMap::new();
    // All of a handler's findings are on one line, so its input is what tells them apart.
    if let Subject::Handler { handler, case, .. } = &finding.subject {
        partial_fingerprints.insert("input/v1", format!("{handler} {case}"));
    }
    SarifResult {
        level: finding.severity.name(),
        locations: finding.location.iter().map(location).collect(),
        message: message(&paragraph(finding)),
        partial_fingerprints,
        rule_id: finding.rule(),
    }
}

/// In a SARIF message, brackets make links and braces make placeholders.
fn message(text: &str) -> Text {
    Text {
        text: text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}"),
    }
}

fn location(at: &Location) -> SarifLocation {
    let artifact_location = Artifact { uri: uri(&at.file) };
    let region = Region { start_column: at.column, start_line: at.line };
    SarifLocation { physical_location: PhysicalLocation { artifact_location, region } }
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
