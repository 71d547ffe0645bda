//! A value that is rounded, capped or dropped without a word.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::read::{Flaw, Oddity, Place};

pub(super) static RULE: Rule = Rule {
    name: "value-changed",
    text: RuleText {
        summary: "The platform changes this value",
        why: "It is rounded, capped or dropped when it is read.",
        help: "Write a value that the platform keeps as it is.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.flaws().filter_map(|(place, flaw)| problem(place, flaw)).collect()
}

fn problem(Place { field, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    let shown = field.shown();
    Some(match flaw {
        Flaw::Imprecise(float) => field.warning(
            format!("{shown} becomes {float:?}"),
            "An unquoted number passes through a 64-bit float.",
            "put it in quotes",
        ),
        Flaw::Dropped => field.warning(
            format!("{shown} is dropped"),
            "Compose ignores an unquoted number here unless it is a 64-bit integer.",
            "write a size with a suffix, such as 512m",
        ),
        Flaw::Odd(Oddity::Capped) => field.warning(
            format!("{shown} is capped"),
            "Kubernetes stores 2^63-1 in its place.",
            "write a size below 8Ei",
        ),
        Flaw::Odd(Oddity::Rounded { stored }) => field.warning(
            format!("{shown} becomes {stored}"),
            "Kubernetes rounds it up to a thousandth before it validates anything.",
            format!("write \"{stored}\""),
        ),
        _ => return None,
    })
}
