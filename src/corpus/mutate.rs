//! Small changes to an input: to one of its parts, which keeps it valid, or to its characters.

use arbitrary::{Result, Unstructured};

use super::amounts::Suffixes;
use super::hints::Hints;
use crate::quantity::NANOS;

const ODD_CHARACTERS: &[char] = &[
    '0', '1', '5', '9', '.', '-', '+', 'e', 'E', 'm', 'k', 'M', 'G', 'i', 'x', '_', ',', ' ', '\t',
    '\n', '\0', '٣', '\u{a0}',
];

/// One or two characters are added, changed, doubled or dropped.
pub(super) fn garbled(source: &mut Unstructured, text: &str) -> Result<String> {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..source.int_in_range(1..=2)? {
        let at = source.int_in_range(0..=characters.len())?;
        let character = *source.choose(ODD_CHARACTERS)?;
        match source.int_in_range(0..=3)? {
            _ if at == characters.len() => characters.push(character),
            0 => characters.insert(at, character),
            1 => characters[at] = character,
            2 => characters.insert(at, characters[at]),
            _ => drop(characters.remove(at)),
        }
    }
    Ok(characters.into_iter().collect())
}

/// One part is changed. The others stay, and so do the conditions that they have met.
pub(super) fn varied(
    source: &mut Unstructured,
    text: &str,
    hints: &Hints,
    suffixes: &Suffixes,
) -> Result<String> {
    let mut parts = Parts::of(text);
    match source.int_in_range(0..=11)? {
        0..=3 => return with_one_character_changed(source, text, hints),
        4 => parts.suffix = source.choose(&suffixes.0)?.text.to_owned(),
        5 => {
            let most = *source.choose(&[3, 3, 9])?;
            parts.fraction = digits(source, 0, most)?;
            parts.has_point = !parts.fraction.is_empty();
        }
        6 => {
            let length = parts.whole.len();
            parts.whole = digits(source, length.max(2) - 1, length + 1)?;
        }
        7 => {
            let reach = *source.choose(&[1, 16, 1024])?;
            let moved = parts.count().saturating_add_signed(source.int_in_range(-reach..=reach)?);
            parts.whole = moved.to_string();
        }
        8 if !hints.numbers.is_empty() => {
            let steps = source.int_in_range(-1..=1)?;
            parts.whole = (hints.number(source)? / NANOS).saturating_add_signed(steps).to_string();
        }
        9..=10 if !hints.words.is_empty() => parts.take_in(source, hints)?,
        _ => return garbled(source, text),
    }
    Ok(parts.joined())
}

/// Mostly to a digit. The length stays, and so does the place of every other character.
fn with_one_character_changed(
    source: &mut Unstructured,
    text: &str,
    hints: &Hints,
) -> Result<String> {
    let mut characters: Vec<char> = text.chars().collect();
    let at = source.choose_index(characters.len())?;
    characters[at] = match source.int_in_range(0..=7)? {
        0 if !hints.words.is_empty() => source.choose(&hints.words)?.chars().next().unwrap_or('.'),
        _ => source.int_in_range(b'0'..=b'9')?.into(),
    };
    Ok(characters.into_iter().collect())
}

pub(super) fn digits(source: &mut Unstructured, fewest: usize, most: usize) -> Result<String> {
    let count = source.int_in_range(fewest..=most)?;
    (0..count).map(|_| source.int_in_range(b'0'..=b'9').map(char::from)).collect()
}

struct Parts {
    /// All that comes before the first digit or point.
    lead: String,
    whole: String,
    has_point: bool,
    fraction: String,
    /// With any exponent.
    suffix: String,
}

impl Parts {
    fn of(text: &str) -> Self {
        let end_of_digits =
            |text: &str| text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len());
        let start = text.find(|it: char| it.is_ascii_digit() || it == '.').unwrap_or(0);
        let (lead, rest) = text.split_at(start);
        let (whole, rest) = rest.split_at(end_of_digits(rest));
        let (has_point, rest) = rest.strip_prefix('.').map_or((false, rest), |it| (true, it));
        let (fraction, suffix) = rest.split_at(end_of_digits(rest));
        let [lead, whole, fraction, suffix] = [lead, whole, fraction, suffix].map(String::from);
        Self { lead, whole, has_point, fraction, suffix }
    }

    fn joined(&self) -> String {
        let point = if self.has_point { "." } else { "" };
        [&self.lead, &self.whole, point, &self.fraction, &self.suffix].concat()
    }

    fn count(&self) -> u128 {
        self.whole.parse().unwrap_or(0)
    }

    /// `at` counts the digits on both sides of the point.
    fn overwrite(&mut self, at: usize, digits: &str) {
        let (part, at) = match at.checked_sub(self.whole.len()).filter(|_| self.has_point) {
            Some(at) => (&mut self.fraction, at),
            None => (&mut self.whole, at),
        };
        let at = at.min(part.len());
        part.replace_range(at..part.len().min(at + digits.len()), digits);
    }

    /// Puts a hint where a handler may look for it.
    fn take_in(&mut self, source: &mut Unstructured, hints: &Hints) -> Result<()> {
        let word = source.choose(&hints.words)?.clone();
        let is_digits = word.bytes().all(|it| it.is_ascii_digit());
        match source.int_in_range(0..=3)? {
            0 if !is_digits => self.lead = word,
            _ if !is_digits => self.suffix = word,
            0 => (self.fraction, self.has_point) = (word, true),
            1 => self.overwrite(self.whole.len().saturating_sub(word.len()), &word),
            2 => self.overwrite(0, &word),
            _ => self
                .overwrite(source.int_in_range(0..=self.whole.len() + self.fraction.len())?, &word),
        }
        Ok(())
    }
}
