//! What a trace found.

use std::path::PathBuf;

use super::index::Whereabouts;
use super::rows::{Reader, SinkRow, SourceRow};
use crate::dialect::Resource;
use crate::source::Literal;

/// What is to be followed back: a parameter, or a field of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Input {
    pub parameter: usize,
    /// From the outside in.
    pub fields: Vec<String>,
}

/// One use of a function.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    /// The file and the name of the function that it is in.
    pub caller: Option<(PathBuf, String)>,
    pub origins: Vec<Origin>,
    pub destinations: Vec<Destination>,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub kind: OriginKind,
    pub at: Whereabouts,
    /// What the nearest key names.
    pub resource: Option<Resource>,
    /// A pattern that it is checked with on the way, with anchors at both ends.
    pub guard: Option<String>,
    /// Whether something on the way makes a text of it.
    pub is_text: bool,
    /// Whether the caller was given it too, and only passes it on.
    pub is_passed_on: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum OriginKind {
    Row(&'static SourceRow),
    Literal(Literal),
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Destination {
    /// `None` if it is unknown.
    pub reader: Option<Reader>,
    /// `None` too for a sum and a comparison.
    pub row: Option<&'static SinkRow>,
    pub at: Whereabouts,
    pub resource: Option<Resource>,
    /// The letters that are written after the answer, as the `m` of `-Xmx512m` is.
    pub suffix: String,
    /// For a comparison in the caller itself, so that two answers can be seen to meet there.
    pub comparison: Option<Operand>,
}

/// By its places among the calls of its file, and in that call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub call: usize,
    pub place: usize,
}

impl Origin {
    pub(super) fn unknown(at: Whereabouts) -> Self {
        Self {
            kind: OriginKind::Unknown,
            at,
            resource: None,
            guard: None,
            is_text: false,
            is_passed_on: false,
        }
    }

    pub fn row(&self) -> Option<&'static SourceRow> {
        if let OriginKind::Row(row) = self.kind { Some(row) } else { None }
    }
}
