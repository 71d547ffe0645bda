//! Stands in for regex.

mod api;
mod classes;
mod machine;
mod syntax;

pub use api::{Captures, Error, Match, Regex, RegexBuilder, escape};

const PACKAGE: &str = "regex";
/// Whether `\d`, `\s`, `\w` and letter case go beyond ASCII.
const KNOWS_UNICODE: bool = true;
