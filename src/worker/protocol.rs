//! Version 1 of the protocol: JSON Lines, with every value as tagged text.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Pick;
use crate::contract::{Exception, LONGEST_ANSWER, Outcome, Reply};
use crate::corpus::{Case, Value};

const VERSION: u64 = 1;
/// In bytes.
const USUAL_REQUEST: usize = 48;
const TYPE_LEAD: &str = r#"{"type":""#;
const VALUE_LEAD: &str = r#"","value":""#;
const ERROR_LEAD: &str = r#"{"error":""#;
/// How many ways to end an error's line are remembered.
const MOST_ENDINGS: usize = 8;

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
    /// Whether the worker reads the `other` of a request.
    #[serde(default)]
    pub pairs: bool,
    /// Why an answer might differ from that of the whole program.
    #[serde(default)]
    pub millicore_doubts: Vec<String>,
}

#[derive(Serialize)]
struct RequestLine<'a> {
    #[serde(rename = "type")]
    tag: &'static str,
    value: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<u64>,
}

#[derive(Deserialize)]
struct ReplyLine {
    #[serde(rename = "type")]
    tag: Option<String>,
    value: Option<String>,
    error: Option<String>,
    classes: Option<Vec<String>>,
    /// In place of an answer that is not worth writing out.
    #[serde(default)]
    too_long: bool,
    /// Built-in drivers add the members of an object.
    #[serde(default)]
    millicore_fields: Vec<FieldLine>,
}

/// Why a built-in driver cannot go on. It sends this in place of its greeting or a reply.
#[derive(Deserialize)]
pub(super) struct Halt {
    #[serde(rename = "millicore_halt")]
    pub why: String,
    /// If it is for want of one.
    pub package: Option<String>,
}

/// What a probe tells, on a line of its own before the reply to the call that it was part of.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum Sighting {
    Mark {
        #[serde(rename = "millicore_mark")]
        number: usize,
    },
    Operand {
        #[serde(rename = "millicore_operand")]
        number: usize,
        /// Its value, or what it contains.
        words: String,
    },
}

