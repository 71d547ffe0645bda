//! `memory: 512m` and `cpu: 100Mi`.

use super::rule::Rule;
use crate::dialect::{Resource, hint};
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::read::{Oddity, Place};

pub(super) static RULE: Rule = Rule {
    name: "wrong-unit",
    text: RuleText {
        summary: "A suffix does not suit its resource",
        why: "The value is valid, and far from what was probably meant.",
        help: "Use `Mi` or `Gi` for memory, and `m` or no suffix for CPU.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.places.iter().filter_map(problem).collect()
}

fn problem(place: &Place) -> Option<Problem> {
    let Oddity::WrongUnit = place.oddity()? else { return None };
    let (field, shown, plain) = (&place.field, place.field.shown(), place.value?.to_plain_string());
    let question = hint::for_wrong_unit(field.text()?.trim(), place.resource).question();
    Some(match place.resource {
        Resource::Cpu => field.warning(
            format!("{shown} is {plain} cores"),
            "Kubernetes accepts it, and no node is that large.",
            question.unwrap_or("write cores, such as 2, or millicores, such as 500m".into()),
        ),
        _ => field.warning(
            format!("{shown} is {plain} bytes"),
            "Kubernetes accepts it: m means thousandths, not megabytes.",
            question?,
        ),
    })
}
