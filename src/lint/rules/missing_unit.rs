//! A size that is too small to be meant.

use super::rule::Rule;
use crate::dialect::Resource;
use crate::finding::RuleText;
use crate::lint::field::{Amount, Platform, Problem};
use crate::lint::found::Found;
use crate::lint::places::{FACTS, Owner, Reads, Takes};
use crate::lint::read::Place;
use crate::quantity::{Numeral, Quantity};

pub(super) static RULE: Rule = Rule {
    name: "missing-unit",
    text: RuleText {
        summary: "A size seems to lack its unit",
        why: "It is too small to be meant as it is read.",
        help: "Add the suffix, or write the number in the unit of the field.",
    },
    check,
};

/// Nobody means a size this small in bytes.
const SMALLEST_MEANT_BYTES: i64 = 1_000_000;

fn check(found: &Found) -> Vec<Problem> {
    found.places.iter().filter_map(problem).collect()
}

fn problem(place: &Place) -> Option<Problem> {
    if place.resource != Resource::Memory
        || place.spec.reads == Reads::Divisor
        || place.oddity().is_some()
    {
        return None;
    }
    match place.field.platform {
        _ if place.spec.counts_bytes => {
            let suffixes = place.spec.dialect?.suffixes(Resource::Memory);
            in_bytes(place, [suffixes.get(1)?, suffixes.get(2)?])
        }
        Platform::Kubernetes => in_bytes(place, ["Mi", "Gi"]),
        Platform::Compose => in_bytes(place, ["m", "g"]),
        Platform::Program | Platform::Nomad | Platform::NomadApi => None,
        _ if is_of_container(place) => in_mebibytes(&place.amount()?),
        _ => None,
    }
}

fn in_bytes(place @ Place { field, spec, .. }: &Place, [mega, giga]: [&str; 2]) -> Option<Problem> {
    let value = place.value.filter(|_| lacks_unit(place))?;
    let number = value.to_plain_string();
    let message = format!("{} is only {number} bytes", field.shown());
    let help = format!("did you mean \"{number}{mega}\" or \"{number}{giga}\"?");
    // Of `0100` or `1_000` it is less sure that only a unit is missing.
    let is_plain = field.node.text() == Some(&number);
    let is_containers_limit = matches!(spec.of, Some(Owner::Container | Owner::Pod))
        && field.keys().take(2).eq(["memory", "limits"]);
    Some(match (is_containers_limit && is_plain) || value < spec.least.into() {
        true => field.unworkable(
            message,
            "a size with no suffix counts bytes, and nothing starts in so few.",
            help,
        ),
        false => {
            field.warning(message, "A size with no suffix is accepted, and counts bytes.", help)
        }
    })
}

pub(super) fn lacks_unit(Place { field, value, .. }: &Place) -> bool {
    value.is_some_and(|it| it > Quantity::ZERO && it < SMALLEST_MEANT_BYTES.into())
        && field.text().is_none_or(|text| Numeral::scan(text.trim()).suffix.is_empty())
}

fn in_mebibytes(Amount { field, value }: &Amount) -> Option<Problem> {
    let least = FACTS.ecs.least_advised_memory;
    (Quantity::ZERO..least.into()).contains(value).then(|| {
        field.warning(
            format!("{} is only {value} MiB", field.shown()),
            format!("The size is in MiB, and Docker needs {least} or more."),
            "for GB, multiply it by 1024",
        )
    })
}

/// The size of an ECS task is text, and has other rules.
fn is_of_container(place: &Place) -> bool {
    let name = place.field.name().to_lowercase();
    place.spec.takes != Takes::Text
        && place.spec.least == 0
        && matches!(&*name, "memory" | "memoryreservation")
}
