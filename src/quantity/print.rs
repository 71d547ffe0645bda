//! Canonical and plain text.

use std::fmt;

use super::{BINARY_CAP, Format, NANOS, Quantity, Unit};

impl fmt::Display for Quantity {
    /// Writes the canonical text: no fraction, and the largest suffix that loses nothing.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Backwards { bytes: [0; 48], start: 48 };
        let magnitude = self.nanos.unsigned_abs();
        let (whole, fraction) = split_at_point(magnitude);
        if magnitude == 0 {
            text.prepend("0");
        } else if self.format == Format::BinarySI && fraction == 0 && magnitude <= BINARY_CAP {
            // Above the cap a binary suffix would not read back, so decimal is used instead.
            text.binary(whole as u64);
        } else {
            text.decimal(whole, fraction, self.format);
        }
        if self.nanos.is_negative() {
            text.prepend("-");
        }
        f.pad(str::from_utf8(&text.bytes[text.start..]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quantity({self})")
    }
}

impl Quantity {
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

/// Text on the stack, written from its end.
struct Backwards {
    bytes: [u8; 48],
    start: usize,
}

impl Backwards {
    fn prepend_byte(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }

    fn prepend(&mut self, text: &str) {
        text.bytes().rev().for_each(|byte| self.prepend_byte(byte));
    }

    fn number(&mut self, mut number: u128) {
        let mut small = loop {
            match u64::try_from(number) {
                Ok(small) => break small,
                Err(_) => self.prepend_byte(b'0' + (number % 10) as u8),
            }
            number /= 10;
        };
        while small != 0 {
            self.prepend_byte(b'0' + (small % 10) as u8);
            small /= 10;
        }
    }

    fn binary(&mut self, whole: u64) {
        if whole < 1024 {
            return self.decimal(whole.into(), 0, Format::DecimalSI);
        }
        let steps = whole.trailing_zeros() / 10;
        if steps != 0 {
            self.prepend(Unit::TABLE[Unit::Exa as usize + steps as usize].1);
        }
        self.number((whole >> (10 * steps)).into());
    }

    fn decimal(&mut self, whole: u128, fraction: u32, format: Format) {
        let uses_exponent = format == Format::DecimalExponent;
        // `steps` counts powers of 1000 up from nano.
        let (number, steps) = match fraction {
            0 => without_thousands(
                whole,
                if uses_exponent { usize::MAX } else { Unit::Exa as usize },
            ),
            _ if fraction.is_multiple_of(1_000_000) => {
                (whole * 1_000 + u128::from(fraction / 1_000_000), Unit::Milli as usize)
            }
            _ if fraction.is_multiple_of(1_000) => {
                (whole * 1_000_000 + u128::from(fraction / 1_000), Unit::Micro as usize)
            }
            _ => (whole * NANOS + u128::from(fraction), Unit::Nano as usize),
        };
        let exponent = 3 * steps as i32 - 9;
        if uses_exponent && exponent != 0 {
            self.number(exponent.unsigned_abs().into());
            self.prepend(if exponent.is_negative() { "e-" } else { "e" });
        } else {
            self.prepend(Unit::TABLE[steps].1);
        }
        self.number(number);
    }
}

fn without_thousands(mut number: u128, most_steps: usize) -> (u128, usize) {
    let mut steps = Unit::One as usize;
    while steps < most_steps && number.is_multiple_of(1_000) {
        number /= 1_000;
        steps += 1;
    }
    (number, steps)
}
