//! What one call is given.

use std::{fmt, iter};

use super::Value;

/// The unit of sending, judging, shrinking and recording.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Case {
    pub input: Value,
    /// The second input of a pair. Boxed, since runs hold many cases and few are pairs.
    pub other: Option<Box<Value>>,
}

impl Case {
    /// A case of one string.
    pub fn text(text: impl Into<String>) -> Self {
        Value::string(text).into()
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        iter::once(&self.input).chain(self.other.as_deref())
    }
}

impl From<Value> for Case {
    fn from(input: Value) -> Self {
        Self { input, other: None }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.other {
            Some(other) => write!(f, "{} and {other}", self.input),
            None => self.input.fmt(f),
        }
    }
}
