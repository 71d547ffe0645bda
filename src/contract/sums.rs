//! An answer beside the right value, for telling how far off it is and in what way.
//! Floats will do, since whether it is wrong at all has been decided exactly.

use super::answer::Meaning;
use super::expected::{platform_value, right_value, total};
use super::{Number, Outcome, Round, Settled};
use crate::corpus::Case;
use crate::quantity::Numeral;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sums {
    /// The input's number, without its suffix.
    pub number: f64,
    pub right: f64,
    pub got: f64,
    /// What the contract's rounding may have moved an answer by.
    pub slack: f64,
}

impl Sums {
    /// `None` unless both the input and the answer have a value.
    pub fn of(contract: &Settled, case: &Case, outcome: &Outcome) -> Option<Self> {
        let answer = outcome.value().filter(|_| contract.does.gives_amount())?;
        let figure = Meaning::of(contract, answer).figure()?;
        let slack = match (figure.shown_digit, &contract.step) {
            (Some(digit), _) => digit.to_f64(),
            _ if contract.round == Round::Exact => 0.0,
            (_, step) => step.as_ref().map_or(1.0, Number::to_f64),
        };
        Some(Self {
            number: Number::from(&Numeral::scan(&case.input.text)).to_f64(),
            right: total(case, |input| platform_value(contract, input))?.to_f64(),
            got: figure.number.to_f64(),
            slack,
        })
    }

    /// Whether the answer is this value, give or take its rounding.
    pub fn is_about(self, value: f64) -> bool {
        let error = (self.got - value).abs();
        error < self.slack || error <= value.abs() * 1e-9
    }

    /// How many times the right value the answer is, unless either is zero.
    pub fn ratio(self) -> Option<f64> {
        Some(self.got / self.right).filter(|ratio| ratio.is_normal())
    }
}

/// Whether both outcomes are numbers, and the second is further from the input's value.
pub(crate) fn has_moved_away(contract: &Settled, case: &Case, outcomes: [&Outcome; 2]) -> bool {
    let number = |outcome: &Outcome| Some(Meaning::of(contract, outcome.value()?).figure()?.number);
    let right = right_value(contract, case).filter(|_| contract.does.gives_amount());
    let Some(right) = right else { return false };
    let [before, after] = outcomes.map(number);
    match (before, after) {
        // On one side they are compared exactly, since both may be tiny beside the right value.
        (Some(before), Some(after)) if before <= right && after <= right => after < before,
        (Some(before), Some(after)) if before >= right && after >= right => after > before,
        (Some(before), Some(after)) => {
            let distance = |number: Number| (number.to_f64() - right.to_f64()).abs();
            distance(after) > distance(before)
        }
        // A text that the platform cannot read is further off than any number.
        (before, after) => before.is_some() && after.is_none(),
    }
}
