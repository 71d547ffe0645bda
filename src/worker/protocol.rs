//! Version 1 of the protocol: JSON Lines, with every value as tagged text.

use std::path::PathBuf;

use serde::Deserialize;

use crate::contract::{LONGEST_ANSWER, Outcome};
use crate::corpus::{Kind, Value};

const VERSION: u64 = 1;

/// A worker's first line.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Greeting {
    millicore: u64,
    /// Where the handler is defined.
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    /// Whether the worker times itself when a request has `repeat`.
    #[serde(default)]
    pub millicore_repeats: bool,
}

#[derive(Deserialize)]
struct Reply {
    #[serde(rename = "type")]
    tag: Option<String>,
    value: Option<String>,
    error: Option<String>,
    classes: Option<Vec<String>>,
}

pub(crate) fn read_greeting(line: &[u8]) -> Result<Greeting, String> {
    match serde_json::from_slice::<Greeting>(line) {
        Ok(greeting) if greeting.millicore == VERSION => Ok(greeting),
        Ok(newer) => {
            Err(format!("it speaks version {}, and this millicore {VERSION}", newer.millicore))
        }
        Err(_) => Err(format!("its first line must be {{\"millicore\":{VERSION}}}")),
    }
}

pub(crate) fn write_request(input: &Value, requests: &mut Vec<u8>) {
    serde_json::to_writer(&mut *requests, input).expect("writing to memory cannot fail");
    requests.push(b'\n');
}

pub(crate) fn read_reply(line: &[u8]) -> Result<Outcome, String> {
    // A shell passes on whatever bytes a function prints.
    let line = String::from_utf8_lossy(line);
    match serde_json::from_str(&line).map_err(|error| format!("it is not a reply ({error})"))? {
        Reply { error: Some(message), classes, .. } => {
            Ok(Outcome::Error { message, classes: classes.unwrap_or_default() })
        }
        Reply { tag: Some(_), value: Some(text), .. }
            if text.chars().nth(LONGEST_ANSWER).is_some() =>
        {
            Ok(Outcome::Value(Value::new(Kind::Other, "huge")))
        }
        Reply { tag: Some(tag), value: Some(text), .. } => {
            Value::tagged(&tag, text).map(Outcome::Value)
        }
        _ => Err("a reply has \"type\" and \"value\", or \"error\"".to_owned()),
    }
}

/// Asks a built-in driver to call the handler `count` times and reply with the nanoseconds of CPU.
pub(crate) fn write_repeat(input: &Value, count: u64, requests: &mut Vec<u8>) {
    let request =
        serde_json::json!({"type": input.kind.name(), "value": input.text, "repeat": count});
    requests.extend(format!("{request}\n").bytes());
}
