//! The right answers to an input.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::Sign;

use super::{GoesTo, Number, Round, Settled};
use crate::corpus::{Case, Value};
use crate::dialect::{Base, Grammar, Resource, Tier};
use crate::quantity::Numeral;

/// What a handler should have done with an input.
pub(super) enum Expectation {
    Refusal,
    Value {
        /// The one or two answers that a message names.
        answers: Vec<Number>,
        /// The unit, if the answer is itself a quantity, and any dialect that it must be in.
        spelling: Option<(&'static str, Option<Grammar>)>,
        /// The share by which the value may be off.
        within: Option<Number>,
        may_refuse: bool,
    },
}

impl Expectation {
    pub fn of(contract: &Settled, case: &Case) -> Self {
        let tier = contract.tier_of(case);
        let Some(value) = right_value(contract, case) else { return Self::Refusal };
        let mut answers = allowed(contract, value);
        answers.truncate(2);
        let is_spelt = |dialect: &Grammar| {
            !dialect.facts().is_handlers_own && contract.goes_to != GoesTo::Screen
        };
        let spelling = contract.writes.map(|it| (unit_name(contract), Some(it).filter(is_spelt)));
        let within = contract.within.clone();
        Self::Value { answers, spelling, within, may_refuse: tier == Tier::Extreme }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Value { answers, spelling, within, may_refuse } = self else {
            return f.write_str("a refusal");
        };
        if *may_refuse {
            f.write_str("a refusal or ")?;
        }
        let mut answers: Vec<_> = answers.iter().map(Number::to_string).collect();
        answers.dedup();
        f.write_str(&answers.join(" or "))?;
        match spelling {
            Some((unit, None)) => write!(f, " {unit}")?,
            Some((unit, Some(dialect))) => write!(f, " {unit} in {dialect} spelling")?,
            None => {}
        }
        match within {
            Some(share) => write!(f, ", within {}%", share.clone().shifted(2, 0)),
            None => Ok(()),
        }
    }
}

/// The amount of a case, which for a pair is the sum: the platform's, or else as it is written.
pub(super) fn right_value(contract: &Settled, case: &Case) -> Option<Number> {
    let written = |input: &Value| written_value(contract, input, contract.tier(input));
    total(case, |input| platform_value(contract, input)).or_else(|| total(case, written))
}

/// `None` if an input has no value.
pub(super) fn total(case: &Case, value: impl Fn(&Value) -> Option<Number>) -> Option<Number> {
    let first = value(&case.input)?;
    match case.other.as_deref() {
        Some(other) => Some(first.plus(&value(other)?)),
        None => Some(first),
    }
}

/// What a pair comes to if each input is rounded before they are added.
pub(super) fn sums_of_rounded(contract: &Settled, case: &Case) -> Vec<Number> {
    let values = case.values().filter_map(|input| platform_value(contract, input));
    let [first, second] = &values.map(|it| rounded(contract, it)).collect::<Vec<_>>()[..] else {
        return Vec::new();
    };
    first.iter().flat_map(|first| second.iter().map(|second| first.plus(second))).collect()
}

/// The platform's value for an input, in the answer's unit, scaled and not yet rounded.
pub(super) fn platform_value(contract: &Settled, input: &Value) -> Option<Number> {
    let value = contract.domain().read(input).value?;
    Some(scaled(contract, value.into()))
}

/// The same for the number as it is written. It differs where the platform rounds to a
/// nano-unit, caps or overflows, and a handler that does none of these is not wrong.
pub(super) fn written_value(contract: &Settled, input: &Value, tier: Tier) -> Option<Number> {
    if tier == Tier::Invalid {
        return None;
    }
    let value = as_written(&input.text, contract.dialect, contract.resource)?;
    Some(scaled(contract, value))
}

/// Every answer that the rounding and the clamps allow for an unrounded value.
pub(super) fn allowed(contract: &Settled, value: Number) -> Vec<Number> {
    let clamped = |answer: Number| match (&contract.min, &contract.max) {
        (Some(min), _) if answer < *min => min.clone(),
        (_, Some(max)) if answer > *max => max.clone(),
        _ => answer,
    };
    rounded(contract, value).into_iter().map(clamped).collect()
}

/// The least and the greatest of them, for a value that may first be off by the contract's share.
pub(super) fn allowed_range(contract: &Settled, value: &Number) -> [Number; 2] {
    let share = contract.within.clone().unwrap_or(0.into());
    let ends = [share.negated(), share].map(|share| value.times(&share.plus(&1.into())));
    let mut answers: Vec<Number> =
        ends.into_iter().flat_map(|end| allowed(contract, end)).collect();
    answers.sort();
    [answers[0].clone(), answers[answers.len() - 1].clone()]
}

fn rounded(contract: &Settled, value: Number) -> Vec<Number> {
    if matches!(contract.round, Round::Exact | Round::Shown) {
        return vec![value];
    }
    let around = value.neighbours(contract.step.as_ref().unwrap_or(&1.into()));
    match (contract.round, around.side) {
        (Round::Trunc, _) if value.sign() == Sign::Minus => vec![around.above],
        (Round::Floor | Round::Trunc, _) | (Round::Nearest, Ordering::Less) => vec![around.below],
        (Round::Ceil, _) | (Round::Nearest, Ordering::Greater) => vec![around.above],
        (Round::Any, _) if contract.step.is_none() => vec![around.below, around.above, value],
        _ => vec![around.below, around.above],
    }
}

pub(super) fn scaled(contract: &Settled, value: Number) -> Number {
    let value = contract.in_answer_unit(value, contract.dialect);
    match &contract.scale {
        Some(factor) => value.times(factor),
        None => value,
    }
}

fn unit_name(contract: &Settled) -> &'static str {
    if contract.unit.powers().is_some() {
        return contract.unit.name();
    }
    match (contract.answer_dialect().facts().base, contract.measured()) {
        (_, Resource::Any) => "base units",
        (Base::CpuUnitsAndMebibytes, Resource::Memory) => "MiB",
        (Base::CpuUnitsAndMebibytes, _) => "cpu-units",
        (Base::CoresAndBytes, Resource::Memory) => "bytes",
        (Base::CoresAndBytes, _) => "cores",
    }
}

/// A number times its suffix, with no rounding and no limit.
pub(super) fn as_written(text: &str, dialect: Grammar, resource: Resource) -> Option<Number> {
    let numeral = Numeral::scan(text);
    let worth = dialect.worth(numeral.suffix, resource).filter(|_| numeral.has_digits())?;
    Some(Number::from(&numeral).times(&Number::from_nanos(worth)))
}
