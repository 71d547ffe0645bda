//! A bare `Gi`.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::read::{Flaw, Place};

pub(super) static RULE: Rule = Rule {
    name: "no-digits",
    text: RuleText {
        summary: "A quantity has no digits",
        why: "Kubernetes reads it as zero.",
        help: "Put the number before the suffix.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.flaws().filter_map(|(place, flaw)| problem(place, flaw)).collect()
}

fn problem(Place { field, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    matches!(flaw, Flaw::NoDigits).then(|| {
        field.warning(
            format!("{} has no digits", field.shown()),
            "Kubernetes reads it as 0.",
            "write the number; a template may have left it out",
        )
    })
}
