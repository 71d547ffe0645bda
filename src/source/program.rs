//! What a worker is built from: some files, each with the edits to its original's bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::SourceFile;
use super::mark::Mark;
use super::model::Function;
use crate::edit::{self, Conflict, Edit};
use crate::error::{Error, Result};
use crate::files::shown;
use crate::lines::Positions;
use crate::printable::printable;

#[derive(Default)]
pub(crate) struct Program {
    files: BTreeMap<PathBuf, (Arc<str>, Vec<Edit>)>,
    /// The files that lifting read, and of which nothing is needed.
    pub unused: BTreeSet<PathBuf>,
    /// If it is lifted, what it imports from outside the repository.
    pub packages: Option<BTreeSet<String>>,
    /// Why an answer might differ from that of the whole program.
    pub doubts: Vec<String>,
    /// If it has probes, what they stand for.
    pub marks: Vec<Mark>,
}

impl Program {
    /// One file, whole.
    pub fn of(file: &SourceFile) -> Self {
        Self {
            files: [(file.path.clone(), (file.text.clone(), Vec::new()))].into(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, path: &Path, text: impl Into<Arc<str>>, edits: Vec<Edit>) {
        self.files.insert(path.to_owned(), (text.into(), edits));
        self.unused.remove(path);
    }

    pub fn edit(&mut self, path: &Path, edit: Edit) {
        self.files.entry(path.to_owned()).or_default().1.push(edit);
        self.unused.remove(path);
    }

    pub fn append(&mut self, path: &Path, code: &str) {
        let end = self.files.get(path).map_or(0, |(text, _)| text.len());
        self.edit(path, Edit::insertion(end, code));
    }

    /// Puts code where it sees all that a function does.
    pub fn add_beside(&mut self, function: &Function, code: &str) {
        let end = self.files.get(&function.file).map_or(0, |(text, _)| text.len());
        self.edit(&function.file, Edit::insertion(function.scope_end.unwrap_or(end), code));
    }

    /// Whether no edit has touched these bytes yet.
    pub fn keeps(&self, path: &Path, span: &Range<usize>) -> bool {
        let touches = |edit: &Edit| edit.span.start < span.end && span.start < edit.span.end;
        self.files.get(path).is_some_and(|(_, edits)| !edits.iter().any(touches))
    }

    /// Whether one edit takes all these bytes away.
    pub(super) fn replaces(&self, path: &Path, span: &Range<usize>) -> bool {
        let covers = |edit: &Edit| edit.span.start <= span.start && span.end <= edit.span.end;
        self.files.get(path).is_some_and(|(_, edits)| edits.iter().any(covers))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn packages(&self) -> impl Iterator<Item = &String> {
        self.packages.iter().flatten()
    }

    pub fn used_texts(&self) -> Result<BTreeMap<PathBuf, String>> {
        let mut texts = self.texts()?;
        texts.retain(|path, _| !self.unused.contains(path));
        Ok(texts)
    }

    /// Each file with its edits made, by its original's path.
    pub fn texts(&self) -> Result<BTreeMap<PathBuf, String>> {
        let mut texts = BTreeMap::new();
        for (path, (text, edits)) in &self.files {
            let edited = edit::apply(text, edits).map_err(|Conflict(at)| {
                let file = printable(&shown(path));
                let line = Positions::new(text).of(at).0;
                Error::unsuited(format!(
                    "{file}:{line}: two of millicore's edits conflict here; leave out --extract"
                ))
            })?;
            texts.insert(path.clone(), edited);
        }
        Ok(texts)
    }
}
