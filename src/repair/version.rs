//! The source as it would be after some edits. Nothing is written to try one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::source::{Rewrite, SourceFile, Store};

/// The files that differ from those which were scanned.
#[derive(Clone, Default)]
pub(super) struct Version(pub BTreeMap<PathBuf, Arc<SourceFile>>);

impl Version {
    pub fn over(&self, scanned: &Store) -> Store {
        self.0.values().cloned().fold(scanned.clone(), Store::with_overlay)
    }

    /// `None` if it changes nothing, or does not parse.
    pub fn after(&self, rewrite: &Rewrite) -> Option<Self> {
        let text = rewrite.text().filter(|text| text != rewrite.file.text())?;
        self.with_text(&rewrite.file, &text)
    }

    pub fn with_text(&self, file: &SourceFile, text: &str) -> Option<Self> {
        let edited = SourceFile::parse(file.syntax, &file.path, text).ok()?;
        let parses = edited.model().gaps.len() <= file.model().gaps.len();
        let mut version = self.clone();
        version.0.insert(file.path.clone(), Arc::new(edited));
        parses.then_some(version)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.0.keys().eq(other.0.keys())
            && self.0.values().zip(other.0.values()).all(|(own, its)| own.text() == its.text())
    }
}
