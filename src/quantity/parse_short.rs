//! The fast path: an unsigned number that fits 64 bits and needs no rounding, then a suffix.
//!
//! Real values differ in length, point and suffix from one to the next, so a loop over their bytes
//! spends its time on mispredicted branches. Here the suffix, and a number of up to four
//! characters, are read without a branch that depends on them: what varies is looked up in tables
//! of masks and weights. Whatever is unusual is left to the general parser.

use super::value::NANOS_LIMIT;
use super::{BINARY_CAP, Format, NANOS, Quantity, Unit};

/// Multiplying by this repeats a value in each of a word's four 16-bit lanes.
const EACH_LANE: u64 = 0x0001_0001_0001_0001;
/// The row of [`Tables::factors`] that takes no number.
const NO_UNIT: u8 = 16;
const MOST_PLACES: usize = 3;

/// How to read the lanes of a number with a given length and point.
#[derive(Clone, Copy)]
struct Layout {
    /// Turns digits into their values and the point into zero.
    characters: u64,
    /// Carries past the low nibble from a digit above 9, or from a point that is not one.
    headroom: u64,
    /// Each lane's power of ten, in reverse, so that a product has their sum in its top lane.
    weights: u64,
    places: usize,
}

/// For one unit and number of decimal places.
#[derive(Clone, Copy)]
struct Factor {
    /// The nano-units that the last digit stands for.
    nanos: u128,
    /// The numbers from `least` on, `count` of them, need no rounding, cap or change of format.
    least: u32,
    count: u64,
    format: Format,
}

struct Tables {
    /// The row of `factors`, by whether the text ends in `i` and then by the suffix's letter.
    units: [[u8; 256]; 2],
    /// By length less one, plus 4 and 8 if the second and third lanes hold digits.
    shapes: [Layout; 16],
    factors: [[Factor; MOST_PLACES + 1]; 32],
}

static TABLES: Tables = {
    let nothing = Factor { nanos: 0, least: 0, count: 0, format: Format::DecimalSI };
    let mut tables = Tables {
        units: [[NO_UNIT; 256]; 2],
        shapes: [shape(0); 16],
        factors: [[nothing; MOST_PLACES + 1]; 32],
    };
    let mut index = 0;
    while index < 16 * (MOST_PLACES + 1) {
        let (row, places) = (index % 16, index / 16);
        let (unit, suffix, _) = Unit::TABLE[row];
        match suffix.as_bytes() {
            [letter, rest @ ..] => tables.units[rest.len()][*letter as usize] = row as u8,
            [] => tables.units[0]
                .split_at_mut(b'0' as usize)
                .1
                .split_at_mut(10)
                .0
                .copy_from_slice(&[row as u8; 10]),
        }
        tables.shapes[row] = shape(row);
        tables.factors[row][places] = factor(unit, 10_u128.pow(places as u32));
        index += 1;
    }
    tables
};

/// Which of a short number's characters each lane holds. Some stand twice, and are counted once.
const fn lanes(length: usize) -> [usize; 4] {
    [0, length / 4, length / 2, length - 1]
}

const fn shape(index: usize) -> Layout {
    let length = index % 4 + 1;
    let point = match (length, index / 4) {
        (4, 0b10) => 1,
        (3 | 4, 0b01) => length / 2,
        // Any other character that is no digit then fails as one.
        _ => length,
    };
    let places = length.saturating_sub(point + 1);
    let mut shape = Layout { characters: 0, headroom: 0, weights: 0, places };
    let (mut lane, mut weight) = (4, 1);
    while lane > 0 {
        lane -= 1;
        let at = lanes(length)[lane];
        let (character, most) = if at == point { (b'.', 0) } else { (b'0', 9) };
        shape.characters += (character as u64) << (16 * lane);
        shape.headroom += (15 - most) << (16 * lane);
        if at != point && (lane == 3 || at != lanes(length)[lane + 1]) {
            shape.weights += weight << (16 * (3 - lane));
            weight *= 10;
        }
    }
    shape
}

const fn factor(unit: Unit, divisor: u128) -> Factor {
    let nanos = unit.nanos() / divisor;
    // A binary value changes its format below one, and is capped.
    let (least, most, format) = match unit.is_binary() {
        true => (NANOS, BINARY_CAP, Format::BinarySI),
        false => (0, NANOS_LIMIT, Format::DecimalSI),
    };
    if !unit.nanos().is_multiple_of(divisor) {
        return Factor { nanos, least: 0, count: 0, format };
    }
    let (least, most) = (least.div_ceil(nanos), most / nanos);
    // `most` itself is left out, so no value reaches the limit.
    let count = if most >> 63 == 0 { (most - least) as u64 } else { i64::MAX as u64 };
    Factor { nanos, least: least as u32, count, format }
}

#[inline(always)]
pub(super) fn parse(text: &[u8]) -> Option<Quantity> {
    let last = *text.last()?;
    let ends_in_i = usize::from(last == b'i');
    let letter = *text.get((text.len() - 1).wrapping_sub(ends_in_i))?;
    let number = text.get(..text.len().wrapping_sub(ends_in_i + usize::from(last > b'9')))?;
    let (digits, places) =
        if (1..=4).contains(&number.len()) { read_short(number)? } else { read_long(number)? };

    let unit = usize::from(TABLES.units[ends_in_i][usize::from(letter)]);
    let factor = &TABLES.factors[unit % 32][places % (MOST_PLACES + 1)];
    if digits.wrapping_sub(factor.least.into()) >= factor.count {
        return None;
    }
    Some(Quantity { nanos: (u128::from(digits) * factor.nanos) as i128, format: factor.format })
}

/// The digits of one to four characters, and how many of them are after a point.
#[inline]
fn read_short(number: &[u8]) -> Option<(u64, usize)> {
    let [first, second, third, fourth] = lanes(number.len()).map(|at| u64::from(number[at]));
    // A digit has bit 4 set and a point has not.
    let index = number.len() - 1 + ((second & 16) / 4 + (third & 16) / 2) as usize;
    let shape = &TABLES.shapes[index % 16];
    let digits = (first + (second << 16) + (third << 32) + (fourth << 48)) ^ shape.characters;
    let is_number = (digits + shape.headroom) & (EACH_LANE * 0xfff0) == 0;
    is_number.then_some((digits.wrapping_mul(shape.weights) >> 48, shape.places))
}

fn read_long(number: &[u8]) -> Option<(u64, usize)> {
    if !(5..=19).contains(&number.len()) {
        return None;
    }
    let (mut digits, mut places) = (0, None);
    for (at, character) in number.iter().enumerate() {
        match character {
            b'0'..=b'9' => digits = digits * 10 + u64::from(character - b'0'),
            b'.' if places.is_none() => places = Some(number.len() - 1 - at),
            _ => return None,
        }
    }
    Some((digits, places.unwrap_or(0))).filter(|(_, places)| *places <= MOST_PLACES)
}

#[cfg(test)]
mod tests {
    use super::parse;

    /// Giving up is never wrong, only slow, so no test of answers can notice it.
    #[test]
    fn everyday_spellings_take_the_fast_path() {
        let texts = ["0", "9", "42", "500", "1.5", "1500m", "0.25", "5n", "129M", "1Ki", "0.5Gi"];
        for text in texts.into_iter().chain([
            "512Mi",
            "99999999",
            "16374584Ki",
            "1.001",
            "12.5",
            "0.001Ki",
            "63.999Ti",
            "3060164198400m",
        ]) {
            assert!(parse(text.as_bytes()).is_some(), "{text}");
        }
    }
}
