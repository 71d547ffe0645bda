//! What each dialect's file provides. Code outside this module asks, and never matches on a dialect.

use super::{Resource, Tier};
use crate::quantity::{Numeral, ParseError, Quantity, Unit};

pub(super) trait Spelling {
    fn facts(&self) -> &'static Facts;

    fn parse(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError>;

    fn print(&self, quantity: Quantity, resource: Resource) -> Option<String>;

    /// The multiple of the base unit that a suffix stands for.
    fn unit(&self, suffix: &str, resource: Resource) -> Option<Unit>;

    /// The suffixes that people write, for CPU or for memory.
    fn suffixes(&self, resource: Resource) -> &'static [&'static str];

    /// The tier of a text that parses and has an ordinary size, for CPU or for memory.
    /// Values past the everyday range are demoted by the caller.
    fn tier(&self, text: &str, numeral: &Numeral, value: Quantity, resource: Resource) -> Tier;

    fn suffix_class(&self, _suffix: &str) -> SuffixClass {
        SuffixClass::Other
    }

    /// What the writer of a valid text may not expect.
    fn surprise(&self, _text: &str, _value: Quantity, _tier: Tier, _: Resource) -> Option<String> {
        None
    }
}

/// What is true of a dialect whatever the text.
pub(crate) struct Facts {
    /// The platform, for messages.
    pub platform: &'static str,
    /// The grammar in a sentence, for messages.
    pub summary: &'static str,
    /// Its own built-in inputs, as JSON.
    #[cfg(feature = "check")]
    pub cases: &'static str,
    pub base: Base,
    pub measures_only_memory: bool,
    /// Whether files hold its values as numbers, and not as strings.
    pub is_written_as_number: bool,
    /// Whether people write fractions such as `1.5`, with any digits that they like.
    pub has_everyday_fractions: bool,
    /// Whether the platform hands a value back in its canonical text, and not as it was written.
    pub hands_back_canonical: bool,
}

/// What a number with no suffix counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Base {
    CoresAndBytes,
    CpuUnitsAndMebibytes,
}

/// Suffixes that a handler tends to get right or wrong together.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SuffixClass {
    /// Smaller than a thousandth.
    Nano,
    Milli,
    Decimal,
    Binary,
    /// Any suffix of a dialect that makes no such distinctions.
    Other,
}
