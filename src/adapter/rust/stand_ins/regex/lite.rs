//! Stands in for regex-lite.

mod api;
mod classes;
mod machine;
mod syntax;

pub use api::{Captures, Error, Match, Regex, RegexBuilder, escape};

const PACKAGE: &str = "regex-lite";
/// Whether `\d`, `\s`, `\w` and letter case go beyond ASCII.
const KNOWS_UNICODE: bool = false;
