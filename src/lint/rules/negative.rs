//! An amount below zero.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Platform, Problem};
use crate::lint::found::Found;
use crate::lint::places::Reads;
use crate::lint::read::Place;
use crate::quantity::Quantity;

pub(super) static RULE: Rule = Rule {
    name: "negative",
    text: RuleText {
        summary: "An amount is negative",
        why: "No resource can be granted in a negative amount.",
        help: "Write an amount of zero or more.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.places.iter().filter_map(problem).collect()
}

fn problem(Place { field, spec, value, .. }: &Place) -> Option<Problem> {
    // Some fields take -1 for "no limit". Any other least value is `out-of-range`'s to judge.
    let is_of_sign = matches!(spec.least, -1..=0);
    (is_of_sign && (*value)? < Quantity::from(spec.least)).then(|| {
        let problem =
            field.error(format!("{} is negative", field.shown()), "remove the minus sign");
        // Compose's schema has a range only for what is written as a number.
        let is_unchecked = spec.unchecked
            || (field.platform == Platform::Compose
                && spec.reads == Reads::Memory
                && field.text().is_some());
        problem.tolerated(is_unchecked.then(|| field.platform.lenience()))
    })
}
