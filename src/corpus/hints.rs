//! Makes inputs of the constants of a handler: its literals, and what it compares with.

use std::collections::HashSet;

use arbitrary::{Result, Unstructured};

use super::amounts::{Suffix, Suffixes, number_in};
use crate::quantity::NANOS;

/// More than this many come from data, and not from the handler's logic.
const MOST_HINTS: usize = 4000;
/// In bytes.
const LONGEST_WORD: usize = 32;

#[derive(Default)]
pub(super) struct Hints {
    known: HashSet<String>,
    /// Each could be a quantity, or a part of one.
    pub words: Vec<String>,
    /// Those that are numbers, in billionths.
    pub numbers: Vec<u128>,
}

impl Hints {
    /// Gives the inputs that a new hint calls for at once.
    pub fn add(&mut self, word: &str, suffixes: &Suffixes) -> Vec<String> {
        if !is_word(word) || self.words.len() >= MOST_HINTS || !self.known.insert(word.to_owned()) {
            return Vec::new();
        }
        self.words.push(word.to_owned());
        let mut texts = vec![word.to_owned(), format!("3{word}"), format!("1.5{word}")];
        let Some(number) = number_in(word).filter(|it| !self.numbers.contains(it)) else {
            return texts;
        };
        self.numbers.push(number);
        for suffix in &suffixes.0 {
            // It may be a count of the suffix, or an amount in the base unit.
            for amount in [suffix.times(number), number] {
                texts.push(suffix.fractional(amount, 0));
                texts.extend([-1, 0, 1].map(|steps| suffix.whole(amount, steps)));
            }
        }
        texts.sort();
        texts.dedup();
        texts
    }

    /// A hint as it is or as a part of an input, or an amount at or near one.
    pub fn near(&self, source: &mut Unstructured, suffixes: &Suffixes) -> Result<String> {
        let suffix = *source.choose(&suffixes.0)?;
        if self.numbers.is_empty() || source.ratio(1, 4)? {
            let (word, digits) = (source.choose(&self.words)?, source.int_in_range(0..=999)?);
            return Ok(match source.int_in_range(0..=3)? {
                0 => format!("{word}{}", suffix.text),
                1 => format!("{digits}{word}"),
                2 => format!("{digits}.{word}{}", suffix.text),
                _ => format!("{word}{}{}", digits % 100, suffix.text),
            });
        }
        // A handler may count in any unit, whatever its input has.
        let unit = match source.int_in_range(0..=2)? {
            0 => suffix,
            1 => Suffix { text: "", worth: NANOS },
            _ => *source.choose(&suffixes.0)?,
        };
        let amount = unit.times(self.number(source)?);
        let reach = *source.choose(&[0, 1, 1, 100])?;
        let steps = source.int_in_range(-reach..=reach)?;
        Ok(if source.ratio(1, 4)? {
            suffix.fractional(amount, steps)
        } else {
            suffix.whole(amount, steps)
        })
    }

    /// One of the numbers, or a multiple of it, with another as the remainder or not.
    pub fn number(&self, source: &mut Unstructured) -> Result<u128> {
        let number = *source.choose(&self.numbers)?;
        let bits = source.int_in_range(1..=16)?;
        let multiple = number.saturating_mul(source.int_in_range(1..=1_u32 << bits)?.into());
        Ok(match source.int_in_range(0..=3)? {
            0..=1 => number,
            2 => multiple,
            _ => multiple.saturating_add(*source.choose(&self.numbers)?),
        })
    }
}

fn is_word(text: &str) -> bool {
    let word = text.trim_end_matches(" vCPU").trim_end_matches(" GB");
    (1..=LONGEST_WORD).contains(&word.len())
        && word.chars().all(|it| it.is_ascii_alphanumeric() || "_.+-".contains(it))
}
