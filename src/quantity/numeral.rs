//! Splits text into a number and a suffix, and scales the number exactly. Every dialect uses it.

use super::Scale;

/// Larger exponents all mean the same, and this one leaves room to add a length to it.
const EXPONENT_CEILING: i64 = 1 << 56;
/// In bytes. Only a hostile text is longer.
const LONGEST_USUAL: usize = 64;

/// The number at the start of a text, and whatever follows it. Any part may be missing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'a> {
    pub signed: bool,
    pub negative: bool,
    pub whole: &'a [u8],
    pub point: bool,
    pub fraction: &'a [u8],
    pub exponent: Option<i64>,
    pub suffix: &'a str,
}

/// A magnitude in nano-units, cut toward zero.
pub(crate) struct Scaled {
    pub nanos: u128,
    /// Whether anything was cut.
    pub inexact: bool,
}

impl<'a> Numeral<'a> {
    #[inline]
    pub fn scan(text: &'a str) -> Self {
        let (sign, rest) = take_sign(text.as_bytes());
        let (whole, rest) = take_digits(rest);
        let (point, (fraction, rest)) = match rest {
            [b'.', rest @ ..] => (true, take_digits(rest)),
            _ => (false, (&[][..], rest)),
        };
        let (exponent, rest) = match take_exponent(rest) {
            Some((exponent, rest)) => (Some(exponent), rest),
            None => (None, rest),
        };
        Self {
            signed: sign.is_some(),
            negative: sign == Some(b'-'),
            whole,
            point,
            fraction,
            exponent,
            suffix: &text[text.len() - rest.len()..],
        }
    }

    #[inline]
    pub fn has_digits(&self) -> bool {
        !(self.whole.is_empty() && self.fraction.is_empty())
    }

    #[inline]
    pub fn digits(&self) -> impl Iterator<Item = u8> + use<'a> {
        self.whole.iter().chain(self.fraction).map(|digit| digit - b'0')
    }

    pub fn is_zero(&self) -> bool {
        self.digits().all(|digit| digit == 0)
    }

    /// The digits times `scale`, or `None` on overflow. The work is linear in the digits and does
    /// not depend on the scale. The exponent is not applied: callers pass it as the scale.
    #[inline]
    pub fn scaled(&self, scale: Scale) -> Option<Scaled> {
        let (tens, twos) = match scale {
            Scale::Ten(power) => (power, 0),
            Scale::Two(power) => (0, power),
        };
        // The point moves to just after the nano place; `kept` digits stand before it.
        let count = self.whole.len() + self.fraction.len();
        let point = self.whole.len() as i64 + tens + 9;
        let kept = point.clamp(0, count as i64) as usize;
        let (whole, whole_rest) = self.whole.split_at(kept.min(self.whole.len()));
        let (fraction, fraction_rest) = self.fraction.split_at(kept - whole.len());

        let mut nanos = appended(appended(0, whole)?, fraction)?;
        if nanos != 0 {
            nanos = nanos.checked_mul(*POWERS_OF_TEN.get((point - kept as i64) as usize)?)?;
        }

        // Long multiplication of the digits after the point, from the right.
        let (mut carry, mut inexact) = (0_u64, false);
        for digit in whole_rest.iter().chain(fraction_rest).rev() {
            let product = (u64::from(digit - b'0') << twos) + carry;
            inexact |= !product.is_multiple_of(10);
            carry = product / 10;
        }
        let nanos = nanos.checked_mul(1 << twos)?.checked_add(carry.into())?;
        Some(Scaled { nanos, inexact })
    }
}

/// A number with more digits after it. Nineteen at a time fit in 64 bits, which is much faster.
#[inline]
fn appended(number: u128, digits: &[u8]) -> Option<u128> {
    digits.chunks(19).try_fold(number, |number, chunk| {
        let value = chunk.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'));
        number.checked_mul(POWERS_OF_TEN[chunk.len()])?.checked_add(value.into())
    })
}

const POWERS_OF_TEN: [u128; 39] = {
    let mut powers = [1; 39];
    let mut power = 1;
    while power < powers.len() {
        powers[power] = powers[power - 1] * 10;
        power += 1;
    }
    powers
};

#[inline]
fn take_sign(bytes: &[u8]) -> (Option<u8>, &[u8]) {
    match bytes {
        [sign @ (b'+' | b'-'), rest @ ..] => (Some(*sign), rest),
        _ => (None, bytes),
    }
}

#[inline]
fn take_digits(bytes: &[u8]) -> (&[u8], &[u8]) {
    if bytes.len() > LONGEST_USUAL {
        return take_many_digits(bytes);
    }
    bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Sixteen at a time. A byte is a digit if its distance from `0`, plus 118, stays below 128.
#[cold]
fn take_many_digits(bytes: &[u8]) -> (&[u8], &[u8]) {
    const EACH_BYTE: u128 = u128::MAX / 255;
    let are_digits = |block: &&[u8; 16]| {
        let distances = u128::from_le_bytes(**block) ^ (EACH_BYTE * u128::from(b'0'));
        (distances | distances.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 128) == 0
    };
    let known = 16 * bytes.as_chunks().0.iter().take_while(are_digits).count();
    bytes.split_at(known + bytes[known..].iter().take_while(|byte| byte.is_ascii_digit()).count())
}

#[inline]
fn take_exponent(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let [b'e' | b'E', rest @ ..] = bytes else { return None };
    let (sign, rest) = take_sign(rest);
    let (digits, rest) = take_digits(rest);
    let size = digits
        .iter()
        .map(|digit| i64::from(digit - b'0'))
        .reduce(|size, digit| (size * 10 + digit).min(EXPONENT_CEILING))?;
    Some((if sign == Some(b'-') { -size } else { size }, rest))
}

#[cfg(test)]
mod tests {
    use super::{Numeral, take_digits};

    #[test]
    fn zero_is_told_from_the_digits_alone() {
        let is_zero = |text| Numeral::scan(text).is_zero();
        assert_eq!(["0", "-0.00e9", "0.01", "10"].map(is_zero), [true, true, false, false]);
    }

    #[test]
    fn a_long_run_ends_at_any_byte_that_is_no_digit() {
        for (at, byte) in (0..40).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let mut bytes = b"0123456789".repeat(8);
            bytes[at] = byte;
            assert_eq!(take_digits(&bytes).0.len(), if byte.is_ascii_digit() { 80 } else { at });
        }
    }
}
