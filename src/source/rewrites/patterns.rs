//! Widens the regular expressions that take a quantity apart.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::extent::Extent;
use super::rewrite::{Forms, Rewrite, Worths};
use crate::edit::Edit;
use crate::source::table::Role;
use crate::source::tree::Node;

/// The first run of digits of a pattern, with any fraction that follows it.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let digit = r"(?:\\{1,2}d|\[[.,+\\-]*(?:0-9|\\d)[.,+\\eE-]*\])";
    let (digits, point) = (format!(r"{digit}(?:[+*]|\{{\d*,\d*\}})"), r"(?:\\{1,2}\.|\[\.\])");
    compiled(&format!(r"{digits}(?:\((?:\?:)?{point}{digits}\)\?|{point}\?{digits})?"))
});

/// The letters that a suffix may have.
static CLASS: LazyLock<Regex> = LazyLock::new(|| compiled(r"\[([A-Za-z]*[MGmnu][A-Za-z]*)\]"));

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// Each text that has a run of digits, with the bytes of that in it.
fn patterns_in(extent: &Extent) -> impl Iterator<Item = (Node<'_>, regex_lite::Match<'_>)> {
    let texts = extent.nodes().filter(|node| node.role() == Role::Text);
    texts.filter_map(|node| Some((node, NUMBER.find(node.text())?)))
}

impl Extent {
    /// These go with a rewrite of another file, which reads what the patterns of this one find.
    pub fn with_wider_patterns(&self, forms: Forms) -> Option<Rewrite> {
        self.rewrite(widened(self, forms))
    }

    pub fn with_suffix_in_patterns(&self, suffix: &str, worths: &Worths) -> Option<Rewrite> {
        self.rewrite(with_suffix(self, suffix, worths))
    }
}

pub(super) fn widened(extent: &Extent, forms: Forms) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (node, number) in patterns_in(extent) {
        let is_raw =
            node.text().starts_with(['/', '`', 'r', 'R']) || number.as_str().starts_with(r"\d");
        let backslash = if is_raw { r"\" } else { r"\\" };
        let digit = if number.as_str().contains("0-9") {
            "[0-9]".to_owned()
        } else {
            format!("{backslash}d")
        };
        let mut added = String::new();
        if forms.fraction && !number.as_str().contains('.') {
            added += &format!("(?:{backslash}.{digit}+)?");
        }
        // With more digits, an input could ask for a number that fills the memory.
        if forms.exponent && !node.text().contains("eE") && !node.text().contains("Ee][") {
            added += &format!("(?:[eE]{digit}{{1,2}})?");
        }
        edits.extend(
            (!added.is_empty()).then(|| Edit::insertion(node.start() + number.end(), added)),
        );
    }
    edits
}

pub(super) fn with_suffix(extent: &Extent, suffix: &str, worths: &Worths) -> Vec<Edit> {
    let edit = |(node, number): (Node, regex_lite::Match)| {
        let rest = &node.text()[number.end()..];
        let (at, text) = match CLASS.is_match(rest) {
            true => in_class(rest, suffix)?,
            false => among_choices(rest, suffix, worths)?,
        };
        Some(Edit::insertion(node.start() + number.end() + at, text))
    };
    patterns_in(extent).filter_map(edit).collect()
}

/// As in `(Ki|Mi|G)`. The first that fits wins, so a longer one goes before a shorter.
fn among_choices(pattern: &str, suffix: &str, worths: &Worths) -> Option<(usize, String)> {
    static CHOICES: LazyLock<Regex> = LazyLock::new(|| compiled(r"[(:>]([A-Za-z|]+)\)"));
    let choices = CHOICES.captures(pattern)?.get(1)?;
    let (mut at, mut anchor) = (choices.start(), None);
    for choice in choices.as_str().split('|') {
        at += choice.len() + 1;
        if choice == suffix {
            return None;
        } else if worths.of_literal(choice).is_some() && choice.len() >= suffix.len() {
            anchor = Some(at - 1);
        }
    }
    Some(match anchor {
        Some(at) => (at, format!("|{suffix}")),
        None => (choices.start(), format!("{suffix}|")),
    })
}

/// As in `[KMG]i?`. In `[KMG]i|[kMG]` the last class is that of the letters which stand alone.
fn in_class(pattern: &str, suffix: &str) -> Option<(usize, String)> {
    let mut classes = CLASS.captures_iter(pattern);
    let class = if suffix.len() > 1 { classes.next() } else { classes.last() };
    let (letters, letter) = (class?.get(1)?, suffix.get(..1)?);
    let at = letters.as_str().find(&letter.to_uppercase()).unwrap_or(letters.len());
    (!letters.as_str().contains(letter)).then(|| (letters.start() + at, letter.to_owned()))
}
