//! A function or a slice that may be a handler.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::signs::{Naming, Signs};
use crate::adapter::{Handler, Language, language_for};
use crate::contract::AnswerRule;
use crate::finding::GateRule;
use crate::silence::Silence;
use crate::source::{Code, Cut, Function, Proposal, Slice, SourceFile};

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
    /// With this, `function` has the name of the definition and the place of the slice.
    pub slice: Option<Arc<Proposal>>,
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
            slice: None,
        }
    }

    pub fn identity(&self) -> Identity {
        let ends = self.ends().map(|it| format!(" {} {}", it.from, it.to)).unwrap_or_default();
        (self.function.file.clone(), self.function.name.clone() + &ends)
    }

    pub fn ends(&self) -> Option<&Slice> {
        self.slice.as_ref().map(|proposal| &proposal.slice)
    }

    pub fn cut(&self) -> Option<&Cut> {
        self.slice.as_ref()?.cut.as_ref().ok()
    }

    /// Whether it is a function, and a slice is a part of it.
    pub fn holds(&self, slice: &Self) -> bool {
        self.slice.is_none()
            && self.function.file == slice.function.file
            && self.function.span.contains(&slice.function.span.start)
    }

    pub fn code(&self) -> Code<'_> {
        self.file.code_of(&self.function)
    }

    /// Its definition without comments, by which two revisions of it are compared.
    pub fn wording(&self) -> String {
        self.cut().map_or_else(|| self.file.wording(&self.function), |cut| cut.code.clone())
    }

    /// What each comment on it says, and for a slice each on the functions around it.
    pub fn silences(&self) -> Vec<Silence> {
        let is_rule = |name: &str| {
            AnswerRule::from_name(name).is_some() || GateRule::from_name(name).is_some()
        };
        let functions = self.file.model().functions.iter().filter(|_| self.slice.is_some());
        let around = functions.filter(|it| it.span.contains(&self.function.span.start));
        let comments = around.chain([&self.function]).flat_map(|it| self.file.comments_on(it));
        let said = comments.map(|comment| Silence::read(comment, is_rule));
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
