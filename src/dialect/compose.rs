//! Docker Compose: `cpus` in cores, and sizes in bytes.

use super::spelling::{Facts, Spelling};
use super::syntax::{BINARY_LETTERS, is_tidy, with_largest_letter};
use super::{Resource, Tier};
use crate::quantity::{ErrorKind, NANOS, Numeral, ParseError, Quantity, Scale, Unit};

pub(super) struct Compose;

impl Spelling for Compose {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "compose",
            platform: "Compose",
            summary: "a plain number of CPUs, or a size with b, k, m, g, t or p, alone or before b or ib",
            #[cfg(feature = "check")]
            cases: include_str!("../../corpus/cases/compose.json"),
            has_everyday_fractions: true,
            ..Facts::USUAL
        }
    }

    fn parse(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        let numeral = Numeral::scan(text);
        // Where either may be meant, a number with no suffix is read so that it keeps its fraction.
        let is_bytes = match resource {
            Resource::Any => !numeral.suffix.is_empty(),
            _ => resource.has_memory(),
        };
        let resource = if is_bytes { Resource::Memory } else { Resource::Cpu };
        match unit(numeral.suffix, resource).filter(|_| numeral.has_digits()) {
            Some(unit) if is_bytes => bytes(text, &numeral, unit),
            Some(_) => cpus(text, &numeral),
            None => Err(diagnose(text, &numeral)),
        }
    }

    fn print(&self, quantity: Quantity, resource: Resource) -> Option<String> {
        if resource != Resource::Memory {
            return Some(quantity.to_plain_string());
        }
        let bytes = i64::try_from(quantity.whole()?).ok()?;
        // With a suffix the number passes through a float, which holds 53 bits.
        Some(match u64::try_from(bytes) {
            Ok(bytes) if bytes < 1 << 53 => with_largest_letter(bytes, &BINARY_LETTERS),
            _ => bytes.to_string(),
        })
    }

    fn worth(&self, suffix: &str, resource: Resource) -> Option<u128> {
        unit(suffix, resource).map(Unit::nanos)
    }

    fn suffixes(&self, resource: Resource) -> &[&'static str] {
        if resource.has_memory() {
            &["", "m", "g", "k", "b", "mb", "gb", "kb", "M", "G", "K", "MB", "GB", "KB"]
        } else {
            &[""]
        }
    }

    fn all_suffixes(&self, resource: Resource) -> Vec<&'static str> {
        let sizes = " b k m g t p K M G kb mb gb tb pb KB MB GB kib mib gib tib pib";
        if resource.has_memory() { sizes.split(' ').collect() } else { vec![""] }
    }

    fn tier(&self, _: &str, numeral: &Numeral, _: Quantity, resource: Resource) -> Tier {
        let counts_bytes = resource.has_memory() && matches!(numeral.suffix, "" | "b");
        Tier::everyday_if(
            is_tidy(numeral, if counts_bytes { 0 } else { 3 })
                && numeral.exponent.is_none()
                && self.suffixes(resource).contains(&numeral.suffix),
        )
    }
}

/// Compose multiplies a 64-bit float and cuts it toward zero. Its answers depend on that float's
/// rounding, so this is the one parser that uses one too.
fn bytes(text: &str, numeral: &Numeral, unit: Unit) -> Result<Quantity, ParseError> {
    if let Ok(integer) = text.parse::<i64>() {
        return Ok(integer.into());
    }
    let number = &text[..text.len() - numeral.suffix.len()];
    let number: f64 = number.parse().map_err(|_| ParseError::diagnose(text))?;
    if number < 0.0 {
        return Err(ParseError::new(ErrorKind::Sign, 0..1));
    }
    let bytes = number * (unit.nanos() / NANOS) as f64;
    if bytes >= i64::MAX as f64 {
        return Err(ParseError::whole(ErrorKind::OutOfRange, text));
    }
    Ok((bytes as i64).into())
}

fn cpus(text: &str, numeral: &Numeral) -> Result<Quantity, ParseError> {
    numeral
        .scaled(Scale::Ten(numeral.exponent.unwrap_or(0)))
        .and_then(|scaled| Quantity::from_magnitude(numeral.negative, scaled.nanos))
        .ok_or_else(|| ParseError::whole(ErrorKind::OutOfRange, text))
}

fn diagnose(text: &str, numeral: &Numeral) -> ParseError {
    let suffix = numeral.suffix;
    let is_hex_float =
        numeral.whole == b"0" && suffix.starts_with(['x', 'X']) && suffix.contains(['p', 'P']);
    let follows_digit = text[..text.len() - suffix.len()].ends_with(|c: char| c.is_ascii_digit());
    let has_underscore = follows_digit && matches!(suffix.as_bytes(), [b'_', b'0'..=b'9', ..]);
    if is_hex_float || has_underscore {
        return ParseError::whole(ErrorKind::GoSpelling, text);
    }
    // One space may follow the number, so it is not what is wrong.
    match text.split_once(' ') {
        Some((number, word)) if numeral.has_digits() && word.starts_with(char::is_alphabetic) => {
            ParseError::new(ErrorKind::UnknownSuffix, number.len() + 1..text.len())
        }
        Some((number, _)) if !numeral.has_digits() && !number.is_empty() => {
            ParseError::diagnose(number)
        }
        _ => ParseError::diagnose(text),
    }
}

fn unit(suffix: &str, resource: Resource) -> Option<Unit> {
    if !resource.has_memory() {
        return suffix.is_empty().then_some(Unit::One);
    }
    let suffix = suffix.strip_prefix(' ').unwrap_or(suffix);
    // Go lower-cases the Kelvin sign to `k`.
    let suffix = if suffix == "\u{212a}" { "k" } else { suffix };
    if matches!(suffix, "" | "b" | "B") {
        return Some(Unit::One);
    }
    let (letter, rest) = suffix.split_at_checked(1)?;
    let (_, unit) = BINARY_LETTERS.iter().find(|row| row.0.eq_ignore_ascii_case(letter))?;
    ["", "b", "ib"].iter().any(|tail| tail.eq_ignore_ascii_case(rest)).then_some(*unit)
}
