//! An amount below zero.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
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
    // Some fields take -1 for "no limit". One that starts above zero is `out-of-range`'s to judge.
    (spec.least <= 0 && (*value)? < Quantity::from(spec.least)).then(|| {
        let problem =
            field.error(format!("{} is negative", field.shown()), "remove the minus sign");
        problem.tolerated(spec.unchecked.then(|| field.platform.lenience()))
    })
}
