//! The fast path: up to eight characters of unsigned number, then a suffix.
//!
//! Real values differ in length, point and suffix from one to the next, so a loop over their bytes
//! spends its time on mispredicted branches. Here the number is handled as one 64-bit word, and the
//! only branches are those that give up, leaving the text to the general parser.

use std::hint::select_unpredictable;

use super::{BINARY_CAP, Format, NANOS, Quantity, Unit};

/// Multiplying a byte by this repeats it across a word.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// What a point becomes when digits are turned from characters into values.
const POINT: u64 = (b'.' ^ b'0') as u64;

/// Indexed by whether the text ends in `i`, then by the suffix's letter: its place in
/// [`Unit::TABLE`]. Any other letter gives `Unit::One`, and then fails as a digit.
static UNITS: [[u8; 256]; 2] = {
    let mut units = [[Unit::One as u8; 256]; 2];
    let mut index = 0;
    while index < Unit::TABLE.len() {
        if let [letter, rest @ ..] = Unit::TABLE[index].1.as_bytes() {
            units[rest.len()][*letter as usize] = index as u8;
        }
        index += 1;
    }
    units
};

/// Indexed by unit, then by decimal places: the nano-units that the last digit stands for.
/// Zero where that is not a whole number, since the value may then need rounding.
static LAST_DIGIT: [[u128; 8]; 16] = {
    let mut nanos = [[0; 8]; 16];
    let mut index = 0;
    while index < 16 * 8 {
        let (unit, divisor) = (Unit::TABLE[index / 8].0.nanos(), 10_u128.pow(index as u32 % 8));
        if unit.is_multiple_of(divisor) {
            nanos[index / 8][index % 8] = unit / divisor;
        }
        index += 1;
    }
    nanos
};

#[inline]
pub(super) fn parse(text: &[u8]) -> Option<Quantity> {
    let last = text.len().checked_sub(1)?;
    let ends_in_i = usize::from(text[last] == b'i');
    let letter = text[last.saturating_sub(ends_in_i)];
    let unit = usize::from(UNITS[ends_in_i][usize::from(letter)]) % 16;
    let binary = unit >= Unit::Kibi as usize;
    let length = text.len() - usize::from(unit != Unit::One as usize) - usize::from(binary);
    if !(1..=8).contains(&length) {
        return None;
    }

    // Digit values, moved to the high bytes so that the low ones read as leading zeros.
    let word = (first_eight(text) ^ (EACH_BYTE * b'0' as u64)) << (64 - 8 * length);
    // A 1 in each byte that is above 9. There may be one, the point, but not alone.
    let marks = ((word.wrapping_add(EACH_BYTE * (0x80 - 10)) | word) >> 7) & EACH_BYTE;
    let before_point = marks.saturating_sub(1);
    let digits = word ^ (marks * POINT);
    let stray = (marks & before_point) | (digits & marks.wrapping_mul(0xff));
    let places = (marks.leading_zeros() / 8 % 8) as usize;
    let last_digit = LAST_DIGIT[unit][places];
    if stray != 0 || last_digit == 0 || length == usize::from(marks != 0) {
        return None;
    }

    let closed_up = (digits & !before_point) + ((digits & before_point) << 8);
    let nanos = u128::from(value_of(closed_up)) * last_digit;
    // The cap, and the change of format below one, are the general parser's.
    if binary & !(NANOS..=BINARY_CAP).contains(&nanos) {
        return None;
    }
    let format = select_unpredictable(binary, Format::BinarySI, Format::DecimalSI);
    Some(Quantity { nanos: nanos as i128, format })
}

/// The first eight bytes of a text that is not empty, the first lowest. Past its end is junk.
#[inline]
fn first_eight(text: &[u8]) -> u64 {
    let narrow = [text[0], text[text.len() / 2], text[text.len() - 1], 0];
    let is_wide = text.len() >= 4;
    let wide = select_unpredictable(is_wide, text, &[0; 4]);
    let four_at = |start: usize| {
        let bytes = wide[start..].first_chunk().copied().unwrap_or_default();
        u64::from(u32::from_le_bytes(bytes)) << (8 * start)
    };
    let overlapping = four_at(0) | four_at(wide.len().min(8) - 4);
    select_unpredictable(is_wide, overlapping, u32::from_le_bytes(narrow).into())
}

/// The number spelt by eight digit values, by joining neighbours three times.
#[inline]
fn value_of(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    use super::parse;

    /// Giving up is never wrong, only slow, so no test of answers can notice it.
    #[test]
    fn everyday_spellings_take_the_fast_path() {
        let texts = ["0", "9", "42", "500", "1.5", "1500m", "0.25", "5n", "129M", "1Ki", "0.5Gi"];
        for text in texts.into_iter().chain(["512Mi", "99999999", "16374584Ki", ".1234567"]) {
            assert!(parse(text.as_bytes()).is_some(), "{text}");
        }
    }
}
