//! The dialects that a name can mean.

use super::{Dialect, Grammar, own};

/// The built-in dialects, and those that a user has declared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub declared: Vec<Grammar>,
}

impl Catalogue {
    pub fn find(&self, name: &str) -> Option<Grammar> {
        self.all().find(|grammar| grammar.facts().name == name)
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.all().map(|grammar| grammar.facts().name).collect()
    }

    fn all(&self) -> impl Iterator<Item = Grammar> {
        let built_in = Dialect::ALL.iter().map(|dialect| dialect.grammar());
        built_in.chain([own::unlearnt()]).chain(self.declared.iter().copied())
    }
}
