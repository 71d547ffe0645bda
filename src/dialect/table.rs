//! A dialect that is no more than a table of suffixes: an unsigned number, then one of them.

use super::spelling::{Facts, Spelling};
use super::syntax::{fraction_error, is_tidy, scan_unsigned};
use super::{Resource, Tier};
use crate::quantity::{BINARY_CAP, ErrorKind, NANOS, Numeral, ParseError, Quantity};

/// A suffix, and what it stands for in nano-units.
pub(super) type Row = (&'static str, u128);

pub(super) struct SuffixTable {
    pub facts: Facts,
    /// Of several rows with one worth, the first is printed.
    pub rows: &'static [Row],
    pub recent: Option<Recent>,
    /// The suffixes as people write them, with their case and any space.
    pub usual: &'static [&'static str],
    pub fractions: bool,
    pub ignore_case: bool,
    /// Whether one space may come before a suffix. It is then printed too.
    pub space: bool,
}

/// Suffixes that a platform has only from some release on. A handler may read them or refuse them.
pub(super) struct Recent {
    pub release: &'static str,
    pub rows: &'static [Row],
}

impl Spelling for SuffixTable {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn parse(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        let numeral = scan_unsigned(text).map_err(|error| self.past_the_space(text, error))?;
        let Some(worth) = self.worth(numeral.suffix, resource) else {
            return Err(self.past_the_space(text, ParseError::diagnose(text)));
        };
        if numeral.point && !self.fractions {
            return Err(fraction_error(&numeral));
        }
        let nanos = times(&numeral, worth).filter(|nanos| *nanos <= BINARY_CAP);
        nanos
            .and_then(|nanos| Quantity::from_magnitude(false, nanos))
            .ok_or_else(|| ParseError::whole(ErrorKind::OutOfRange, text))
    }

    fn print(&self, quantity: Quantity, _: Resource) -> Option<String> {
        let nanos = u128::try_from(quantity.nanos()).ok().filter(|nanos| *nanos <= BINARY_CAP)?;
        let dividing = self.rows.iter().filter(|(_, worth)| nanos.is_multiple_of(*worth));
        let row = match nanos {
            0 => self.rows.first(),
            _ => dividing.min_by_key(|(_, worth)| nanos / worth),
        };
        let (number, suffix) = match row {
            Some((suffix, worth)) => ((nanos / worth).to_string(), suffix),
            None => {
                let one = self.rows.iter().find(|(_, worth)| *worth == NANOS && self.fractions)?;
                (quantity.to_plain_string(), &one.0)
            }
        };
        let space = if self.space && !suffix.is_empty() { " " } else { "" };
        Some(format!("{number}{space}{suffix}"))
    }

    fn worth(&self, suffix: &str, _: Resource) -> Option<u128> {
        let unspaced = suffix.strip_prefix(' ').filter(|rest| self.space && !rest.is_empty());
        let suffix = unspaced.unwrap_or(suffix);
        self.worth_among(self.rows, suffix)
            .or_else(|| self.worth_among(self.recent.as_ref()?.rows, suffix))
    }

    fn first_release(&self, suffix: &str) -> Option<&'static str> {
        let recent = self.recent.as_ref()?;
        self.worth_among(recent.rows, suffix).map(|_| recent.release)
    }

    fn suffixes(&self, _: Resource) -> &[&'static str] {
        self.usual
    }

    fn all_suffixes(&self, _: Resource) -> Vec<&'static str> {
        let mut suffixes: Vec<_> = self.rows.iter().map(|(suffix, _)| *suffix).collect();
        for usual in self.usual.iter().map(|usual| usual.trim_start()) {
            if !suffixes.contains(&usual) {
                suffixes.push(usual);
            }
        }
        suffixes
    }

    fn tier(&self, _: &str, numeral: &Numeral, value: Quantity, resource: Resource) -> Tier {
        if self.first_release(numeral.suffix).is_some() {
            return Tier::Extreme;
        }
        // Nobody writes a fraction of a byte or of a millicore.
        let least_divided = if resource.has_memory() { NANOS + 1 } else { NANOS };
        let is_divided = self.facts.has_everyday_fractions
            && self.worth(numeral.suffix, resource) >= Some(least_divided);
        Tier::everyday_if(
            is_tidy(numeral, if is_divided { 3 } else { 0 })
                && self.usual.contains(&numeral.suffix)
                && value != Quantity::ZERO,
        )
    }

    fn surprise(&self, text: &str, _: Quantity, _: Tier, _: Resource) -> Option<String> {
        let suffix = Numeral::scan(text).suffix.trim_start();
        if let Some(release) = self.first_release(suffix) {
            return Some(format!(
                "{} refuses {suffix} before release {release}",
                self.facts.platform
            ));
        }
        let is_open = self.facts.is_handlers_own
            && self.worth(suffix, Resource::Memory) > Some(NANOS)
            && !suffix.contains(['i', 'I']);
        is_open.then(|| format!("a handler may take {suffix} for a power of 1000 instead"))
    }
}

impl SuffixTable {
    fn worth_among(&self, rows: &[Row], suffix: &str) -> Option<u128> {
        let is_it =
            |own: &str| own == suffix || (self.ignore_case && own.eq_ignore_ascii_case(suffix));
        rows.iter().find(|(own, _)| is_it(own)).map(|(_, worth)| *worth)
    }

    /// The error for a text whose one space is allowed, and so is not what is wrong.
    fn past_the_space(&self, text: &str, error: ParseError) -> ParseError {
        let Some((number, word)) = text.split_once(' ') else { return error };
        if !self.space || number.is_empty() || !word.starts_with(char::is_alphabetic) {
            return error;
        }
        match scan_unsigned(number) {
            Ok(numeral) if numeral.suffix.is_empty() => {
                ParseError::new(ErrorKind::UnknownSuffix, number.len() + 1..text.len())
            }
            Ok(_) => ParseError::diagnose(number),
            Err(error) => error,
        }
    }
}

/// The digits times a worth, cut to nano-units, by long multiplication. `None` on overflow.
fn times(numeral: &Numeral, worth: u128) -> Option<u128> {
    let mut whole = 0_u128;
    for digit in numeral.whole {
        whole = whole.checked_mul(10)?.checked_add((digit - b'0').into())?;
    }
    let mut carry = 0;
    for digit in numeral.fraction.iter().rev() {
        carry = (u128::from(digit - b'0') * worth + carry) / 10;
    }
    whole.checked_mul(worth)?.checked_add(carry)
}
