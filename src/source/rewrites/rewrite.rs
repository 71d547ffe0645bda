//! What a rewrite is asked with, and what it gives.

use std::sync::Arc;

use crate::edit::{self, Edit};
use crate::source::file::SourceFile;

#[derive(Clone)]
pub(crate) struct Rewrite {
    pub file: Arc<SourceFile>,
    pub(super) edits: Vec<Edit>,
}

/// The ways to write a number that a handler does not read yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Forms {
    pub fraction: bool,
    pub exponent: bool,
}

/// Each suffix, with what one of it comes to in the answer. A bare number has the empty suffix.
pub(crate) struct Worths(pub Vec<(&'static str, f64)>);

impl Rewrite {
    /// The file's new text, with the line endings that it had. `None` if the edits overlap.
    pub fn text(&self) -> Option<String> {
        let old = self.file.text();
        let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let ended = |edit: &Edit| {
            Edit::new(edit.span.clone(), edit.text.replace("\r\n", "\n").replace('\n', ending))
        };
        edit::apply(old, &Vec::from_iter(self.edits.iter().map(ended))).ok()
    }

    /// How many bytes it writes and deletes.
    pub fn size(&self) -> usize {
        self.edits.iter().map(|edit| edit.span.len() + edit.text.len()).sum()
    }

    /// The byte of its first edit.
    pub fn at(&self) -> usize {
        self.edits.first().map_or(0, |edit| edit.span.start)
    }
}

impl Worths {
    pub fn of(&self, suffix: &str) -> Option<f64> {
        self.0.iter().find(|(known, _)| *known == suffix).map(|(_, worth)| *worth)
    }

    /// The same for a text of the source, which may have changed its input's case, or have `K`.
    pub(super) fn of_literal(&self, text: &str) -> Option<f64> {
        let alike = || self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(text));
        self.of(text).or_else(|| alike().map(|(_, worth)| *worth)).filter(|_| !text.is_empty())
    }
}
