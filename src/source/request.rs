//! What is to be lifted.

use std::path::Path;
use std::sync::Arc;

use super::file::SourceFile;
use super::model::Mention;
use super::outline::{Key, Part};
use super::store::Store;
use crate::error::Result;

pub(crate) struct Request<'a> {
    pub store: &'a Store,
    pub file: Arc<SourceFile>,
    /// The function, with its class or type.
    pub name: &'a str,
    /// Code that will run in the file's scope, so that all it mentions is needed too.
    pub expressions: Vec<SourceFile>,
    /// Where the worker runs, which is one place that imports start from.
    pub directory: &'a Path,
    /// Whether the compiler will be given other projects' classes.
    pub has_libraries: bool,
}

impl Request<'_> {
    pub(super) fn open(&self, path: &Path) -> Result<Arc<SourceFile>> {
        self.store.open(self.file.syntax, path)
    }

    /// The names that lead to the function.
    pub(super) fn route(&self) -> Vec<&str> {
        self.name.split("::").flat_map(|step| step.split('.')).collect()
    }

    pub(super) fn function(&self) -> &str {
        self.route().pop().unwrap_or_default()
    }

    /// The names of the file's scope that the function's route and the expressions start from.
    pub fn roots(&self) -> Vec<&str> {
        let mut roots = vec![self.route()[0]];
        for root in self.mentions().filter_map(root_of) {
            if !roots.contains(&root) {
                roots.push(root);
            }
        }
        roots
    }

    /// The part for the call. `resolve` gives the keys for a dotted name in the file's scope.
    pub(super) fn call(&self, scope: &Path, resolve: impl Fn(&[&str]) -> Vec<Key>) -> Part {
        let mut needs = resolve(&self.route());
        needs.extend(self.route().into_iter().map(Key::member));
        for mention in self.mentions() {
            if root_of(mention).is_some() {
                needs.extend(resolve(&Vec::from_iter(mention.names())));
            }
            needs.extend(mention.names().map(Key::member));
        }
        for model in self.expressions.iter().map(SourceFile::model) {
            needs.extend(model.calls.iter().filter_map(|call| call.name()).map(Key::constructed));
            // As in `getattr(Units, "scale")`.
            needs.extend(
                model.constants.iter().map(|constant| Key::member(constant.literal.text())),
            );
        }
        Part::link(vec![Key::Scope(scope.to_owned())], needs)
    }

    fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.expressions.iter().flat_map(|expression| &expression.model().mentions)
    }
}

/// The inputs hide any name of the file's.
fn root_of(mention: &Mention) -> Option<&str> {
    mention.root.as_deref().filter(|root| !matches!(*root, "value" | "other"))
}
