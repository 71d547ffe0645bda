//! How a call is written in a language.

use serde_json::{Map, Value as Json};

use crate::source::Function;

#[derive(Clone, Copy, Debug)]
pub(super) struct Phrasing {
    /// What a call of a function starts with, up to its arguments.
    pub callee: fn(&Function) -> String,
    /// The same on an instance that was never constructed, where the language allows one.
    pub bare_callee: Option<fn(&str, &str) -> String>,
    /// An `--arg` for a parameter of a declared type, if the language can spell it.
    pub literal: fn(&Json, &str) -> Option<String>,
    /// The last arguments, for all the `--kwarg` values.
    pub named: fn(&Map<String, Json>) -> String,
    /// An argument for a parameter of which nothing is known.
    pub nothing: &'static str,
    /// Takes a member from what a call gives. The third is the name of that thing's type.
    pub member: fn(&str, &str, &str, &Function) -> String,
    /// Joins two members of what a call gives, a number and its unit, into one text.
    pub joined: Option<fn(&str, [&str; 2]) -> String>,
}

impl Phrasing {
    pub const PLAIN: Self = Self {
        callee: |function| function.name.clone(),
        bare_callee: None,
        joined: None,
        literal: |value, _| Some(value.to_string()),
        named: |values| Json::from(values.clone()).to_string(),
        nothing: "null",
        member: |call, member, _, _| format!("{call}.{member}"),
    };
}
