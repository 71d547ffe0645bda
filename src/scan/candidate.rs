//! A function that may be a handler.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::signs::{Naming, Signs};
use crate::adapter::{Handler, Language, language_for};
use crate::contract::AnswerRule;
use crate::finding::GateRule;
use crate::silence::Silence;
use crate::source::{Code, Function, SourceFile};

#[derive(Clone)]
pub(super) struct Candidate {
    pub file: Arc<SourceFile>,
    pub function: Function,
    /// With those of the tables that it reads.
    pub signs: Signs,
    pub naming: Naming,
    /// Whether it is worth naming even if it cannot be run.
    pub is_likely: bool,
    /// The other candidates that it calls.
    pub helpers: Vec<Identity>,
}

/// A function's file and name.
pub(super) type Identity = (PathBuf, String);

impl Candidate {
    pub fn new(file: &Arc<SourceFile>, function: &Function) -> Self {
        Self {
            file: file.clone(),
            function: function.clone(),
            signs: Signs::of(file.code_of(function)),
            naming: Naming::of(file.syntax.telling_part(&function.name)),
            is_likely: false,
            helpers: Vec::new(),
        }
    }

    pub fn identity(&self) -> Identity {
        (self.function.file.clone(), self.function.name.clone())
    }

    pub fn code(&self) -> Code<'_> {
        self.file.code_of(&self.function)
    }

    /// Its definition without comments, by which two revisions of it are compared.
    pub fn wording(&self) -> String {
        self.file.wording(&self.function)
    }

    /// What each comment on it says.
    pub fn silences(&self) -> Vec<Silence> {
        let is_rule = |name: &str| {
            AnswerRule::from_name(name).is_some() || GateRule::from_name(name).is_some()
        };
        let said = self
            .file
            .comments_on(&self.function)
            .into_iter()
            .map(|comment| Silence::read(comment, is_rule));
        said.filter(|silence| *silence != Silence::Nothing).collect()
    }

    pub fn is_silenced(&self, rule: &str) -> bool {
        self.silences().iter().any(|silence| silence.covers(rule))
    }

    /// `None` if it has no adapter.
    pub fn language(&self) -> Option<&'static Language> {
        language_for(self.file.syntax)
    }

    /// The file, the Go package or the chart that its spelling names.
    pub fn home(&self) -> &Path {
        self.file.syntax.home(&self.file.path)
    }

    /// `directory` is where a relative path starts.
    pub fn handler(&self, language: &'static Language, directory: &Path) -> Handler {
        let home = self.home().strip_prefix(directory).unwrap_or(self.home()).to_string_lossy();
        let target = if home.is_empty() { ".".to_owned() } else { home.into_owned() };
        Handler { language, target, name: self.name() }
    }

    /// As its language writes it.
    pub fn name(&self) -> String {
        self.file.syntax.spelt(&self.function.name)
    }
}
