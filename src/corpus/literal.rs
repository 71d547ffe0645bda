//! Values as people read them: JSON in printable ASCII, with long runs written as `"9" * 400`.
//! Snapshots store this form, so it reads back exactly.

use std::fmt;

use super::{Tag, Value};
use crate::printable::ascii;

const SHORTEST_RUN: usize = 24;
/// A run in a snapshot is expanded in memory, so it has a limit.
const LONGEST_RUN: usize = 1 << 24;
const LONGEST_BRIEF: usize = 40;

impl Value {
    pub fn literal(&self) -> String {
        match self.tag {
            Tag::String => ascii(&runs(&self.text)),
            Tag::Other => format!("<{}>", ascii(&self.text)),
            Tag::Float if !self.text.contains(|c: char| c == '.' || c.is_alphabetic()) => {
                format!("{}.0", self.text)
            }
            _ => ascii(&self.text),
        }
    }

    pub fn from_literal(literal: &str) -> Option<Self> {
        if matches!(literal, "NaN" | "Infinity" | "-Infinity") {
            return Some(Self::new(Tag::Float, literal));
        }
        if !literal.starts_with('"') {
            return Self::from_json(literal).ok();
        }
        let (mut text, mut rest) = (String::new(), literal);
        loop {
            let mut pieces = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let piece = pieces.next()?.ok()?;
            rest = &rest[pieces.byte_offset()..];
            let mut count: usize = 1;
            if let Some(after) = rest.strip_prefix(" * ") {
                let (digits, tail) = after.split_at(after.find(' ').unwrap_or(after.len()));
                (count, rest) = (digits.parse().ok()?, tail);
            }
            if count.checked_mul(piece.len())? > LONGEST_RUN.checked_sub(text.len())? {
                return None;
            }
            text += &piece.repeat(count);
            if rest.is_empty() {
                return Some(Self::string(text));
            }
            rest = rest.strip_prefix(" + ")?;
        }
    }
}

impl fmt::Display for Value {
    /// The literal, with its middle left out if it is long.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let literal = self.literal();
        if literal.len() <= LONGEST_BRIEF {
            return f.write_str(&literal);
        }
        let (start, end) = (&literal[..LONGEST_BRIEF - 15], &literal[literal.len() - 12..]);
        write!(f, "{start}...{end}")
    }
}

fn runs(text: &str) -> String {
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let characters: Vec<char> = text.chars().collect();
    let (mut pieces, mut plain) = (Vec::new(), String::new());
    for run in characters.chunk_by(|a, b| a == b) {
        if run.len() < SHORTEST_RUN {
            plain.extend(run);
            continue;
        }
        if !plain.is_empty() {
            pieces.push(quote(&std::mem::take(&mut plain)));
        }
        pieces.push(format!("{} * {}", quote(&run[0].to_string()), run.len()));
    }
    if !plain.is_empty() || pieces.is_empty() {
        pieces.push(quote(&plain));
    }
    pieces.join(" + ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_ascii_and_read_back() {
        let long = format!("1.{}\" * 3 + {}", "0".repeat(400), "é".repeat(30));
        let strings = ["", "1.5", "a|b`\n\u{1b}\u{7f}😀", &long].map(Value::string);
        let others =
            ["6", "1e21", "null", "true", r#"["é"]"#].map(|j| Value::from_json(j).unwrap());
        for value in strings.into_iter().chain(others).chain([Value::new(Tag::Float, "NaN")]) {
            let literal = value.literal();
            assert!(literal.len() < 60 && literal.bytes().all(|b| matches!(b, b' '..=b'~')));
            assert_eq!(Value::from_literal(&literal).as_ref(), Some(&value));
            assert_eq!(Value::from_json(&value.to_json()), Ok(value));
        }
    }

    #[test]
    fn an_enormous_run_is_refused() {
        assert_eq!(Value::from_literal("\"9\" * 99999999999"), None);
    }
}
