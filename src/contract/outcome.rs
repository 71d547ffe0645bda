//! What came of one call.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::corpus::{Kind, Value};
use crate::printable::printable;

/// In characters. The protocol calls a longer answer `huge`.
pub(crate) const LONGEST_ANSWER: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Value(Value),
    /// An exception with its classes, most specific first, or a plain refusal with none.
    Error {
        message: String,
        classes: Vec<String>,
    },
    /// The worker ended, in the way described.
    Died(String),
    OverBudget(Budget),
    /// Not tried, because others like it ran over budget.
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    Cpu,
    Wall,
    Memory,
}

impl Outcome {
    /// The outcome without anything that varies by machine or interpreter.
    pub fn stable(&self) -> String {
        match self {
            Self::Value(value) if value.kind == Kind::Decimal => format!("decimal {}", value.text),
            Self::Value(value) => value.literal(),
            Self::Error { classes, .. } => match classes.first() {
                Some(class) => format!("raises {}", printable(class)),
                None => "refuses".to_owned(),
            },
            Self::Died(_) => "died".to_owned(),
            Self::OverBudget(_) => "over-budget".to_owned(),
            Self::Skipped => "skipped".to_owned(),
        }
    }

    /// What the handler did, as the end of a sentence that starts with the input.
    pub fn described(&self) -> String {
        match self {
            Self::Value(value) => format!("gives {value}"),
            Self::Error { message, classes } => {
                let verb = if classes.is_empty() { "is refused".to_owned() } else { self.stable() };
                let line = message.lines().next().unwrap_or_default().trim();
                let words: String = line.chars().take(60).collect();
                let more = if words.len() < line.len() { "..." } else { "" };
                if words.is_empty() {
                    verb
                } else {
                    format!("{verb} ({}{more})", printable(&words))
                }
            }
            Self::Died(how) => format!("ends the process ({})", printable(how)),
            Self::OverBudget(Budget::Cpu) => "runs past the CPU limit".to_owned(),
            Self::OverBudget(Budget::Wall) => "waits without answering".to_owned(),
            Self::OverBudget(Budget::Memory) => "runs past the memory limit".to_owned(),
            Self::Skipped => "was skipped".to_owned(),
        }
    }
}

impl fmt::Display for Outcome {
    /// A word or a value, for a table's cell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Error { classes, .. } => {
                f.write_str(&printable(classes.first().map_or("refused", |c| c)))
            }
            Self::OverBudget(Budget::Memory) => f.write_str("out of memory"),
            Self::OverBudget(_) => f.write_str("hang"),
            _ => f.write_str(&self.stable()),
        }
    }
}

impl Serialize for Outcome {
    /// The protocol's reply, or an object that says why there was none.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Self::Value(value) = self {
            return value.serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        if let Self::Error { message, classes } = self {
            map.serialize_entry("error", message)?;
            if !classes.is_empty() {
                map.serialize_entry("classes", classes)?;
            }
        } else {
            map.serialize_entry("outcome", &self.stable())?;
        }
        map.end()
    }
}
