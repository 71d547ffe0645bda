//! Patterns for searching many files quickly.

use regex::bytes::{Regex, RegexBuilder};

/// Compiles one of the crate's own patterns, which are ASCII.
pub(crate) fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).build().expect("a valid pattern")
}
