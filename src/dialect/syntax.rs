//! The pieces of grammar that several dialects share.

use crate::quantity::{ErrorKind, Numeral, ParseError, Quantity, Unit};

/// Scans a number that has digits, no sign and no exponent.
pub(super) fn scan_unsigned(text: &str) -> Result<Numeral<'_>, ParseError> {
    let numeral = Numeral::scan(text);
    if !numeral.has_digits() || numeral.exponent.is_some() {
        Err(ParseError::diagnose(text))
    } else if numeral.signed {
        Err(ParseError::new(ErrorKind::Sign, 0..1))
    } else {
        Ok(numeral)
    }
}

/// The error for the point and fraction of an unsigned number.
pub(super) fn fraction_error(numeral: &Numeral) -> ParseError {
    let point = numeral.whole.len();
    ParseError::new(ErrorKind::Fraction, point..point + 1 + numeral.fraction.len())
}

/// An unsigned number times its unit, cut to nine places.
pub(super) fn value_of(text: &str, numeral: &Numeral, unit: Unit) -> Result<Quantity, ParseError> {
    numeral
        .scaled(unit.scale())
        .and_then(|scaled| Quantity::from_magnitude(false, scaled.nanos))
        .ok_or_else(|| ParseError::whole(ErrorKind::OutOfRange, text))
}

/// The letters that Compose and the JVM use for powers of 1024.
pub(super) const BINARY_LETTERS: [(&str, Unit); 5] =
    [("k", Unit::Kibi), ("m", Unit::Mebi), ("g", Unit::Gibi), ("t", Unit::Tebi), ("p", Unit::Pebi)];

/// A count of bytes with the largest of `letters` that loses nothing.
pub(super) fn with_largest_letter(bytes: u64, letters: &[(&str, Unit)]) -> String {
    let steps =
        if bytes == 0 { 0 } else { letters.len().min(bytes.trailing_zeros() as usize / 10) };
    let letter = steps.checked_sub(1).map_or("", |index| letters[index].0);
    format!("{}{letter}", bytes >> (10 * steps))
}

/// Whether a number is written as people write them: no sign, padding or bare point, and no more
/// than so many decimal places. The exponent is not looked at.
pub(super) fn is_tidy(numeral: &Numeral, most_places: usize) -> bool {
    !numeral.signed
        && matches!(numeral.whole, [_] | [b'1'..=b'9', ..])
        && numeral.point != numeral.fraction.is_empty()
        && numeral.fraction.len() <= most_places
}
