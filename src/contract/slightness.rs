//! What `scan` asks of a failure, to tell whether it is worth fixing.

use super::diagnosis::Diagnosis;
use super::failure::Symptom;
use super::{Failure, Round, Settled, screen, severity};

impl Failure {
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
