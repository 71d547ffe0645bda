//! Why a text is not a quantity, and where.

use std::fmt;
use std::ops::Range;

use super::Numeral;
use crate::named::named_enum;

/// A text that is not a quantity.
///
/// ```
/// use millicore::{ErrorKind, Quantity};
///
/// let error = "1GB".parse::<Quantity>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownSuffix);
/// assert_eq!(&"1GB"[error.range()], "GB");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ErrorKind,
    range: Range<usize>,
}

named_enum! {
    /// What is wrong with a text. It displays as the kebab-case name that `explain` gives.
    #[non_exhaustive]
    pub enum ErrorKind {
        /// There is no text.
        Empty = "empty",
        /// A sign, point or suffix with no digits, such as `Mi`.
        NoDigits = "no-digits",
        /// The text does not start with a number.
        NotANumber = "not-a-number",
        /// A spelling of NaN or infinity.
        NonFinite = "non-finite",
        /// A space or an invisible character.
        Whitespace = "whitespace",
        /// A character that has no place in a number, such as a comma.
        UnexpectedCharacter = "unexpected-character",
        /// A suffix that the dialect does not have.
        UnknownSuffix = "unknown-suffix",
        /// An exponent that is malformed, has a suffix after it, or is not in the dialect.
        BadExponent = "bad-exponent",
        /// A magnitude or an exponent too large to hold.
        OutOfRange = "out-of-range",
        /// A sign that the dialect does not allow.
        Sign = "sign",
        /// A fraction where the dialect wants a whole number.
        Fraction = "fraction",
        /// Go's underscores or hexadecimal floats, which Compose accepts by accident.
        GoSpelling = "go-spelling",
    }
}

impl ParseError {
    /// What is wrong.
    #[inline]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The bytes at fault. The range always lies on character boundaries.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    #[inline]
    pub(crate) fn new(kind: ErrorKind, range: Range<usize>) -> Self {
        Self { kind, range }
    }

    pub(crate) fn whole(kind: ErrorKind, text: &str) -> Self {
        Self::new(kind, 0..text.len())
    }

    /// The likeliest reason why a text is not a number followed by a known suffix.
    #[cold]
    pub(crate) fn diagnose(text: &str) -> Self {
        let numeral = Numeral::scan(text);
        let suffix = numeral.suffix;
        let start = text.len() - suffix.len();
        if let Some((at, blank)) = suffix.char_indices().find(|&(_, c)| is_blank(c)) {
            return Self::new(ErrorKind::Whitespace, start + at..start + at + blank.len_utf8());
        }
        if !numeral.has_digits() {
            let kind = match text {
                "" => ErrorKind::Empty,
                _ if is_non_finite(suffix) => ErrorKind::NonFinite,
                _ => ErrorKind::NotANumber,
            };
            return Self::whole(kind, text);
        }
        if numeral.exponent.is_some() || matches!(suffix, "e" | "e+" | "e-" | "E+" | "E-") {
            let letter = text.find(['e', 'E']).unwrap_or(start);
            return Self::new(ErrorKind::BadExponent, letter..text.len());
        }
        match suffix.chars().next() {
            Some(c) if !c.is_alphabetic() => {
                Self::new(ErrorKind::UnexpectedCharacter, start..start + c.len_utf8())
            }
            _ => Self::new(ErrorKind::UnknownSuffix, start..text.len()),
        }
    }
}

/// Whitespace, and the invisible characters that pasting leaves behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn is_non_finite(text: &str) -> bool {
    ["nan", "snan", "inf", "∞"]
        .iter()
        .any(|word| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            ErrorKind::Empty => "the value is empty",
            ErrorKind::NoDigits => "the number has no digits",
            ErrorKind::NotANumber => "a quantity starts with a number in the digits 0 to 9",
            ErrorKind::NonFinite => "NaN and infinity are not quantities",
            ErrorKind::Whitespace => "whitespace is not allowed here",
            ErrorKind::UnexpectedCharacter => "this character has no place in a number",
            ErrorKind::UnknownSuffix => "unknown suffix",
            ErrorKind::BadExponent => "this exponent is malformed or not allowed here",
            ErrorKind::OutOfRange => "the value or its exponent is out of range",
            ErrorKind::Sign => "this sign is not allowed here",
            ErrorKind::Fraction => "a whole number is needed",
            ErrorKind::GoSpelling => "underscores and hexadecimal floats work only by accident",
        })
    }
}

impl std::error::Error for ParseError {}
