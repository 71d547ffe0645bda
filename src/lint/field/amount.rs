//! A quantity, with the field that it was read from.

use super::cursor::Field;
use super::problem::Problem;
use crate::quantity::Quantity;

#[derive(Clone)]
pub(in crate::lint) struct Amount<'a> {
    pub value: Quantity,
    pub field: Field<'a>,
}

impl Amount<'_> {
    /// An error here, for an amount that should equal another, which `name` names.
    pub fn unequal(&self, other: &Self, name: &str, help: &str) -> Problem {
        let message =
            format!("{} must equal {name} of {}", self.field.shown(), other.field.shown());
        self.field.error(message, help).involving(&other.field)
    }

    /// An error here if this amount is above another, which `other` names.
    pub fn above(&self, most: &Self, other: &str) -> Option<Problem> {
        (self.value > most.value).then(|| {
            let message =
                format!("{} is above {other} of {}", self.field.shown(), most.field.shown());
            self.field
                .error(message, format!("lower this, or raise {other}"))
                .involving(&most.field)
        })
    }
}
