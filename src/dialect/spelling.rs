//! What each dialect's file provides. Code outside this module asks, and never matches on a dialect.

use std::panic::RefUnwindSafe;

use super::{Resource, Tier};
use crate::quantity::{Numeral, ParseError, Quantity};

/// The bounds keep the public `Contract`, which holds one, usable across threads and `catch_unwind`.
pub(super) trait Spelling: Sync + RefUnwindSafe {
    fn facts(&self) -> &Facts;

    fn parse(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError>;

    fn print(&self, quantity: Quantity, resource: Resource) -> Option<String>;

    /// What a suffix stands for, in billionths of the base unit.
    fn worth(&self, suffix: &str, resource: Resource) -> Option<u128>;

    /// The suffixes that people write, for CPU or for memory. The commonest follows the empty one.
    fn suffixes(&self, resource: Resource) -> &[&'static str];

    /// These and the rare ones, in the order in which a grid shows them.
    fn all_suffixes(&self, resource: Resource) -> Vec<&'static str> {
        self.suffixes(resource).to_vec()
    }

    /// The tier of a text that parses and has an ordinary size, for CPU or for memory.
    /// Values past the everyday range are demoted by the caller.
    fn tier(&self, text: &str, numeral: &Numeral, value: Quantity, resource: Resource) -> Tier;

    /// The platform's first release that has a suffix, unless all have it.
    fn first_release(&self, _suffix: &str) -> Option<&'static str> {
        None
    }

    /// Whether a suffix is an everyday one that few people ever write.
    fn is_rare_suffix(&self, _suffix: &str) -> bool {
        false
    }

    fn suffix_class(&self, _suffix: &str) -> SuffixClass {
        SuffixClass::Other
    }

    /// What the writer of a valid text may not expect.
    fn surprise(&self, _text: &str, _value: Quantity, _tier: Tier, _: Resource) -> Option<String> {
        None
    }
}

/// What is true of a dialect whatever the text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Facts {
    /// As `--dialect` takes it.
    pub name: &'static str,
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
    /// Whether the platform rounds a size up to whole MiB once it has read it.
    pub allots_whole_mebibytes: bool,
    /// Whether no platform stands behind it, so that a handler may refuse what it likes.
    pub is_handlers_own: bool,
}

impl Facts {
    /// What each dialect states only where it differs.
    pub(super) const USUAL: Self = Self {
        name: "",
        platform: "",
        summary: "",
        #[cfg(feature = "check")]
        cases: include_str!("../../corpus/cases/table.json"),
        base: Base::CoresAndBytes,
        measures_only_memory: false,
        is_written_as_number: false,
        has_everyday_fractions: false,
        hands_back_canonical: false,
        allots_whole_mebibytes: false,
        is_handlers_own: false,
    };
}

/// What values are counted in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Base {
    CoresAndBytes,
    CpuUnitsAndMebibytes,
}

/// Suffixes that a handler tends to get right or wrong together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SuffixClass {
    /// Smaller than a thousandth.
    Nano,
    Milli,
    Decimal,
    Binary,
    /// Any suffix of a dialect that makes no such distinctions.
    Other,
}
