//! What one call is given.

use std::{fmt, iter};

use super::Value;

/// The unit of sending, judging, shrinking and recording.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Case {
    pub input: Value,
    /// The second input of a pair. Boxed, since runs hold many cases and few are pairs.
    pub other: Option<Box<Value>>,
    /// The calls that a new worker is to get first, if the answer depends on them.
    pub after: Box<[Case]>,
}

impl Case {
    /// A case of one string.
    pub fn text(text: impl Into<String>) -> Self {
        Value::string(text).into()
    }

    pub fn pair(input: Value, other: Value) -> Self {
        Self { other: Some(Box::new(other)), ..input.into() }
    }

    /// The first input beside itself.
    pub fn twinned(self) -> Self {
        Self::pair(self.input.clone(), self.input)
    }

    /// Whether it has two inputs that differ.
    pub fn is_mixed(&self) -> bool {
        self.other.as_deref().is_some_and(|other| *other != self.input)
    }

    /// The same call with each input changed.
    pub fn with_each(&self, change: impl Fn(&Value) -> Value) -> Self {
        let other = self.other.as_deref().map(&change).map(Box::new);
        Self { input: change(&self.input), other, after: self.after.clone() }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        iter::once(&self.input).chain(self.other.as_deref())
    }
}

impl From<Value> for Case {
    fn from(input: Value) -> Self {
        Self { input, other: None, after: Box::default() }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.other {
            Some(other) => write!(f, "{} and {other}", self.input)?,
            None => self.input.fmt(f)?,
        }
        match &self.after[..] {
            [] => Ok(()),
            [only] => write!(f, ", after {only},"),
            [first, second] => write!(f, ", after {first} and then {second},"),
            many => write!(f, ", after {} other calls,", many.len()),
        }
    }
}
