//! The fast path of printing: whole thousandths, in up to four digits.
//!
//! As in parsing, the cost is in mispredicted branches, so the common forms are all worked out
//! and one is then picked.

use std::hint::select_unpredictable;

use super::{Format, Quantity, Unit};

/// Each row's suffix as a little-endian word, and its length.
const SUFFIXES: [(u16, u8); 16] = {
    let mut suffixes = [(0, 0); 16];
    let mut row = 0;
    while row < 16 {
        suffixes[row] = match Unit::TABLE[row].1.as_bytes() {
            [letter] => (*letter as u16, 1),
            [letter, i] => (u16::from_le_bytes([*letter, *i]), 2),
            _ => (0, 0),
        };
        row += 1;
    }
    suffixes
};

pub(super) struct Short {
    bytes: [u8; 8],
    length: usize,
}

// Handling all eight bytes and then cutting is faster than handling a length that varies.
impl Short {
    #[inline]
    pub fn as_str(&self) -> &str {
        &str::from_utf8(&self.bytes).unwrap_or_default()[..self.length]
    }

    #[inline]
    pub fn to_owned(&self) -> String {
        let mut text = String::with_capacity(8);
        // The mask shows the compiler that each character is one byte.
        self.bytes[..6].iter().for_each(|byte| text.push(char::from(byte & 0x7f)));
        text.truncate(self.length);
        text
    }
}

#[inline]
pub(super) fn canonical(quantity: Quantity) -> Option<Short> {
    // 10^6 is 2^6 * 5^6.
    let shifted = u64::try_from(quantity.nanos >> 6).ok()?;
    let (thousandths, whole) = (shifted / 5_u64.pow(6), shifted / (5_u64.pow(6) * 1_000));
    if i128::from(thousandths) * 1_000_000 != quantity.nanos
        || thousandths == 0
        || quantity.format == Format::DecimalExponent
    {
        return None;
    }

    let is_whole = whole * 1_000 == thousandths;
    let is_binary = is_whole & (quantity.format == Format::BinarySI) & (whole >= 1024);
    let steps = select_unpredictable(is_binary, whole.trailing_zeros() as usize / 10, 0);
    let mut number = select_unpredictable(is_whole, whole >> (10 * steps), thousandths);
    let mut row = select_unpredictable(
        steps == 0,
        Unit::Milli as usize + usize::from(is_whole),
        Unit::Exa as usize + steps,
    );
    // Few values are written with k, M or G, so here a branch is cheaper.
    while number.is_multiple_of(1_000) && !is_binary {
        number /= 1_000;
        row += 1;
    }
    if number >= 10_000 {
        return None;
    }

    let digits = four_digits(number as u32);
    let zeros = digits.trailing_zeros() as usize / 8;
    let (suffix, suffix_length) = SUFFIXES[row % 16];
    let text = u64::from(digits + 0x3030_3030) + (u64::from(suffix) << 32);
    let length = 4 - zeros + usize::from(suffix_length);
    Some(Short { bytes: (text >> (8 * zeros)).to_le_bytes(), length })
}

/// A number's digits in the bytes of a word, the first lowest.
#[inline]
fn four_digits(number: u32) -> u32 {
    let pairs = number / 100 + ((number % 100) << 16);
    // This product and shift divide both pairs by 10.
    let tens = ((pairs * 103) >> 10) & 0x000f_000f;
    tens + ((pairs - 10 * tens) << 8)
}

#[cfg(test)]
mod tests {
    /// Giving up is never wrong, only slow, so no test of answers can notice it.
    #[test]
    fn everyday_values_take_the_fast_path() {
        for text in ["1m", "1500m", "2", "9999", "129M", "999G", "1Ki", "1536Mi", "512Gi"] {
            assert_eq!(super::canonical(text.parse().unwrap()).unwrap().as_str(), text);
        }
    }
}
