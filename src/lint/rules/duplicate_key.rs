//! A key on the way to a quantity that is given twice, or overwritten by a later `<<`.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Field, Problem, Repeat};
use crate::lint::found::Found;

pub(super) static RULE: Rule = Rule {
    name: "duplicate-key",
    text: RuleText {
        summary: "A key is given twice",
        why: "Only one of the values is used.",
        help: "Keep the one that is meant.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let places = found.places.iter().map(|place| &place.field);
    let maps = found.maps.iter().map(|map| &map.field);
    let blocks = found.blocks.iter().map(|block| &block.field);
    places.chain(maps).chain(blocks).flat_map(Field::repeats).map(problem).collect()
}

fn problem(repeat: Repeat) -> Problem {
    match repeat {
        Repeat::Twice(key) => key.warning(
            format!("`{}` is given twice", key.name()),
            "Most readers keep only the last value, and strict ones refuse the file.",
            "remove one of them",
        ),
        Repeat::OverwrittenByMerge(key) => key.warning(
            format!("a later `<<` overwrites `{}`", key.name()),
            "kubectl uses the merged value, and this one is lost.",
            "move the `<<` line above this one",
        ),
    }
}
