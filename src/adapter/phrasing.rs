//! How a proposed `--expr` is written in a language.

use crate::source::Function;

#[derive(Clone, Copy, Debug)]
pub(super) struct Phrasing {
    /// What a call of a function starts with, up to its arguments.
    pub callee: fn(&Function) -> String,
    /// An argument for a parameter of which nothing is known.
    pub nothing: &'static str,
    /// Takes a member from what a call gives. The third is the name of that thing's type.
    pub member: fn(&str, &str, &str, &Function) -> String,
}

impl Phrasing {
    pub const PLAIN: Self = Self {
        callee: |function| function.name.clone(),
        nothing: "null",
        member: |call, member, _, _| format!("{call}.{member}"),
    };
}
