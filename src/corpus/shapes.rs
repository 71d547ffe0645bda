//! Inputs of the shapes on which parsers go wrong, whatever their source says.

use arbitrary::{Result, Unstructured};

use super::amounts::Suffixes;
use crate::quantity::NANOS;

/// Enough for a pattern that backtracks to take minutes.
const RUN: usize = 48;
/// In billionths: one, the halves down to an eighth, and each decimal place that people write.
const STEPS: [u128; 7] =
    [NANOS, NANOS / 2, NANOS / 4, NANOS / 8, NANOS / 10, NANOS / 100, NANOS / 1000];

/// Those that are tried once each.
pub(super) fn listed() -> Vec<String> {
    let mut texts = Vec::new();
    for piece in [" ", "G", "a", "i", ".", ",", "_", "-", "0", "1,", "1 ", "Gi", "é", "€"] {
        let run = piece.repeat(RUN);
        texts.extend([
            format!("1{run}!"),
            format!("{run}!"),
            format!("1.{run}!"),
            format!("1{run}"),
        ]);
    }
    // A check of the length may let a shorter exponent through.
    for exponent in ["999999999", "99999999", "-999999999", "-99999999"] {
        for start in ["1e", "1E", "1.5e", "1.5E", ".1e"] {
            texts.push(format!("{start}{exponent}"));
        }
    }
    texts
}

/// A round number in some suffix, or one that falls just short of it or just past it. `most` is the
/// largest everyday amount, in billionths.
pub(super) fn round(source: &mut Unstructured, suffixes: &Suffixes, most: u128) -> Result<String> {
    let (unit, spelt) = (*source.choose(&suffixes.0)?, *source.choose(&suffixes.0)?);
    let largest = (most / unit.worth).max(1);
    let power: u128 = match source.arbitrary()? {
        true => 1 << source.int_in_range(0..=largest.ilog2())?,
        false => 10_u128.pow(source.int_in_range(0..=largest.ilog10())?),
    };
    let widest = *source.choose(&[1_u8, 9, 9, 255])?;
    let count = power * u128::from(source.int_in_range(1..=widest)?) * NANOS;
    let step = *source.choose(&STEPS)?;
    Ok(match source.int_in_range(0..=7)? {
        0..=1 => unit.whole(unit.times(count), 0),
        2..=3 => unit.fractional(unit.times(count - step), 0),
        4 => unit.fractional(unit.times(count + step), 0),
        5 => spelt.whole(unit.times(count), source.int_in_range(-1..=1)?),
        // Less than one of the base unit away, where a rounding must carry.
        _ => {
            let finest = suffixes.0.iter().min_by_key(|suffix| suffix.worth).unwrap_or(&unit);
            let reach = (NANOS / finest.worth).max(1) as i128;
            finest.whole(unit.times(count), source.int_in_range(-reach..=reach / 4)?)
        }
    })
}
