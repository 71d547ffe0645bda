//! The size after the JVM's `-Xmx`, in bytes.

use super::spelling::{Facts, Spelling};
use super::syntax::{
    BINARY_LETTERS, fraction_error, is_tidy, scan_unsigned, value_of, with_largest_letter,
};
use super::{Resource, Tier};
use crate::quantity::{ErrorKind, NANOS, Numeral, ParseError, Quantity, Unit};

pub(super) struct Jvm;

const LETTERS: &[(&str, Unit)] = BINARY_LETTERS.split_at(4).0;

impl Spelling for Jvm {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "jvm",
            platform: "JVM",
            summary: "a whole number, then nothing or one of k m g t in either case",
            #[cfg(feature = "check")]
            cases: include_str!("../../corpus/cases/jvm.json"),
            measures_only_memory: true,
            ..Facts::USUAL
        }
    }

    fn parse(&self, text: &str, _: Resource) -> Result<Quantity, ParseError> {
        let out_of_range = || ParseError::whole(ErrorKind::OutOfRange, text);
        let unit = |suffix| unit(suffix).ok_or_else(|| ParseError::diagnose(text));
        let value = if let Some((digits, suffix)) = split_hexadecimal(text) {
            let unit = unit(suffix)?;
            let count = u64::from_str_radix(digits, 16).map_err(|_| out_of_range())?;
            let nanos = unit.nanos().checked_mul(count.into());
            nanos.and_then(|nanos| Quantity::from_magnitude(false, nanos))
        } else {
            let numeral = scan_unsigned(text)?;
            let unit = unit(numeral.suffix)?;
            if numeral.point {
                return Err(fraction_error(&numeral));
            }
            Some(value_of(text, &numeral, unit)?)
        };
        value
            .filter(|value| value.nanos().unsigned_abs() / NANOS <= u64::MAX.into())
            .ok_or_else(out_of_range)
    }

    fn print(&self, quantity: Quantity, _: Resource) -> Option<String> {
        Some(with_largest_letter(quantity.whole()?.try_into().ok()?, LETTERS))
    }

    fn worth(&self, suffix: &str, _: Resource) -> Option<u128> {
        unit(suffix).map(Unit::nanos)
    }

    fn suffixes(&self, _: Resource) -> &[&'static str] {
        &["", "m", "g", "k", "t", "M", "G", "K", "T"]
    }

    fn all_suffixes(&self, _: Resource) -> Vec<&'static str> {
        vec!["", "k", "m", "g", "t", "K", "M", "G", "T"]
    }

    fn tier(&self, text: &str, numeral: &Numeral, value: Quantity, _: Resource) -> Tier {
        let is_decimal = split_hexadecimal(text).is_none();
        Tier::everyday_if(is_decimal && is_tidy(numeral, 0) && value != Quantity::ZERO)
    }
}

fn split_hexadecimal(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))?;
    let length = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
    (length > 0).then(|| rest.split_at(length))
}

fn unit(suffix: &str) -> Option<Unit> {
    let letter = LETTERS.iter().find(|(letter, _)| suffix.eq_ignore_ascii_case(letter));
    if suffix.is_empty() { Some(Unit::One) } else { letter.map(|(_, unit)| *unit) }
}
