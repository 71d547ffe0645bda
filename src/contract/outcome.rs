//! What came of one call.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::corpus::{Tag, Value};
use crate::printable::printable;

/// In characters. A longer answer is [`Outcome::TooLong`].
pub(crate) const LONGEST_ANSWER: usize = 4096;
/// How snapshots and tables spell [`Outcome::TooLong`].
pub(crate) const TOO_LONG: &str = "<huge>";
/// The class that any worker may give to mark a crash.
const PANIC: &str = "panic";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Answer(Reply),
    /// An answer of more than [`LONGEST_ANSWER`] characters.
    TooLong,
    Raised(Exception),
    /// The worker ended, in the way described.
    Died(String),
    OverBudget(Budget),
    /// Not tried, because others like it ran over budget.
    Skipped,
}

/// What a handler returned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reply {
    pub value: Value,
    /// The members of an object, whose `value` is only the name of its type.
    pub fields: Box<[(String, Value)]>,
}

/// An exception, or with no classes a plain refusal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Exception {
    pub message: String,
    /// Most specific first. Shared, since the fuzzer meets the same few in a third of its calls.
    pub classes: Arc<[String]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    Cpu,
    Wall,
    Memory,
}

impl Exception {
    pub fn refusal(message: impl Into<String>) -> Self {
        Self { message: message.into(), classes: Arc::default() }
    }

    pub fn panic(message: impl Into<String>) -> Self {
        Self { message: message.into(), classes: [PANIC.to_owned()].into() }
    }

    pub fn is(&self, class: &str) -> bool {
        self.classes.iter().any(|own| own == class)
    }

    pub fn is_panic(&self) -> bool {
        self.is(PANIC)
    }
}

impl From<Value> for Outcome {
    fn from(value: Value) -> Self {
        Self::Answer(Reply { value, fields: Box::default() })
    }
}

impl Outcome {
    pub fn value(&self) -> Option<&Value> {
        if let Self::Answer(reply) = self { Some(&reply.value) } else { None }
    }

    /// Whether the handler returned something, of any length.
    pub fn has_returned(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::TooLong)
    }

    /// Whether the handler returned or raised, and so its worker lives on.
    pub fn has_survived(&self) -> bool {
        self.has_returned() || matches!(self, Self::Raised(_))
    }

    /// The outcome without anything that varies by machine or interpreter.
    pub fn stable(&self) -> String {
        match self {
            Self::Answer(Reply { value, .. }) if value.tag == Tag::Decimal => {
                format!("decimal {}", value.text)
            }
            Self::Answer(reply) => reply.value.literal(),
            Self::TooLong => TOO_LONG.to_owned(),
            Self::Raised(exception) => match exception.classes.first() {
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
            Self::Answer(reply) if !reply.fields.is_empty() => {
                let fields = reply.fields.iter().take(4);
                let fields = fields.map(|(name, value)| format!("{}: {value}", printable(name)));
                format!("gives {self} with {}", fields.collect::<Vec<_>>().join(", "))
            }
            Self::Answer(_) | Self::TooLong => format!("gives {self}"),
            Self::Raised(Exception { message, classes }) => {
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
            Self::Answer(reply) => reply.value.fmt(f),
            Self::Raised(exception) => {
                f.write_str(&printable(exception.classes.first().map_or("refused", |c| c)))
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
        match self {
            Self::Answer(reply) => reply.value.serialize(serializer),
            Self::TooLong => serializer.collect_map([("too_long", true)]),
            Self::Raised(Exception { message, classes }) => {
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("error", message)?;
                if !classes.is_empty() {
                    map.serialize_entry("classes", &classes[..])?;
                }
                map.end()
            }
            _ => serializer.collect_map([("outcome", self.stable())]),
        }
    }
}
