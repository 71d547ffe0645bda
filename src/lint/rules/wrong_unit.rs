//! `memory: 512m` and `cpu: 100Mi`.

use super::rule::Rule;
use crate::dialect::{Resource, hint};
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::places::Reads;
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
    let (unit, why, help) = match place.resource {
        Resource::Cpu => (
            "cores",
            "Kubernetes accepts it, and no node is that large.",
            question.unwrap_or("write cores, such as 2, or millicores, such as 500m".into()),
        ),
        _ => ("bytes", "Kubernetes accepts it: m means thousandths, not megabytes.", question?),
    };
    let message = format!("{shown} is {plain} {unit}");
    Some(match is_certain(place) {
        true => field.unworkable(message, why, help),
        false => field.warning(message, why, help),
    })
}

/// A vast quota and a tiny minimum do no harm, and a definition says only that its field is some quantity.
fn is_certain(Place { field, spec, resource, .. }: &Place) -> bool {
    let keys = Vec::from_iter(field.keys().take(3));
    let is_given_to_pods = match keys[..] {
        [_, "limits", "spec"] => false,
        [_, list, ..] => {
            ["limits", "requests", "default", "defaultRequest", "min", "minAllowed"].contains(&list)
        }
        _ => false,
    };
    match spec.reads {
        Reads::Cpu | Reads::Memory => !spec.unchecked || is_given_to_pods,
        _ if *resource == Resource::Memory => !matches!(keys[..], [_, "min" | "minAllowed", ..]),
        _ => is_given_to_pods,
    }
}
