//! A slow, plainly correct reading of quantities in big integers. It shares no code with the core.

use num_bigint::BigInt;
use num_integer::Integer;

pub const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
pub const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    DecimalSI,
    BinarySI,
    DecimalExponent,
}

pub fn power(base: u32, exponent: usize) -> BigInt {
    BigInt::from(base).pow(exponent as u32)
}

pub fn in_range(nanos: &BigInt) -> bool {
    nanos.magnitude() < power(10, 38).magnitude()
}

fn binary_cap() -> BigInt {
    BigInt::from(i64::MAX) * power(10, 9)
}

fn natural(digits: &str) -> Option<BigInt> {
    digits.chars().all(|c| c.is_ascii_digit()).then(|| digits.parse().ok())?
}

fn without_sign(text: &str) -> (i32, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Digits with at most one point, as a numerator of nano-units and a denominator, then the rest.
fn leading_number(text: &str) -> Option<(BigInt, BigInt, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &text[..text.len() - rest.len()];
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    Some((natural(&format!("{whole}{fraction}"))? * power(10, 9), power(10, fraction.len()), rest))
}

/// Nano-units and style of a Kubernetes quantity.
pub fn kubernetes(text: &str) -> Option<(BigInt, Style)> {
    let (sign, unsigned) = without_sign(text);
    let (mut numerator, mut denominator, suffix) = leading_number(unsigned)?;
    let mut style = if let Some(index) = DECIMAL.iter().position(|known| *known == suffix) {
        numerator *= power(1000, index);
        denominator *= power(10, 9);
        Style::DecimalSI
    } else if let Some(index) = BINARY.iter().position(|known| *known == suffix) {
        numerator *= power(1024, index);
        Style::BinarySI
    } else {
        let (exponent_sign, digits) = without_sign(suffix.strip_prefix(['e', 'E'])?);
        let exponent = i32::try_from(natural(digits)?).ok()?;
        // Past this, anything but zero is out of range or below one nano-unit.
        let factor = power(10, (exponent as usize).min(text.len() + 50));
        *(if exponent_sign < 0 { &mut denominator } else { &mut numerator }) *= factor;
        Style::DecimalExponent
    };
    let mut nanos = numerator.div_ceil(&denominator);
    if style == Style::BinarySI {
        nanos = nanos.min(binary_cap());
        if nanos > BigInt::ZERO && nanos < power(10, 9) {
            style = Style::DecimalSI;
        }
    }
    in_range(&nanos).then(|| (nanos * sign, style))
}

/// The canonical text, found by trying every suffix from the largest down.
pub fn canonical(nanos: &BigInt, style: Style) -> String {
    if *nanos == BigInt::ZERO {
        return "0".into();
    }
    let in_units = |unit: BigInt, suffix: &str| {
        nanos.is_multiple_of(&unit).then(|| format!("{}{suffix}", nanos / &unit))
    };
    let size = BigInt::from(nanos.magnitude().clone());
    let is_binary = style == Style::BinarySI && size >= power(10, 9) * 1024 && size <= binary_cap();
    let binary = (0..7).rev().find_map(|i| in_units(power(1024, i) * power(10, 9), BINARY[i]));
    let decimal = (0..13).rev().find_map(|i| match (style, 3 * i as i32 - 9) {
        (Style::DecimalExponent, 0) => in_units(power(1000, i), ""),
        (Style::DecimalExponent, exponent) => in_units(power(1000, i), &format!("e{exponent}")),
        _ => in_units(power(1000, i), DECIMAL.get(i)?),
    });
    binary.filter(|_| is_binary).or(decimal).expect("every value is whole in nano-units")
}

pub fn ecs_container(text: &str) -> Option<BigInt> {
    Some(natural(text)? * power(10, 9)).filter(in_range)
}

pub fn ecs_task(text: &str) -> Option<BigInt> {
    let (numerator, denominator, word) = leading_number(text.trim_matches(' '))?;
    let nanos = match word.trim_start_matches(' ').to_ascii_lowercase().as_str() {
        "vcpu" | "gb" => numerator * 1024 / denominator,
        "" if numerator.is_multiple_of(&(&denominator * power(10, 9))) => numerator / denominator,
        _ => return None,
    };
    Some(nanos).filter(in_range)
}

pub fn jvm(text: &str) -> Option<BigInt> {
    let text = text.to_ascii_lowercase();
    let steps = "kmgt".chars().position(|letter| text.ends_with(letter)).map_or(0, |i| i + 1);
    let number = &text[..text.len() - steps.min(1)];
    let count = match number.strip_prefix("0x") {
        Some(hex) if hex.chars().all(|c| c.is_ascii_hexdigit()) => {
            BigInt::parse_bytes(hex.as_bytes(), 16)?
        }
        _ => natural(number)?,
    };
    let bytes = count * power(1024, steps);
    (bytes < power(2, 64)).then(|| bytes * power(10, 9))
}

/// A number of some power of bytes, which must fit in an `i64`.
fn size(number: &str, has_fractions: bool, base: u32, exponent: usize) -> Option<BigInt> {
    let (numerator, denominator, rest) = leading_number(number)?;
    let nanos = numerator * power(base, exponent) / denominator;
    let is_spelt_right = rest.is_empty() && (has_fractions || !number.contains('.'));
    (is_spelt_right && nanos <= binary_cap()).then_some(nanos)
}

/// A text's number, and the letters that end it.
fn split_letters(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len())
}

/// The place of a suffix among these letters, from 1. It may have a `b` after it.
fn order_among(letters: &str, suffix: &str) -> Option<usize> {
    let suffix = suffix.to_ascii_lowercase();
    let is_it = |letter: char| suffix == format!("{letter}") || suffix == format!("{letter}b");
    Some(letters.chars().position(is_it)? + 1)
}

pub fn spark(text: &str) -> Option<BigInt> {
    match split_letters(text) {
        (number, "" | "b" | "B") => size(number, false, 1024, 0),
        (number, suffix) => {
            let lower = suffix.to_ascii_lowercase();
            let letter =
                lower.strip_suffix("ib").or(lower.strip_suffix('i')).filter(|it| it.len() == 1);
            size(number, false, 1024, order_among("kmgtp", letter.unwrap_or(suffix))?)
        }
    }
}

pub fn slurm(text: &str) -> Option<BigInt> {
    match split_letters(text) {
        (number, "") => size(number, false, 1024, 2),
        (number, suffix) => size(number, false, 1024, order_among("kmgt", suffix)?),
    }
}

pub fn go(text: &str) -> Option<BigInt> {
    let (number, suffix) = split_letters(text);
    let order = ["B", "KiB", "MiB", "GiB", "TiB"].iter().position(|known| *known == suffix);
    size(number, false, 1024, order.or(suffix.is_empty().then_some(0))?)
}

pub fn human(text: &str) -> Option<BigInt> {
    let (number, suffix) = split_letters(text);
    if suffix.is_empty() {
        return size(number, true, 1000, 0);
    }
    let is_word = matches!(suffix, "byte" | "bytes" | "Byte" | "Bytes");
    let prefix = if is_word { "" } else { suffix.strip_suffix('B')? };
    let number = number.strip_suffix(' ').unwrap_or(number);
    let decimal = DECIMAL[3..].iter().position(|known| *known == prefix.replace('K', "k"));
    match decimal {
        Some(order) => size(number, true, 1000, order),
        None => size(number, true, 1024, BINARY.iter().position(|known| *known == prefix)?),
    }
}
