//! An amount that its field does not allow, or that its reader has no room for.

use super::missing_unit::lacks_unit;
use super::rule::Rule;
use crate::dialect::Resource;
use crate::finding::RuleText;
use crate::lint::field::{Field, Platform, Problem};
use crate::lint::found::{Found, LimitRange, Task};
use crate::lint::places::{FACTS, Reads};
use crate::lint::read::{Flaw, Place};
use crate::quantity::Quantity;

pub(super) static RULE: Rule = Rule {
    name: "out-of-range",
    text: RuleText {
        summary: "An amount is out of range",
        why: "The platform allows only certain values in this field.",
        help: "Write a value in the range that the message names.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let overflows = found.flaws().filter(|(_, flaw)| matches!(flaw, Flaw::Overflow));
    let mut problems: Vec<_> = overflows.map(|(place, _)| overflow(&place.field)).collect();
    problems.extend(found.places.iter().filter_map(outside_range));
    problems.extend(found.places.iter().filter_map(above_usual));
    problems.extend(found.places.iter().filter_map(not_a_divisor));
    problems.extend(found.limit_ranges.iter().flat_map(ratios_below_one));
    problems.extend(found.tasks.iter().filter_map(task_cpu));
    problems
}

fn overflow(field: &Field) -> Problem {
    let shown = field.shown();
    match field.platform {
        Platform::Kubernetes => field.warning(
            format!("{shown} is far too large"),
            "Kubernetes may accept it, and then overflows or stalls on it.",
            "write a size that a machine can have",
        ),
        Platform::Compose => field.warning(
            format!("{shown} is out of range"),
            "Compose accepts it, and it overflows to a meaningless number.",
            "write an amount that a machine can have",
        ),
        _ => field.warning(
            format!("{shown} is too large for `{}`", field.name()),
            "The API's integers have 32 bits, and its clients do not check that.",
            "check the unit: sizes here are in MiB, not bytes",
        ),
    }
}

/// A program's size has no key to name, and its own spelling.
fn too_small_for_program(place @ Place { field, spec, resource, .. }: &Place) -> Option<Problem> {
    let (value, dialect) = (place.value?, spec.dialect?);
    let least = spec.least.max(spec.above_zero.into());
    let is_unset = spec.zero_is_unset && value == Quantity::ZERO;
    let is_missing_units = spec.counts_bytes && lacks_unit(place);
    (value < least.into() && !is_unset && !is_missing_units).then(|| {
        let help = match dialect.print(spec.least.into(), *resource).filter(|_| spec.least > 0) {
            Some(least) => format!("write a size well above {least}"),
            None => "write a size above zero".to_owned(),
        };
        let why = format!("the {} does not start with it.", dialect.facts().platform);
        field.unworkable(format!("{} is too small", field.shown()), why, help)
    })
}

fn above_usual(Place { field, spec, value, .. }: &Place) -> Option<Problem> {
    let (value, usual) = ((*value)?, spec.usually.as_ref()?);
    let object = field.holders().take(spec.path.step_count()).last()?;
    let is_raised = object.entries().any(|it| field.platform.spells(&usual.unless, it.name()));
    let is_in_range = spec.most.is_none_or(|most| value <= most.into());
    (value > usual.most.into() && is_in_range && !is_raised).then(|| {
        field.warning(
            format!("`{}` is above {}", field.name(), usual.most),
            format!("That is refused unless `{}` is set, here or elsewhere.", usual.unless),
            format!("write {} or less", usual.most),
        )
    })
}

fn outside_range(place @ Place { field, spec, value, .. }: &Place) -> Option<Problem> {
    if spec.dialect.is_some() {
        return too_small_for_program(place);
    }
    let (value, least) = ((*value)?, spec.least);
    if spec.above_zero && value == Quantity::ZERO {
        let message = format!("`{}` must be above zero", field.name());
        return Some(field.error(message, "give it a value above zero"));
    }
    let nearest = match spec.most {
        Some(most) if value > most.into() => most,
        _ if !matches!(least, -1..=0) && value < least.into() => least,
        _ => return None,
    };
    let allowed = match spec.most {
        Some(most) => format!("from {least} to {most}"),
        None => format!("{least} or more"),
    };
    let message = format!("`{}` must be {allowed}, not {}", field.name(), value.to_plain_string());
    let problem = field.error(message, format!("write {nearest}"));
    Some(problem.tolerated(spec.unchecked.then(|| field.platform.lenience())))
}

fn not_a_divisor(Place { field, spec, resource, value, .. }: &Place) -> Option<Problem> {
    let allowed = match (spec.reads, resource) {
        (Reads::Divisor, Resource::Cpu) => &FACTS.kubernetes.cpu_divisors,
        (Reads::Divisor, Resource::Memory) => &FACTS.kubernetes.memory_divisors,
        _ => return None,
    };
    let value = (*value)?;
    (value != Quantity::ZERO && !allowed.contains(&value.to_string())).then(|| {
        let message = format!("{} is not a divisor for {resource}", field.shown());
        field.error(message, format!("write one of {}", allowed.join(", ")))
    })
}

fn ratios_below_one(range: &LimitRange) -> Vec<Problem> {
    let ratios = range.list("maxLimitRequestRatio");
    let low = ratios.known().filter(|(_, ratio)| ratio.value < 1.into()).map(|(_, it)| &it.field);
    low.map(|it| it.error(format!("a ratio of {} is below 1", it.shown()), "write 1 or more"))
        .collect()
}

/// On Fargate, `fargate-size` says more.
fn task_cpu(task: &Task) -> Option<Problem> {
    let cpu = task.cpu.known().filter(|_| task.fargate.is_none())?;
    let [least, most] = FACTS.ecs.task_cpu_range;
    (!(Quantity::from(least)..=most.into()).contains(&cpu.value)).then(|| {
        cpu.field.error(
            format!(
                "a task has from {least} to {most} CPU units, not {}",
                cpu.value.to_plain_string()
            ),
            "write CPU units, of which 1024 make a vCPU, or add ` vCPU`",
        )
    })
}
