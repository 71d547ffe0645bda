//! Exact decimal numbers of any size. Handlers answer with values that no `Quantity` holds.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use rust_decimal::Decimal;

use crate::quantity::{Numeral, Quantity};

/// Digits past these are dropped, and magnitudes past this are never expanded, which bounds all
/// work. It is above the longest answer that the protocol carries.
const MOST_DIGITS: usize = 5_000;

/// `digits` × 10^`exponent`.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    digits: BigInt,
    exponent: i64,
}

/// The multiples of a step on either side of a number.
pub(crate) struct Neighbours {
    pub below: Number,
    pub above: Number,
    /// Where the number stands against the midpoint.
    pub side: Ordering,
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        let numeral = Numeral::scan(text);
        (numeral.has_digits() && numeral.suffix.is_empty()).then(|| Self::from(&numeral))
    }

    /// This number times 10^`tens` times 2^`twos`.
    pub fn shifted(mut self, tens: i64, twos: i32) -> Self {
        self.exponent += tens;
        if twos > 0 {
            self.digits <<= twos;
        } else if twos < 0 {
            self.digits *= BigInt::from(5).pow(twos.unsigned_abs());
            self.exponent += i64::from(twos);
        }
        self
    }

    pub fn times(&self, other: &Self) -> Self {
        Self { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
    }

    /// A number that is thousands of digits below the other adds nothing.
    pub fn plus(&self, other: &Self) -> Self {
        let is_far = (self.exponent - other.exponent).unsigned_abs() > 2 * MOST_DIGITS as u64;
        if is_far {
            return if self.abs() < other.abs() { other.clone() } else { self.clone() };
        }
        let (ours, theirs) = self.aligned(other);
        Self { digits: ours + theirs, exponent: self.exponent.min(other.exponent) }
    }

    pub fn negated(&self) -> Self {
        Self { digits: -&self.digits, exponent: self.exponent }
    }

    /// One unit of the last digit that the number was written with.
    pub fn last_digit(&self) -> Self {
        Self { digits: 1.into(), exponent: self.exponent }
    }

    pub fn from_nanos(nanos: u128) -> Self {
        Self { digits: nanos.into(), exponent: -9 }
    }

    pub fn abs(&self) -> Self {
        Self { digits: self.digits.magnitude().clone().into(), exponent: self.exponent }
    }

    pub fn sign(&self) -> Sign {
        self.digits.sign()
    }

    /// `step` must be above zero.
    pub fn neighbours(&self, step: &Self) -> Neighbours {
        let distance = self.magnitude() - step.magnitude();
        if self.sign() == Sign::NoSign || distance > MOST_DIGITS as i64 {
            return Neighbours { below: self.clone(), above: self.clone(), side: Ordering::Less };
        }
        // Anything far below the step rounds as a thousandth of it does.
        let tiny;
        let number = if distance < -3 {
            let digits = BigInt::from_biguint(self.sign(), step.digits.magnitude().clone());
            tiny = Self { digits, exponent: step.exponent - 3 };
            &tiny
        } else {
            self
        };
        let (dividend, divisor) = number.aligned(step);
        let (count, remainder) = dividend.div_mod_floor(&divisor);
        let next = &count + u8::from(remainder.sign() != Sign::NoSign);
        let steps = |count: BigInt| Self { digits: count * &step.digits, exponent: step.exponent };
        Neighbours {
            below: steps(count),
            above: steps(next),
            side: (remainder * 2_u8).cmp(&divisor),
        }
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// The power of ten nearest to the number, give or take one.
    pub fn magnitude(&self) -> i64 {
        (self.digits.bits() * 30_103 / 100_000) as i64 + self.exponent
    }

    /// Both numbers' digits at one exponent. Their magnitudes must be near each other.
    fn aligned(&self, other: &Self) -> (BigInt, BigInt) {
        let lowest = self.exponent.min(other.exponent);
        let lowered = |number: &Self| match (number.exponent - lowest) as u32 {
            places @ 0..=19 => &number.digits * 10_u64.pow(places),
            places => &number.digits * BigInt::from(10).pow(places),
        };
        (lowered(self), lowered(other))
    }
}

impl From<&Numeral<'_>> for Number {
    fn from(numeral: &Numeral) -> Self {
        let mut digits: Vec<u8> = numeral.digits().skip_while(|digit| *digit == 0).collect();
        let dropped = digits.len().saturating_sub(MOST_DIGITS);
        digits.truncate(MOST_DIGITS);
        let sign = if numeral.negative { Sign::Minus } else { Sign::Plus };
        Self {
            digits: BigInt::from_radix_be(sign, &digits, 10).unwrap_or_default(),
            exponent: numeral.exponent.unwrap_or(0) + dropped as i64
                - numeral.fraction.len() as i64,
        }
    }
}

impl From<i128> for Number {
    fn from(integer: i128) -> Self {
        Self { digits: integer.into(), exponent: 0 }
    }
}

impl From<Quantity> for Number {
    fn from(quantity: Quantity) -> Self {
        Self::from(quantity.nanos()).shifted(-9, 0)
    }
}

impl From<Decimal> for Number {
    fn from(decimal: Decimal) -> Self {
        Self::from(decimal.mantissa()).shifted(-i64::from(decimal.scale()), 0)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.sign() != other.sign() || self.sign() == Sign::NoSign {
            return self.sign().cmp(&other.sign());
        }
        match self.magnitude() - other.magnitude() {
            -2..=2 => {
                let (left, right) = self.aligned(other);
                left.cmp(&right)
            }
            distance if self.sign() == Sign::Plus => distance.cmp(&0),
            distance => 0.cmp(&distance),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    /// Plain where that is short, and otherwise the leading digits with an exponent.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.digits.magnitude().to_string();
        let digits = all.trim_end_matches('0');
        let sign = if self.sign() == Sign::Minus { "-" } else { "" };
        let point = all.len() as i64 + self.exponent;
        let places = point.unsigned_abs() as usize;
        match point {
            _ if digits.is_empty() => f.write_str("0"),
            -20..=0 if digits.len() <= 36 => write!(f, "{sign}0.{}{digits}", "0".repeat(places)),
            1..=30 if digits.len() <= places => write!(f, "{sign}{digits:0<places$}"),
            1..=30 if digits.len() <= 36 => {
                write!(f, "{sign}{}.{}", &digits[..places], &digits[places..])
            }
            _ => {
                let (first, rest) = (&digits[..1], &digits[1..digits.len().min(12)]);
                let dot = if rest.is_empty() { "" } else { "." };
                let more = if digits.len() > 12 { "..." } else { "" };
                write!(f, "{sign}{first}{dot}{rest}{more}e{}", point - 1)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn order_does_not_expand_exponents() {
        let texts = ["-1e999999999", "-2", "-1e-999999999", "0e99", "0.0999", "0.1", "1e999999999"];
        assert!(texts.map(number).is_sorted_by(|a, b| a < b));
        assert_eq!(number("1.50"), number("15e-1"));
    }

    #[test]
    fn neighbours_are_multiples_of_the_step() {
        let cases = [
            ("1.5", "1", "1 2"),
            ("-1.5", "1", "-2 -1"),
            ("4", "2", "4 4"),
            ("0.3", "0.25", "0.25 0.5"),
            ("-1e-999999999", "128", "-128 0"),
            ("1e999999999", "1", "1e999999999 1e999999999"),
        ];
        for (value, step, expected) in cases {
            let found = number(value).neighbours(&number(step));
            assert_eq!(format!("{} {}", found.below, found.above), expected);
        }
    }
}
