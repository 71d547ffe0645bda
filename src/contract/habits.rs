//! What the judge must know of a handler's language. Each adapter states its own.

use super::Exception;
use crate::corpus::{Takes, Value};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Habits {
    /// What a handler is given unless its contract says otherwise.
    pub takes: Takes,
    /// Whether every answer is text, so that a type can only be what the text looks like.
    pub answers_in_text: bool,
    /// Whether a function says yes or no by its exit status, as in a shell.
    pub decides_by_status: bool,
    /// The only exception that is a refusal, where the language has one for the purpose.
    pub refusal_class: Option<&'static str>,
    /// Recognises the exceptions that nobody raises on purpose to refuse this input.
    pub mishap: fn(&Exception, &Value) -> Option<Mishap>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mishap {
    Crash,
    OutOfMemory,
}

impl Habits {
    /// A typed language in which a panic is the only crash, as in Rust and Go.
    pub const PLAIN: Self = Self {
        takes: Takes::String,
        answers_in_text: false,
        decides_by_status: false,
        refusal_class: None,
        mishap: |_, _| None,
    };
}

impl Default for Habits {
    fn default() -> Self {
        Self::PLAIN
    }
}
