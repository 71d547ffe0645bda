//! Any dialect, built in or not, and the questions that it answers.

use std::fmt;

use super::Resource;
use super::spelling::{Base, Facts, Spelling, SuffixClass};
use crate::quantity::{ParseError, Quantity};

/// The public `Dialect` can name only the built-in ones. This also holds a user's table, a
/// handler's own spelling, or a plain count of some unit.
#[derive(Clone, Copy)]
pub(crate) struct Grammar(pub(super) &'static dyn Spelling);

impl Grammar {
    pub fn parse(self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        self.0.parse(text, resource)
    }

    pub fn print(self, quantity: Quantity, resource: Resource) -> Option<String> {
        self.0.print(quantity, resource)
    }

    /// What a suffix stands for, in billionths of the base unit.
    pub fn worth(self, suffix: &str, resource: Resource) -> Option<u128> {
        self.0.worth(suffix, resource)
    }

    /// The suffixes that people write.
    pub fn suffixes(self, resource: Resource) -> &'static [&'static str] {
        self.0.suffixes(resource)
    }

    pub fn commonest_suffix(self, resource: Resource) -> Option<&'static str> {
        self.suffixes(resource).iter().copied().find(|suffix| !suffix.is_empty())
    }

    pub fn all_suffixes(self, resource: Resource) -> Vec<&'static str> {
        self.0.all_suffixes(resource)
    }

    pub fn is_rare_suffix(self, suffix: &str) -> bool {
        self.0.is_rare_suffix(suffix)
    }

    pub fn first_release(self, suffix: &str) -> Option<&'static str> {
        self.0.first_release(suffix)
    }

    pub fn suffix_class(self, suffix: &str) -> SuffixClass {
        self.0.suffix_class(suffix)
    }

    pub fn facts(self) -> &'static Facts {
        self.0.facts()
    }

    /// The base unit, as a power of two of cores or of bytes.
    pub fn base_power(self, resource: Resource) -> i32 {
        match (self.facts().base, resource.has_memory()) {
            (Base::CoresAndBytes, _) => 0,
            (Base::CpuUnitsAndMebibytes, false) => -10,
            (Base::CpuUnitsAndMebibytes, true) => 20,
        }
    }
}

impl PartialEq for Grammar {
    /// Two tables may have one name, as in two revisions of `millicore.toml`.
    fn eq(&self, other: &Self) -> bool {
        let is_worth_the_same =
            |suffix| self.worth(suffix, Resource::Any) == other.worth(suffix, Resource::Any);
        self.facts() == other.facts()
            && self.all_suffixes(Resource::Any).into_iter().all(is_worth_the_same)
    }
}

impl fmt::Display for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().name)
    }
}

impl fmt::Debug for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
