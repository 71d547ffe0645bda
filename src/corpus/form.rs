//! How the number of a valid input is written.

use crate::named::named_enum;
use crate::quantity::Numeral;

named_enum! {
    /// Simplest first.
    pub(crate) enum Form {
        Whole = "whole",
        Fraction = "fraction",
        Exponent = "exponent",
    }
}

impl Form {
    pub fn of(numeral: &Numeral) -> Self {
        if numeral.exponent.is_some() {
            Self::Exponent
        } else if numeral.fraction.is_empty() {
            Self::Whole
        } else {
            Self::Fraction
        }
    }
}
