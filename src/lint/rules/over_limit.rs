//! A document that would take too much time or memory to check.

use super::rule::Rule;
use crate::document::Unreadable;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::{Broken, Found};

pub(super) static RULE: Rule = Rule {
    name: "over-limit",
    text: RuleText {
        summary: "A file is too large or too deep to check",
        why: "It is past a limit on size, nesting or aliases.",
        help: "Split or simplify the file, or ignore it.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let Some(Broken { cause: Unreadable::Limit { at, words }, severity, .. }) = &found.broken
    else {
        return Vec::new();
    };
    let why = "The rest of this document was not checked.";
    let help = "split or simplify the file, or leave it out with --exclude";
    vec![Problem::at(*at..*at, *severity, [words, why, help])]
}
