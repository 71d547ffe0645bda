//! What `scan` asks of a failure, to tell whether it is worth fixing.

use super::answer::Meaning;
use super::diagnosis::Diagnosis;
use super::expected::right_value;
use super::failure::Symptom;
use super::sums::Sums;
use super::{Failure, Returns, Round, Settled, screen, severity};
use crate::quantity::Numeral;

impl Failure {
    /// What came and what is right, if both are amounts.
    pub fn amounts(&self, contract: &Settled) -> Option<(f64, f64)> {
        let answer = self.outcome.value().filter(|_| contract.does.gives_amount())?;
        let got = Meaning::of(contract, answer).figure()?.number;
        Some((got.to_f64(), right_value(contract, &self.case)?.to_f64()))
    }

    /// Whether a float fell just short of a whole number and was cut, as in 1004 for `1.005`.
    pub fn is_float_rounding(&self) -> bool {
        self.symptom == Symptom::WellKnown(Diagnosis::FloatRounding)
    }

    /// Whether the answer is a text that the contract's dialect cannot read.
    pub fn is_misspelt(&self) -> bool {
        self.symptom == Symptom::WellKnown(Diagnosis::Misspelt)
    }

    /// Whether it takes 1000 for 1024, or the reverse.
    pub fn mixes_bases(&self) -> bool {
        self.symptom == Symptom::WellKnown(Diagnosis::BinaryForDecimal)
    }

    /// Whether it names something that is not defined, which nobody means.
    pub fn is_slip(&self) -> bool {
        severity::is_slip(&self.outcome)
    }

    pub fn is_clean_refusal(&self) -> bool {
        severity::is_clean_refusal(&self.outcome)
    }

    /// Whether it makes bytes of a bare number by multiplying, as if that had `Mi` or `G` after it.
    pub fn has_default_unit(&self, contract: &Settled) -> bool {
        const WORTHS: [f64; 4] = [1e6, 1e9, 1_048_576.0, 1_073_741_824.0];
        let Some(sums) = Sums::of(contract, &self.case, &self.outcome) else { return false };
        let is_scaled_by = |worth: f64| (sums.got / sums.right / worth - 1.0).abs() < 1e-6;
        let numeral = Numeral::scan(&self.case.input.text);
        let is_bare =
            numeral.suffix.is_empty() && numeral.exponent.is_none() && contract.given.is_none();
        is_bare && contract.unit == Returns::Bytes && WORTHS.into_iter().any(is_scaled_by)
    }

    pub fn is_near_miss(&self, contract: &Settled) -> bool {
        severity::is_near_miss(contract, &self.case, &self.outcome)
    }

    /// Whether a person would read the answer as the right amount, to the digits that it shows.
    pub fn shows_amount(&self, contract: &Settled) -> bool {
        self.outcome.value().is_some_and(|it| screen::shows_amount(contract, &self.case, it))
    }

    /// Whether the answer is within one unit of its last digit, in the contract's own spelling.
    pub fn is_rounded(&self, contract: &Settled) -> bool {
        let shown = Settled { round: Round::Shown, step: None, ..contract.clone() };
        match contract.writes {
            Some(_) => Self::of(&shown, &self.case, &self.outcome).is_none(),
            None => self.shows_amount(contract),
        }
    }
}
