//! The text that is written around a value, as `-Xmx` and `m` are in `-Xmx512m`.

use std::sync::LazyLock;

use regex_lite::Regex;

/// What comes before and after the value at some place of a template. A place that it lacks has nothing.
pub(super) fn around(template: &str, place: usize) -> (&str, &str) {
    static HOLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{[^{}]*\}|%[-+ #0-9.]*[a-zA-Z]").expect("a valid pattern"));
    let hole = HOLE.find_iter(template).nth(place);
    hole.map_or(("", ""), |hole| (&template[..hole.start()], &template[hole.end()..]))
}

/// The name that a text ends with if that stands for what follows: `--mem=`, `-Xmx` or `memory: `.
/// The rest of the text comes first.
pub(super) fn key_at_end(before: &str) -> Option<(&str, &str)> {
    let named = before.trim_end_matches([' ', '"', '\'']);
    let is_assigned = named.ends_with(['=', ':']);
    let named = named.trim_end_matches(['=', ':']);
    let start = named.rfind([' ', '\t', '\n', '"', '\'', ',', '=']).map_or(0, |at| at + 1);
    let (rest, key) = named.split_at(start);
    (!key.is_empty() && (is_assigned || key.starts_with('-'))).then_some((rest, key))
}

pub(super) fn suffix_at_start(after: &str) -> &str {
    &after[..after.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(after.len())]
}
