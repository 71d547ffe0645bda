//! The way in which an outcome is wrong, as far as that one outcome shows it.

use crate::contract::Failure;
use crate::contract::diagnosis::Diagnosis;
use crate::contract::failure::Symptom;
use crate::contract::misreading::Misreading;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Manner {
    Misread(Misreading),
    Showing(Symptom),
}

impl Manner {
    /// The likeliest of those that fit.
    pub fn of(failure: &Failure) -> Self {
        match (&failure.symptom, failure.misreadings.first()) {
            // `1G` as `1Gi` is more than a mix-up of two suffixes.
            (
                Symptom::WellKnown(Diagnosis::BinaryForDecimal),
                Some(Misreading::SuffixTakenFor(_)),
            ) => Self::Showing(failure.symptom.clone()),
            (_, Some(misreading)) => Self::Misread(*misreading),
            (symptom, None) => Self::Showing(symptom.clone()),
        }
    }

    /// Whether a failure fits more than one manner, as 1 for `1.5` does.
    pub fn is_ambiguous_for(failure: &Failure) -> bool {
        let has_diagnosis = Self::Showing(failure.symptom.clone()).follows_the_value();
        match Self::of(failure) {
            Self::Misread(_) => failure.misreadings.len() > 1 || has_diagnosis,
            Self::Showing(_) => false,
        }
    }

    pub fn fits(&self, failure: &Failure) -> bool {
        match self {
            // Suffixes that are swapped are each taken for another one.
            Self::Misread(Misreading::SuffixTakenFor(_)) => {
                matches!(Self::of(failure), Self::Misread(Misreading::SuffixTakenFor(_)))
            }
            Self::Misread(misreading) => failure.misreadings.contains(misreading),
            Self::Showing(Symptom::None) => Self::of(failure) == *self,
            Self::Showing(symptom) => failure.symptom == *symptom,
        }
    }

    /// Whether it is a wrong number, or a refusal, of which no more is known.
    pub fn is_unknown(&self) -> bool {
        *self == Self::Showing(Symptom::None)
    }

    /// Whether it comes from arithmetic that every spelling goes through.
    pub fn follows_the_value(&self) -> bool {
        use Diagnosis::{FloatRounding, NoDecision, Overflow, Rounding};
        matches!(
            self,
            Self::Showing(Symptom::WellKnown(Overflow | Rounding | FloatRounding | NoDecision))
        )
    }
}
