//! Half a GPU, part of a huge page, and a fraction in an integer.

use super::rule::Rule;
use crate::dialect::Resource;
use crate::finding::RuleText;
use crate::lint::field::{Field, Platform, Problem};
use crate::lint::found::Found;
use crate::lint::places::{FACTS, Owner, is_extended};
use crate::lint::read::{Flaw, Place, stored};
use crate::quantity::{Quantity, Rounding, Unit};

pub(super) static RULE: Rule = Rule {
    name: "not-whole",
    text: RuleText {
        summary: "An amount is not whole",
        why: "This resource comes only in whole units or pages.",
        help: "Round it to a whole number of them.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let fractions = found.flaws().filter(|(_, flaw)| matches!(flaw, Flaw::Fraction));
    let fractions = fractions.map(|(place, _)| fraction(place));
    fractions.chain(found.places.iter().filter_map(of_resource)).collect()
}

fn fraction(Place { field, resource, .. }: &Place) -> Problem {
    let why = match field.platform {
        Platform::Compose => "Compose cuts the fraction off.",
        Platform::Ansible => "The module cuts the fraction off.",
        _ => "What CloudFormation does with the fraction is not documented.",
    };
    let help = match resource {
        Resource::Cpu => "write CPU units, of which 1024 make a vCPU",
        _ => "write a whole number",
    };
    field.warning(
        format!("`{}` must be an integer, not {}", field.name(), field.shown()),
        why,
        help,
    )
}

fn of_resource(Place { field, spec, .. }: &Place) -> Option<Problem> {
    let name = field.name();
    let is_counted = match (spec.of?, name.strip_prefix("hugepages-")) {
        (Owner::Container, Some(page)) => return of_pages(field, page),
        (Owner::Container, _) => is_extended(name),
        (Owner::Quota, _) => {
            is_extended(name) || FACTS.kubernetes.quota_counts.iter().any(|it| it == name)
        }
        _ => false,
    };
    (is_counted && stored(field)?.value.whole().is_none()).then(|| {
        let message = format!("`{name}` is counted in whole units, not {}", field.shown());
        field.error(message, "write a whole number")
    })
}

fn of_pages(field: &Field, page: &str) -> Option<Problem> {
    let size = page.parse::<Quantity>().ok().and_then(Quantity::whole).filter(|size| *size > 0);
    let bytes = stored(field)?.value.to_i128(Unit::One, Rounding::Ceil).ok()?;
    size.is_none_or(|size| bytes % size != 0).then(|| {
        let message = format!("{} is not a whole number of {page} pages", field.shown());
        field.error(message, format!("write a multiple of {page}"))
    })
}
