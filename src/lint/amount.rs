//! A quantity read from a field, and the checks on it that all platforms share.

use std::fmt::Display;

use super::Rule;
use super::field::Field;
use super::problem::PendingProblem;
use super::value::Quoting;
use crate::dialect::{Dialect, Resource, repair};
use crate::quantity::{ErrorKind, Numeral, ParseError, Quantity};

/// Nobody means a size this small in bytes.
const SMALLEST_MEANT_BYTES: i64 = 1_000_000;

#[derive(Clone)]
pub(super) struct Amount<'a> {
    pub value: Quantity,
    pub field: Field<'a>,
}

impl<'a> Amount<'a> {
    /// Reports an error here if this amount is above another, which `other` names.
    pub fn must_not_exceed(
        &self,
        most: &Self,
        other: &str,
        rule: Rule,
    ) -> Option<PendingProblem<'a>> {
        (self.value > most.value).then(|| {
            let message =
                format!("{} is above {other} of {}", self.field.shown(), most.field.shown());
            self.field
                .error(rule, message, format!("lower this, or raise {other}"))
                .assuming_default(most.field.is_default())
        })
    }

    pub fn warn_if_unit_is_missing(&self, suffixes: [&str; 2]) {
        let has_suffix =
            self.field.text().is_some_and(|text| !Numeral::scan(text.trim()).suffix.is_empty());
        if !has_suffix && self.value > Quantity::ZERO && self.value < SMALLEST_MEANT_BYTES.into() {
            let (number, [mega, giga]) = (self.value.to_plain_string(), suffixes);
            let help = format!("did you mean \"{number}{mega}\" or \"{number}{giga}\"?");
            self.field.warning(
                Rule::MissingUnit,
                format!("{} is only {number} bytes", self.field.shown()),
                "A size with no suffix is accepted, and counts bytes.",
                help,
            );
        }
    }

    /// An error for a negative amount, which the caller may tolerate.
    pub fn must_not_be_negative(&self) -> Option<PendingProblem<'a>> {
        (self.value < Quantity::ZERO).then(|| self.field.negative(self.field.shown()))
    }
}

impl<'a> Field<'a> {
    pub fn amount(&self, value: Quantity) -> Amount<'a> {
        Amount { value, field: self.clone() }
    }

    pub fn negative(&self, value: impl Display) -> PendingProblem<'a> {
        self.error(Rule::Negative, format!("{value} is negative"), "remove the minus sign")
    }

    /// Reports a text that the dialect refuses. If it can mean only one thing, that is its fix, and
    /// is given back so that the other rules see the file as it will be.
    pub fn misspelt(
        &self,
        text: &str,
        error: &ParseError,
        dialect: Dialect,
        resource: Resource,
    ) -> Option<Quantity> {
        let dialect = dialect.grammar();
        let hint = repair::for_invalid(dialect, text, resource);
        let repair = hint.spellings.first().filter(|_| hint.is_certain);
        let quoting =
            if dialect.facts().is_written_as_number { Quoting::Number } else { Quoting::Text };
        let help = match repair {
            Some(repair) if quoting == Quoting::Number => format!("write {repair}"),
            Some(repair) => format!("write \"{repair}\""),
            None if error.kind() == ErrorKind::Sign => "remove the sign".to_owned(),
            None if quoting == Quoting::Number && !hint.spellings.is_empty() => {
                format!("did you mean {}?", hint.spellings.join(" or "))
            }
            None => hint.question().unwrap_or_else(|| format!("write {}", dialect.facts().summary)),
        };
        let message = format!("{} is not a valid quantity: {error}", self.shown());
        self.error(Rule::InvalidQuantity, message, help)
            .fix(repair.and_then(|repair| self.replacement(repair, quoting)));
        dialect.parse(repair?, resource).ok()
    }
}

/// The total, and whether any part of it is a default.
pub(super) fn total<'a, 'b: 'a>(
    amounts: impl Iterator<Item = &'a Amount<'b>> + Clone,
) -> Option<(Quantity, bool)> {
    let sum = Quantity::checked_sum(amounts.clone().map(|amount| amount.value))?;
    Some((sum, amounts.into_iter().any(|amount| amount.field.is_default())))
}
