//! What linting some files came to.

use crate::error::Error;
use crate::finding::Finding;
use crate::named::named_enum;

#[derive(Default)]
pub(crate) struct Linted {
    pub findings: Vec<Finding>,
    /// Files of a format that is checked.
    pub checked: usize,
    /// Values that were judged.
    pub quantities: usize,
    /// Files with a document that waits to be rendered.
    pub templates: usize,
    /// Paths that were named, and are excluded.
    pub excluded: usize,
    /// Findings that were repaired.
    pub fixed: usize,
    /// Findings that the base revision has too.
    pub inherited: usize,
    /// Only with `--render`.
    pub rendering: Option<Rendering>,
    /// Only if they were asked for.
    pub passed_over: Option<Vec<PassedOver>>,
    /// Files that could not be read or written.
    pub errors: Vec<Error>,
    /// Sentences for people.
    pub notes: Vec<String>,
}

/// Counts of charts and overlays.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rendering {
    pub rendered: usize,
    pub failed: usize,
}

/// A value that looks like a quantity and was not judged.
pub(crate) struct PassedOver {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub value: String,
    pub reason: Reason,
}

named_enum! {
    pub(crate) enum Reason {
        NotKnown = "not-known-yet",
        Template = "in-template",
        Unreadable = "does-not-parse",
        NoKnownPlace = "no-known-place",
    }
}

impl Linted {
    pub(super) fn add(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.checked += other.checked;
        self.quantities += other.quantities;
        self.templates += other.templates;
        self.fixed += other.fixed;
        if let Some(values) = other.passed_over {
            self.passed_over.get_or_insert_default().extend(values);
        }
        if let Some(Rendering { rendered, failed }) = other.rendering {
            let own = self.rendering.get_or_insert_default();
            (own.rendered, own.failed) = (own.rendered + rendered, own.failed + failed);
        }
        self.errors.extend(other.errors);
    }
}
