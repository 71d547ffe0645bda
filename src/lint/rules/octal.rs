//! An unquoted `0100`, which is 64.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::read::{Flaw, Place};

pub(super) static RULE: Rule = Rule {
    name: "octal",
    text: RuleText {
        summary: "A number is read as octal",
        why: "YAML takes an unquoted number with a leading zero for octal.",
        help: "Remove the leading zeros.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.flaws().filter_map(|(place, flaw)| problem(place, flaw)).collect()
}

fn problem(Place { field, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    let Flaw::Octal { read, meant } = flaw else { return None };
    Some(field.warning(
        format!("{} is {read}, not {meant}", field.shown()),
        "YAML reads an unquoted number with a leading zero as octal.",
        format!("write {meant} or {read}"),
    ))
}
