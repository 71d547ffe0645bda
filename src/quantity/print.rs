//! Canonical and plain text.

use std::fmt;

use super::{BINARY_CAP, Format, NANOS, Quantity, Unit, print_short};

impl fmt::Display for Quantity {
    /// Writes the canonical text: no fraction, and the largest suffix that loses nothing.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match print_short::canonical(*self) {
            Some(short) => f.pad(short.as_str()),
            None => f.pad(self.canonical().as_str()),
        }
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quantity({self})")
    }
}

impl Quantity {
    /// The canonical text, as [`Display`](fmt::Display) writes it, at less than half the cost.
    #[allow(clippy::inherent_to_string_shadow_display, reason = "the text is the same")]
    #[inline]
    pub fn to_string(&self) -> String {
        match print_short::canonical(*self) {
            Some(short) => short.to_owned(),
            None => self.canonical().as_str().to_owned(),
        }
    }

    fn canonical(self) -> Backwards {
        let magnitude = self.nanos.unsigned_abs();
        let (whole, fraction) = split_at_point(magnitude);
        // Above the cap a binary suffix would not read back, so decimal is used instead.
        let is_binary = self.format == Format::BinarySI && fraction == 0 && magnitude <= BINARY_CAP;
        let uses_exponent = self.format == Format::DecimalExponent;
        let (number, row) = match whole as u64 {
            whole @ 1024.. if is_binary => in_binary_units(whole),
            _ if uses_exponent => in_decimal_units(whole, fraction, usize::MAX),
            _ => in_decimal_units(whole, fraction, Unit::Exa as usize),
        };

        let mut text = Backwards { bytes: [0; 48], start: 48 };
        let exponent = 3 * row as i32 - 9;
        if uses_exponent && exponent != 0 {
            text.number(exponent.unsigned_abs().into());
            text.prepend(if exponent.is_negative() { "e-" } else { "e" });
        } else {
            text.prepend(Unit::TABLE[row].0.suffix());
        }
        text.number(number);
        text.prepend(if self.nanos.is_negative() { "-" } else { "" });
        text
    }

    /// The exact value as a decimal number, with no suffix or exponent.
    ///
    /// ```
    /// let memory: millicore::Quantity = "1.1Gi".parse().unwrap();
    /// assert_eq!(memory.to_plain_string(), "1181116006.4");
    /// ```
    pub fn to_plain_string(self) -> String {
        let sign = if self.nanos.is_negative() { "-" } else { "" };
        let (whole, fraction) = split_at_point(self.nanos.unsigned_abs());
        let text = format!("{sign}{whole}.{fraction:09}");
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

/// Whole units, and the nano-units left over.
fn split_at_point(nanos: u128) -> (u128, u32) {
    // 10^9 is 2^9 * 5^9, and after the shift nearly every value can be divided in 64 bits.
    let whole = match u64::try_from(nanos >> 9) {
        Ok(small) => u128::from(small / 5_u64.pow(9)),
        Err(_) => nanos / NANOS,
    };
    (whole, (nanos - whole * NANOS) as u32)
}

/// The count of the largest binary unit that loses nothing, and that unit's row in the table.
fn in_binary_units(whole: u64) -> (u128, usize) {
    let steps = whole.trailing_zeros() as usize / 10;
    let row = if steps == 0 { Unit::One as usize } else { Unit::Exa as usize + steps };
    ((whole >> (10 * steps)).into(), row)
}

/// The same in powers of 1000, whose rows count up from nano, as far as `last_row`.
fn in_decimal_units(whole: u128, fraction: u32, last_row: usize) -> (u128, usize) {
    let (mut number, mut row) = match fraction {
        0 => (whole, Unit::One as usize),
        _ => (whole * NANOS + u128::from(fraction), Unit::Nano as usize),
    };
    // A multiple of 1000 is one of 8, and testing that first spares most 128-bit divisions.
    while (3..128).contains(&number.trailing_zeros())
        && row < last_row
        && number.is_multiple_of(1_000)
    {
        number /= 1_000;
        row += 1;
    }
    (number, row)
}

/// Text on the stack, written from its end.
struct Backwards {
    bytes: [u8; 48],
    start: usize,
}

impl Backwards {
    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[self.start..]).unwrap_or_default()
    }

    fn push(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }

    fn prepend(&mut self, text: &str) {
        text.bytes().rev().for_each(|byte| self.push(byte));
    }

    fn number(&mut self, mut number: u128) {
        while u64::try_from(number).is_err() {
            self.push(b'0' + (number % 10) as u8);
            number /= 10;
        }
        let mut small = number as u64;
        for _ in 0..=small.checked_ilog10().unwrap_or(0) {
            self.push(b'0' + (small % 10) as u8);
            small /= 10;
        }
    }
}
