//! The Kubernetes grammar.

use std::str::FromStr;

use super::{BINARY_CAP, ErrorKind, Format, NANOS, Numeral, ParseError, Quantity, Scale, Unit};

impl FromStr for Quantity {
    type Err = ParseError;

    /// Reads the Kubernetes spelling, without allocating, in time linear in the text.
    #[inline(always)]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Taken apart and rebuilt, so that the fast path's result stays in registers.
        let Self { nanos, format } = match super::parse_short::parse(text.as_bytes()) {
            Some(quantity) => quantity,
            None => {
                parse_any(text).map_err(|error| ParseError::new(error.kind(), error.range()))?
            }
        };
        Ok(Self { nanos, format })
    }
}

fn parse_any(text: &str) -> Result<Quantity, ParseError> {
    let numeral = Numeral::scan(text);
    let out_of_range = || ParseError::whole(ErrorKind::OutOfRange, text);
    let unit = match (numeral.exponent, numeral.suffix) {
        (Some(_), "") => Unit::One,
        (None, suffix) => Unit::from_suffix(suffix).ok_or_else(|| ParseError::diagnose(text))?,
        (Some(_), _) => return Err(ParseError::diagnose(text)),
    };
    if !numeral.has_digits() {
        let kind = if text.is_empty() { ErrorKind::Empty } else { ErrorKind::NoDigits };
        return Err(ParseError::whole(kind, text));
    }
    if unit.is_binary() {
        let nanos = rounded_up(&numeral, unit.scale()).map_or(BINARY_CAP, |n| n.min(BINARY_CAP));
        let format = if (1..NANOS).contains(&nanos) { Format::DecimalSI } else { Format::BinarySI };
        return signed(&numeral, nanos, format).ok_or_else(out_of_range);
    }
    let (scale, format) = match numeral.exponent {
        Some(exponent) if exponent.abs() > i32::MAX.into() => return Err(out_of_range()),
        Some(exponent) => (Scale::Ten(exponent), Format::DecimalExponent),
        None => (unit.scale(), Format::DecimalSI),
    };
    rounded_up(&numeral, scale)
        .and_then(|nanos| signed(&numeral, nanos, format))
        .ok_or_else(out_of_range)
}

/// Kubernetes rounds away from zero, so that asking for something never gives nothing.
#[inline]
fn rounded_up(numeral: &Numeral, scale: Scale) -> Option<u128> {
    let scaled = numeral.scaled(scale)?;
    scaled.nanos.checked_add(scaled.inexact.into())
}

fn signed(numeral: &Numeral, nanos: u128, format: Format) -> Option<Quantity> {
    Some(Quantity::from_magnitude(numeral.negative, nanos)?.with_format(format))
}
