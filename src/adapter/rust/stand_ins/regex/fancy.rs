//! Stands in for fancy-regex, where a search may fail. A pattern that needs more than regex has,
//! such as a look-ahead, halts.

#[allow(dead_code, reason = "only what is the same in fancy-regex is passed on")]
mod api;
mod classes;
mod machine;
mod syntax;

pub use api::{Captures, Error, Match};

const PACKAGE: &str = "fancy-regex";
/// Whether `\d`, `\s`, `\w` and letter case go beyond ASCII.
const KNOWS_UNICODE: bool = true;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Regex(api::Regex);

impl Regex {
    pub fn new(pattern: &str) -> Result<Self> {
        api::Regex::new(pattern).map(Self)
    }

    pub fn is_match(&self, text: &str) -> Result<bool> {
        Ok(self.0.is_match(text))
    }

    pub fn find<'h>(&self, text: &'h str) -> Result<Option<Match<'h>>> {
        Ok(self.0.find(text))
    }

    pub fn captures<'h>(&self, text: &'h str) -> Result<Option<Captures<'h>>> {
        Ok(self.0.captures(text))
    }
}
