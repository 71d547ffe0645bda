//! Sets of characters. A character whose kind the standard library cannot tell halts the worker.

use std::ops::RangeInclusive;

use super::{KNOWS_UNICODE, PACKAGE};

/// The zero of each run of ten decimal digits in Unicode's first plane, but for ASCII's.
const ZEROS: [u32; 36] = [
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6,
    0xE50, 0xED0, 0xF20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50,
    0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];
/// The only letters outside ASCII that are another case of one inside it.
const FOREIGN_CASES: [(char, char); 2] = [('k', '\u{212A}'), ('s', '\u{17F}')];

/// The driver's panic hook sends this on.
pub fn halt(unknown: &str) -> ! {
    let why =
        format!("the stand-in for {PACKAGE}, which is not installed, does not know {unknown}");
    std::panic::panic_any::<[&str; 3]>(["millicore_halt", PACKAGE, why.leak()])
}

#[derive(Clone, Debug)]
pub enum Member {
    Range(RangeInclusive<char>),
    /// Those for which the function gives this.
    Kind(fn(char) -> bool, bool),
}

#[derive(Clone, Debug)]
pub struct Class {
    pub members: Vec<Member>,
    pub is_negated: bool,
    pub ignores_case: bool,
}

impl Class {
    pub fn has(&self, letter: char) -> bool {
        let has = |member: &Member| match member {
            Member::Range(range) if self.ignores_case => {
                cases(letter).any(|it| range.contains(&it))
            }
            Member::Range(range) => range.contains(&letter),
            Member::Kind(is_of_kind, wanted) => is_of_kind(letter) == *wanted,
        };
        self.members.iter().any(has) != self.is_negated
    }
}

/// Those that a range of ASCII may have.
fn cases(letter: char) -> impl Iterator<Item = char> {
    let foreign = FOREIGN_CASES.iter().find(|it| KNOWS_UNICODE && it.1 == letter);
    let letter = foreign.map_or(letter, |it| it.0);
    [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()].into_iter()
}

/// As in `[[:digit:]]`, by the first and last character of each range.
pub fn posix(name: &str) -> Vec<Member> {
    let ends: &[u8] = match name {
        "alnum" => b"09AZaz",
        "alpha" => b"AZaz",
        "blank" => b"\t\t  ",
        "digit" => b"09",
        "lower" => b"az",
        "space" => b"\t\r  ",
        "upper" => b"AZ",
        "word" => b"09AZaz__",
        "xdigit" => b"09AFaf",
        _ => halt(&format!("[:{name}:]")),
    };
    ends.chunks(2).map(|pair| Member::Range(pair[0].into()..=pair[1].into())).collect()
}

pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() && (KNOWS_UNICODE || letter.is_ascii())
}

pub fn is_digit(letter: char) -> bool {
    match u32::from(letter) {
        _ if letter.is_ascii() || !KNOWS_UNICODE => letter.is_ascii_digit(),
        code @ ..=0xFFFF => ZEROS.iter().any(|zero| (*zero..zero + 10).contains(&code)),
        0x1D7CE..=0x1D7FF => true,
        _ if letter.is_numeric() => halt(&format!("whether {letter:?} is a digit")),
        _ => false,
    }
}

/// Marks count too, and the standard library cannot tell those. So it knows only some blocks.
pub fn is_word(letter: char) -> bool {
    match u32::from(letter) {
        _ if letter.is_ascii() || !KNOWS_UNICODE => letter.is_ascii_alphanumeric() || letter == '_',
        _ if is_digit(letter) => true,
        0x300..=0x36F | 0x483..=0x489 | 0x200C | 0x200D | 0x203F | 0x2040 | 0x2054 => true,
        0x20D0..=0x20F0 | 0xFE00..=0xFE0F | 0xFF3F => true,
        ..=0x52F | 0x660..=0x66F | 0x1680 | 0x2000..=0x2BFF | 0x3000..=0x3029 | 0x3300..=0x9FFF => {
            letter.is_alphabetic()
        }
        0xFEFF..=0xFFFF | 0x1D400..=0x1D7FF | 0x1F000..=0x1FAFF => letter.is_alphabetic(),
        _ => halt(&format!("whether {letter:?} is part of a word")),
    }
}
