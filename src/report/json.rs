//! One JSON object. Its keys are a promise: they may be added to, and never changed.

use serde_json::{Map, Value as Json, json};

use super::{Report, replay_words};
use crate::finding::{Finding, Subject};

pub(super) fn render(report: &Report) -> String {
    let mut top = Map::new();
    let (mut handlers, mut rows, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for section in &report.sections {
        let mut data = section.data.clone();
        notes.extend(&section.notes);
        let Some(handler) = data.get("handler").cloned() else {
            top.extend(data);
            continue;
        };
        // Calls and rows are totals over all handlers. The rest stays with its own.
        if let Some(calls) = data.get("calls").and_then(Json::as_u64) {
            let total = top.get("calls").and_then(Json::as_u64).unwrap_or(0) + calls;
            top.insert("calls".into(), json!(total));
        }
        if let Some(Json::Array(mut own)) = data.remove("rows") {
            own.iter_mut().for_each(|row| row["handler"] = handler.clone());
            rows.append(&mut own);
        }
        handlers.push(data);
    }
    if !handlers.is_empty() {
        top.insert("handlers".into(), json!(handlers));
    }
    if !rows.is_empty() {
        top.insert("rows".into(), Json::Array(rows));
    }
    top.insert("version".into(), json!(1));
    top.insert("notes".into(), json!(notes));
    top.insert("findings".into(), report.findings().map(finding).collect());
    format!("{}\n", Json::from(top))
}

fn finding(finding: &Finding) -> Json {
    let mut object = match &finding.subject {
        Subject::Handler { handler, input, count, .. } => {
            let replay = replay_words(finding).map(|words| words.join(" "));
            json!({"handler": handler, "input": input, "count": count, "replay": replay})
        }
        Subject::File { path, is_fixable, .. } => json!({"path": path, "fixable": is_fixable}),
    };
    object["rule"] = json!(finding.rule);
    object["severity"] = json!(finding.severity.name());
    object["message"] = json!(finding.message);
    object["why"] = json!(finding.why);
    object["help"] = json!(finding.help);
    if let Some(location) = &finding.location {
        object["file"] = json!(location.file);
        object["line"] = json!(location.line);
        object["column"] = json!(location.column);
    }
    object
}
