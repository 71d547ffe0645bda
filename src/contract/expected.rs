//! The right answers to an input.

use std::cmp::Ordering;

use num_bigint::Sign;

use super::{Contract, Number, Round};
use crate::corpus::Value;
use crate::dialect::{Dialect, Resource, Tier};
use crate::quantity::{Numeral, Scale};

impl Contract {
    /// The platform's value for an input, in the answer's unit, scaled and not yet rounded.
    pub(super) fn platform_value(&self, input: &Value) -> Option<Number> {
        let value = self.domain().read(input).value?;
        Some(self.scaled(value.into()))
    }

    /// The same for the number as it is written. It differs where the platform rounds to a
    /// nano-unit, caps or overflows, and a handler that does none of these is not wrong.
    pub(super) fn written_value(&self, input: &Value, tier: Tier) -> Option<Number> {
        let value = as_written(&input.text, self.dialect, self.resource());
        value.filter(|_| tier != Tier::Invalid).map(|value| self.scaled(value))
    }

    /// Every answer that the rounding and the clamps allow for an unrounded value.
    pub(super) fn allowed(&self, value: Number) -> Vec<Number> {
        let rounding = self.rounding();
        let answers = if rounding == Round::Exact {
            vec![value]
        } else {
            let around = value.neighbours(self.step.as_ref().unwrap_or(&1.into()));
            match (rounding, around.side) {
                (Round::Trunc, _) if value.sign() == Sign::Minus => vec![around.above],
                (Round::Floor | Round::Trunc, _) | (Round::Nearest, Ordering::Less) => {
                    vec![around.below]
                }
                (Round::Ceil, _) | (Round::Nearest, Ordering::Greater) => vec![around.above],
                (Round::Any, _) if self.step.is_none() => vec![around.below, around.above, value],
                _ => vec![around.below, around.above],
            }
        };
        let clamped = |answer: Number| match (&self.min, &self.max) {
            (Some(min), _) if answer < *min => min.clone(),
            (_, Some(max)) if answer > *max => max.clone(),
            _ => answer,
        };
        answers.into_iter().map(clamped).collect()
    }

    /// What a handler should have done with an input, in words.
    pub(crate) fn expectation(&self, input: &Value) -> String {
        let tier = self.domain().read(input).tier;
        let value = self.platform_value(input).or_else(|| self.written_value(input, tier));
        let Some(value) = value else { return "a refusal".to_owned() };
        let mut answers: Vec<_> =
            self.allowed(value).iter().take(2).map(Number::to_string).collect();
        answers.dedup();
        let mut words = answers.join(" or ");
        if let Some(dialect) = self.writes {
            words = format!("{words} {} in {dialect} spelling", self.unit_name());
        }
        if tier == Tier::Extreme { format!("a refusal or {words}") } else { words }
    }

    fn unit_name(&self) -> &'static str {
        match (self.unit().powers(), self.answer_dialect().counts_mebibytes(), self.measured()) {
            (Some(_), ..) => self.unit().name(),
            (None, _, Resource::Any) => "base units",
            (None, true, Resource::Memory) => "MiB",
            (None, true, _) => "cpu-units",
            (None, false, Resource::Memory) => "bytes",
            (None, false, _) => "cores",
        }
    }

    /// A value in a dialect's base unit, converted to the answer's unit.
    pub(super) fn in_answer_unit(&self, value: Number, dialect: Dialect) -> Number {
        let resource = self.measured();
        let base = (0, self.answer_dialect().base_power(resource));
        let (tens, twos) = self.unit().powers().unwrap_or(base);
        value.shifted(-tens, dialect.base_power(resource) - twos)
    }

    /// The resource as narrowly as the contract tells it.
    pub(super) fn measured(&self) -> Resource {
        match self.resource() {
            Resource::Any => self.unit().resource(),
            resource => resource,
        }
    }

    fn scaled(&self, value: Number) -> Number {
        let value = self.in_answer_unit(value, self.dialect);
        match &self.scale {
            Some(factor) => value.times(factor),
            None => value,
        }
    }
}

/// A number times its suffix, with no rounding and no limit.
pub(super) fn as_written(text: &str, dialect: Dialect, resource: Resource) -> Option<Number> {
    let numeral = Numeral::scan(text);
    let unit = dialect.unit(numeral.suffix, resource).filter(|_| numeral.has_digits())?;
    Some(match unit.scale() {
        Scale::Ten(power) => Number::from(&numeral).shifted(power, 0),
        Scale::Two(power) => Number::from(&numeral).shifted(0, power as i32),
    })
}