#[derive(Deserialize)]
struct FieldLine {
    name: String,
    /// A member that is too long has neither.
    #[serde(rename = "type")]
    tag: Option<String>,
    value: Option<String>,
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

/// A line for each case. With `repeat`, a built-in driver makes so many calls and replies with
/// their nanoseconds of CPU.
pub(super) fn requests(cases: &[Case], repeat: Option<u64>) -> Vec<u8> {
    let mut lines = Vec::with_capacity(cases.len() * USUAL_REQUEST);
    for Case { input, other, .. } in cases {
        // The fuzzer waits for this, and nearly all its inputs need no escape.
        if other.is_none() && repeat.is_none() && is_plain(input.text.as_bytes()) {
            let pieces = [TYPE_LEAD, input.tag.name(), VALUE_LEAD, &input.text, "\"}\n"];
            pieces.iter().for_each(|piece| lines.extend_from_slice(piece.as_bytes()));
            continue;
        }
        let request = RequestLine {
            tag: input.tag.name(),
            value: &input.text,
            other: other.as_deref(),
            repeat,
        };
        serde_json::to_writer(&mut lines, &request).expect("writing to memory cannot fail");
        lines.push(b'\n');
    }
    lines
}

/// For a worker that is this program.
pub(crate) fn read_request(line: &str) -> Result<Case, String> {
    let request: serde_json::Value =
        serde_json::from_str(line).map_err(|error| error.to_string())?;
    let other =
        request.get("other").map(|other| Value::from_json(&other.to_string())).transpose()?;
    Ok(Case { other: other.map(Box::new), ..Value::from_json(line)?.into() })
}

pub(super) fn read_halt(line: &[u8]) -> Option<Halt> {
    line.starts_with(br#"{"millicore_halt":"#).then(|| serde_json::from_slice(line).ok())?
}

pub(super) fn read_sighting(line: &[u8]) -> Option<Sighting> {
    line.starts_with(br#"{"millicore_"#).then(|| serde_json::from_slice(line).ok())?
}

/// Reads a worker's replies. Nearly all are one plain value, or an error of a class that has come
/// before, and those are read several times as fast as JSON in general.
#[derive(Default)]
pub(super) struct Replies {
    /// What follows the message in an error's line, with the classes that this has meant.
    endings: Vec<(Vec<u8>, Arc<[String]>)>,
}

impl Replies {
    pub fn read(&mut self, line: &[u8], pick: Option<&Pick>) -> Result<Outcome, String> {
        if let Some(value) = plain_value(line).filter(|_| pick.is_none()) {
            return Ok(value.into());
        }
        let Some((message, ending)) = line.strip_prefix(ERROR_LEAD.as_bytes()).and_then(plain_text)
        else {
            return read_reply(line, pick);
        };
        if let Some((_, classes)) = self.endings.iter().find(|(known, _)| known == ending) {
            return Ok(Outcome::Raised(Exception {
                message: message.into(),
                classes: classes.clone(),
            }));
        }
        let outcome = read_reply(line, pick)?;
        if let Outcome::Raised(exception) = &outcome
            && self.endings.len() < MOST_ENDINGS
        {
            self.endings.push((ending.to_vec(), exception.classes.clone()));
        }
        Ok(outcome)
    }
}

fn plain_value(line: &[u8]) -> Option<Value> {
    let (tag, rest) = plain_text(line.strip_prefix(TYPE_LEAD.as_bytes())?)?;
    let (text, rest) = plain_text(rest.strip_prefix(VALUE_LEAD.as_bytes())?)?;
    (rest == b"\"}" && text.len() <= LONGEST_ANSWER)
        .then(|| Value::tagged(tag, text.into()).ok())?
}

/// The inside of a JSON string that has no escape, and all from its closing quote on.
fn plain_text(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (text, rest) = bytes.split_at(memchr::memchr(b'"', bytes)?);
    Some((str::from_utf8(text).ok().filter(|_| is_plain(text))?, rest))
}

fn is_plain(text: &[u8]) -> bool {
    text.iter().all(|byte| *byte >= b' ' && *byte != b'"' && *byte != b'\\')
}

pub(crate) fn read_reply(line: &[u8], pick: Option<&Pick>) -> Result<Outcome, String> {
    // A shell passes on whatever bytes a function prints.
    let line: ReplyLine = serde_json::from_str(&String::from_utf8_lossy(line))
        .map_err(|error| format!("it is not a reply ({error})"))?;
    if let Some(message) = line.error {
        return Ok(Outcome::Raised(Exception {
            message,
            classes: line.classes.unwrap_or_default().into(),
        }));
    }
    if line.too_long {
        return Ok(Outcome::TooLong);
    }
    let (Some(tag), Some(text)) = (line.tag, line.value) else {
        return Err("a reply has \"type\" and \"value\", or \"error\"".to_owned());
    };
    let is_too_long =
        |text: &str| text.len() > LONGEST_ANSWER && text.chars().count() > LONGEST_ANSWER;
    let value = match pick {
        Some(pick) => pick.find_in(&text),
        None if is_too_long(&text) => return Ok(Outcome::TooLong),
        None => Value::tagged(&tag, text)?,
    };
    if is_too_long(&value.text) {
        return Ok(Outcome::TooLong);
    }
    if line.millicore_fields.is_empty() {
        return Ok(value.into());
    }
    let mut fields = Vec::new();
    for FieldLine { name, tag, value } in line.millicore_fields {
        if let Some((tag, value)) = tag.zip(value) {
            fields.push((name, Value::tagged(&tag, value)?));
        }
    }
    Ok(Outcome::Answer(Reply { value, fields: fields.into() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_travels_in_one_request() {
        let pair = Case { other: Some(Box::new(Value::string("2"))), ..Case::text("1") };
        let expected = r#"{"type":"string","value":"1","other":{"type":"string","value":"2"}}"#;
        assert_eq!(requests(&[pair], None).trim_ascii_end(), expected.as_bytes());
    }

    #[test]
    fn the_fast_ways_read_and_write_what_json_does() {
        let lines = [
            r#"{"type":"integer","value":"15"}"#,
            r#"{"type":"integer","value":"1.5"}"#,
            r#"{"type":"string","value":"a\"}"}"#,
            r#"{"type":"string","value":"a\\"}"#,
            r#"{"type":"string","value":"é","error":"no"}"#,
            r#"{"error":"one","classes":["A","B"]}"#,
            r#"{"error":"two","classes":["A","B"]}"#,
            r#"{"error":"t\u0077o","classes":["A","B"]}"#,
            r#"{"error":"two","classes":["A"]}"#,
            r#"{"error":"two","classes":["A"]"#,
        ];
        let mut replies = Replies::default();
        for line in lines.repeat(2).into_iter().map(str::as_bytes) {
            assert_eq!(replies.read(line, None), read_reply(line, None));
        }
        for case in ["1.5Gi", "é", "\"", "\\", "\n"].map(Case::text) {
            let line = String::from_utf8(requests(std::slice::from_ref(&case), None)).unwrap();
            assert_eq!(read_request(&line), Ok(case));
        }
    }

    #[test]
    fn an_objects_fields_are_shown_and_do_not_change_what_a_snapshot_holds() {
        let line = br#"{"type":"other","value":"dict","millicore_fields":[{"name":"n","type":"integer","value":"5"}]}"#;
        let outcome = read_reply(line, None).unwrap();
        assert_eq!(outcome.described(), "gives <dict> with n: 5");
        assert_eq!(outcome.stable(), "<dict>");
    }
}
