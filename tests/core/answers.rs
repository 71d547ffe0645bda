//! Answers recorded from Kubernetes' parser and from Docker Compose.

use millicore::{Dialect, ParseError, Quantity, Resource};
use serde_json::Value;

use crate::repository::json_lines;

/// Checks a row's verdict, and gives the value where there should be one.
fn value_if_valid(row: &Value, parsed: Result<Quantity, ParseError>) -> Option<Quantity> {
    match row["differs"].as_str() {
        Some(kind) => assert_eq!(parsed.clone().unwrap_err().kind().to_string(), kind, "{row}"),
        None => assert_eq!(parsed.is_ok(), row["accepted"], "{row}"),
    }
    parsed.ok()
}

#[test]
fn every_kubernetes_answer_agrees() {
    let rows = json_lines("corpus/answers/kubernetes.jsonl");
    assert_eq!(rows.len(), 2500);
    for row in rows {
        let parsed = row["input"].as_str().unwrap().parse();
        let Some(value) = value_if_valid(&row, parsed) else { continue };
        assert_eq!(value.to_plain_string(), row["value"], "{row}");
        assert_eq!(format!("{:?}", value.format()), row["format"], "{row}");
        if let Some(canonical) = row["canonical"].as_str() {
            assert_eq!(value.to_string(), canonical, "{row}");
        }
    }
}

#[test]
fn every_compose_answer_agrees() {
    let rows = json_lines("corpus/answers/compose.jsonl");
    assert!(rows.len() > 300);
    for row in rows {
        let resource = if row["field"] == "cpus" { Resource::Cpu } else { Resource::Memory };
        let parsed = Dialect::Compose.parse(row["input"].as_str().unwrap(), resource);
        let Some(value) = value_if_valid(&row, parsed) else { continue };
        let expected = row["value"].as_str().unwrap();
        if resource == Resource::Cpu {
            assert_eq!(value.to_plain_string().parse::<f32>(), expected.parse(), "{row}");
        } else {
            assert_eq!(value.to_plain_string(), expected, "{row}");
        }
    }
}
