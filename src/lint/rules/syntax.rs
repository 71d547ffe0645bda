//! A manifest that is not YAML or JSON.

use super::rule::Rule;
use crate::document::Unreadable;
use crate::finding::RuleText;
use crate::lines::line_at;
use crate::lint::field::Problem;
use crate::lint::found::{Broken, Found};

pub(super) static RULE: Rule = Rule {
    name: "syntax",
    text: RuleText {
        summary: "A document does not parse",
        why: "The platform cannot read it, and the rest of it was not checked.",
        help: "Repair the YAML or JSON at this place or just before it.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let Some(Broken { text, cause: Unreadable::Syntax { at, words }, severity }) = &found.broken
    else {
        return Vec::new();
    };
    let at = text.floor_char_boundary(*at);
    let why = "The rest of this document was not checked.";
    vec![Problem::at(at..at, *severity, [words, why, help(text, at)])]
}

fn help(text: &str, at: usize) -> &'static str {
    let nearby =
        &text[text.floor_char_boundary(at.saturating_sub(200))..text.ceil_char_boundary(at + 40)];
    match text[at..].chars().next() {
        Some('\u{feff}') => {
            "remove the byte order mark, which joining files has left inside this one"
        }
        Some('\0') => "save the file as UTF-8, or as UTF-16 with a byte order mark",
        _ if text[line_at(text, at)].starts_with('\t') => "indent YAML with spaces, not tabs",
        _ if nearby.contains('\u{a0}') => {
            "replace the no-break spaces near here with ordinary ones"
        }
        _ if nearby.lines().any(|line| line.trim_start().starts_with("//")) => {
            "remove the `//` comment, which JSON and YAML do not have"
        }
        _ => "repair the file here; the cause may be on an earlier line",
    }
}
