//! An input's right answer in plain numbers, for a test that has no part of millicore in it.

use std::cmp::Ordering;

use super::decision::Decision;
use super::expected::{allowed_range, as_written, right_value, scaled, sums_of_rounded};
use super::{Does, Number, Settled};
use crate::corpus::Case;
use crate::dialect::Tier;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Right {
    /// The least and the greatest amount, in the answer's unit.
    Between(f64, f64),
    Truth(bool),
    Sign(Ordering),
}

impl Right {
    /// `None` if only a refusal is right, or more than one decision.
    pub fn of(contract: &Settled, case: &Case) -> Option<Self> {
        if contract.does == Does::Validate {
            return Some(Self::Truth(contract.tier_of(case) != Tier::Invalid));
        } else if contract.does.gives_amount() {
            let mut ends = Vec::from(allowed_range(contract, &right_value(contract, case)?));
            ends.extend(sums_of_rounded(contract, case));
            return Some(Self::Between(ends.iter().min()?.to_f64(), ends.iter().max()?.to_f64()));
        }
        let mut decisions = Decision::right_ones(contract, case);
        decisions.dedup();
        match decisions[..] {
            [Decision::Truth(truth)] => Some(Self::Truth(truth)),
            [Decision::Sign(sign)] => Some(Self::Sign(sign)),
            _ => None,
        }
    }
}

/// What a suffix of an answer is worth in the answer's unit. `None` if no answer may have it.
pub(crate) fn worth_in_answer(contract: &Settled, suffix: &str) -> Option<f64> {
    let Some(dialect) = contract.writes else { return suffix.is_empty().then_some(1.0) };
    let worth = dialect.worth(suffix, contract.measured())?;
    Some(contract.in_answer_unit(Number::from_nanos(worth), dialect).to_f64())
}

/// What one of an input's suffix comes to in the answer, before any rounding.
pub(crate) fn worth_in_unit(contract: &Settled, suffix: &str) -> Option<f64> {
    let worth = as_written(&format!("1{suffix}"), contract.dialect, contract.resource)?;
    Some(scaled(contract, worth).to_f64())
}
