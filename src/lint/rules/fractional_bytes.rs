//! `1.1Gi`, which is stored as `1181116006400m`.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::read::{Oddity, Place};
use crate::quantity::{Quantity, Rounding, Unit};

pub(super) static RULE: Rule = Rule {
    name: "fractional-bytes",
    text: RuleText {
        summary: "A size is not a whole number of bytes",
        why: "Kubernetes stores it in thousandths of a byte.",
        help: "Write a whole number of a smaller unit.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.places.iter().filter_map(problem).collect()
}

fn problem(place: &Place) -> Option<Problem> {
    let Oddity::FractionalBytes { stored } = place.oddity()? else { return None };
    let value = place.value?;
    let unit = if value > (16 << 20).into() { Unit::Mebi } else { Unit::One };
    let whole =
        value.to_i64(unit, Rounding::Ceil).ok().and_then(|count| Quantity::new(count, unit));
    Some(place.field.warning(
        format!("{} is not a whole number of bytes", place.field.shown()),
        format!("Kubernetes stores it as {stored}, which many tools misread."),
        format!("write a whole size, such as \"{}\"", whole.unwrap_or(*stored)),
    ))
}
