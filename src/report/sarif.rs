//! SARIF 2.1.0, for code scanning. A handler's findings point at its definition.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::words::{paragraph, worst};
use super::{Results, patch_words, scan_words};
use crate::files::shown;
use crate::finding::{Finding, Location, Subject};
use crate::lines::Positions;
use crate::patch::{FileChange, Hunk, Patch, hunks};

/// GitHub shows the first 5,000 results, and refuses a file with over 25,000.
const MOST_RESULTS: usize = 5_000;
/// GitHub refuses a result with no place, as one for an inline template would be.
const NO_FILE: &str = "<command line>";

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
    invocations: [Invocation; 1],
    results: Vec<SarifResult<'a>>,
    tool: Tool<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_execution_notifications: Vec<Notification>,
}

#[derive(Serialize)]
struct Notification {
    level: &'static str,
    message: Text,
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
#[serde(rename_all = "camelCase")]
struct Descriptor<'a> {
    id: &'a str,
    short_description: Text,
    full_description: Text,
    help: Text,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<Fix>,
    level: &'static str,
    locations: [SarifLocation; 1],
    message: Text,
    partial_fingerprints: BTreeMap<&'static str, String>,
    rule_id: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fix {
    description: Text,
    artifact_changes: Vec<ArtifactChange>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArtifactChange {
    artifact_location: Artifact,
    replacements: Vec<Replacement>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replacement {
    deleted_region: Region,
    inserted_content: Text,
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
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

pub(super) fn render(results: &Results) -> String {
    let execution_successful =
        results.errors.is_empty() && !results.findings().into_iter().any(Finding::is_breakdown);
    let (findings, left_out) = worst(results.findings(), MOST_RESULTS);
    let notification = (left_out > 0).then(|| Notification {
        level: "warning",
        message: message(&format!(
            "{left_out} more findings are left out; the JSON format has all"
        )),
    });
    let unchecked = scan_words::unchecked(results).into_iter();
    let unchecked = unchecked.map(|text| Notification { level: "note", message: message(&text) });
    let invocation = Invocation {
        execution_successful,
        tool_execution_notifications: notification.into_iter().chain(unchecked).collect(),
    };
    let rules: BTreeMap<_, _> = findings.iter().map(|it| (it.rule(), descriptor(it))).collect();
    let rules = rules.into_values().collect();
    let driver = Driver { name: "millicore", rules, version: env!("CARGO_PKG_VERSION") };
    let mut seen = HashMap::new();
    let run = SarifRun {
        column_kind: "unicodeCodePoints",
        invocations: [invocation],
        results: findings
            .into_iter()
            .map(|finding| result(finding, results.patches(), &mut seen))
            .collect(),
        tool: Tool { driver },
    };
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    let log = Log { schema, runs: [run], version: "2.1.0" };
    serde_json::to_string_pretty(&log).expect("writing to memory cannot fail") + "\n"
}

fn descriptor(finding: &Finding) -> Descriptor<'_> {
    let text = finding.rule.text();
    Descriptor {
        id: finding.rule(),
        short_description: message(text.summary),
        full_description: message(&format!("{}. {}", text.summary, text.why)),
        help: message(text.help),
    }
}

/// `seen` counts the findings so far that have each identity.
fn result<'a>(
    finding: &'a Finding,
    patches: &[Patch],
    seen: &mut HashMap<String, usize>,
) -> SarifResult<'a> {
    let mut partial_fingerprints = BTreeMap::new();
    // All of a handler's findings are on one line, so its input is what tells them apart.
    let subject = match &finding.subject {
        Subject::Handler { handler, case, .. } => {
            partial_fingerprints.insert("input/v1", format!("{handler} {case}"));
            format!("{handler} {case}")
        }
        Subject::Run { handler } => handler.clone(),
        Subject::File { path, excerpt, .. } => format!("{path} {}", excerpt.text.trim()),
    };
    // This is the only fingerprint that GitHub reads. It must not change when lines move.
    let file = finding.file_from_top().unwrap_or(NO_FILE);
    let hash = hex::encode(&Sha256::digest(format!("{} {file} {subject}", finding.rule()))[..8]);
    let occurrence = seen.entry(hash.clone()).and_modify(|count| *count += 1).or_insert(1);
    partial_fingerprints.insert("primaryLocationLineHash", format!("{hash}:{occurrence}"));
    let place =
        finding.location.as_ref().filter(|_| finding.is_error()).map(|at| (&at.file, at.line));
    let mends_it = |patch: &&Patch| {
        !patch.is_applied && patch.mends.iter().any(|mend| place == Some((&mend.file, mend.line)))
    };
    SarifResult {
        fixes: patches.iter().filter(mends_it).map(fix).collect(),
        level: finding.severity.name(),
        locations: [location(file, finding.location.as_ref())],
        message: message(&paragraph(finding)),
        partial_fingerprints,
        rule_id: finding.rule(),
    }
}

fn fix(patch: &Patch) -> Fix {
    // A byte order mark is in no column.
    let unmarked = |text: &'_ String| text.trim_start_matches('\u{feff}').to_owned();
    let replacement = |Hunk { lines, edit }: Hunk, before: &str| {
        let (end_line, end_column) = Positions::new(before).of(edit.span.end);
        let deleted_region =
            Region { start_line: lines.start + 1, start_column: 1, end_line, end_column };
        Replacement { deleted_region, inserted_content: Text { text: edit.text } }
    };
    let change = |file: &FileChange| {
        let (before, after) = (unmarked(&file.before), unmarked(&file.after));
        let replacements =
            hunks(&before, &after).into_iter().map(|it| replacement(it, &before)).collect();
        ArtifactChange {
            artifact_location: Artifact { uri: uri(&shown(&file.path)) },
            replacements,
        }
    };
    Fix {
        description: message(&patch_words::sentences(patch, false).join(" ")),
        artifact_changes: patch.files.iter().map(change).collect(),
    }
}

/// In a SARIF message, brackets make links and braces make placeholders.
fn message(text: &str) -> Text {
    Text {
        text: text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}"),
    }
}

fn location(file: &str, at: Option<&Location>) -> SarifLocation {
    let nowhere = Location { file: NO_FILE.to_owned(), line: 1, column: 1, end_column: 2 };
    let at = at.unwrap_or(&nowhere);
    let artifact_location = Artifact { uri: uri(file) };
    let region = Region {
        start_line: at.line,
        start_column: at.column,
        end_line: at.line,
        end_column: at.end_column,
    };
    SarifLocation { physical_location: PhysicalLocation { artifact_location, region } }
}

fn uri(file: &str) -> String {
    let encoded = file.bytes().map(|byte| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    });
    format!("{}{}", if file.starts_with('/') { "file://" } else { "" }, encoded.collect::<String>())
}
