//! What a scan found. The renderers turn this into text.

use super::candidate::{Candidate, Identity};
use super::files::Skipped;
use crate::contract::Settled;
use crate::corpus::Case;
use crate::files;
use crate::finding::{Finding, Flag};
use crate::harness::run::Run;

pub(crate) struct Scanned {
    /// In the order of their files and lines.
    pub entries: Vec<Entry>,
    /// How many source files were searched.
    pub files: usize,
    /// How many candidates turned out to be no handlers.
    pub dismissed: usize,
    pub skipped: Vec<Skipped>,
    /// Under `--base`, the revision.
    pub base: Option<String>,
    /// Sentences for people.
    pub notes: Vec<String>,
}

/// A candidate that was not dismissed.
pub(crate) struct Entry {
    pub name: String,
    pub file: String,
    pub line: usize,
    /// That line of the source.
    pub source: String,
    pub spelling: String,
    /// What `millicore test` needs beside the spelling.
    pub flags: Vec<Flag>,
    pub status: Status,
    pub(super) identity: Identity,
    pub(super) helpers: Vec<Identity>,
}

pub(crate) enum Status {
    /// Under `--list`.
    Candidate,
    /// With the reason.
    NotRun(String),
    Judged(Box<Judged>),
}

pub(crate) struct Judged {
    pub run: Run,
    pub contract: Settled,
    /// Why the reading may be wrong, which makes its findings warnings.
    pub doubt: Option<String>,
    /// The handlers under which its faults are reported, since it has them from these.
    pub inherits_from: Vec<String>,
    /// Whether `millicore.toml` has it.
    pub is_configured: bool,
    /// The inputs that it gets right, and those on which it has a fault.
    pub(super) right: Vec<Case>,
    pub(super) wrong: Vec<Case>,
}

impl Entry {
    pub(super) fn new(
        candidate: &Candidate,
        spelling: String,
        flags: Vec<Flag>,
        status: Status,
    ) -> Self {
        Self {
            name: candidate.name(),
            file: files::shown(&candidate.function.file),
            line: candidate.function.line,
            source: candidate.first_line.trim().to_owned(),
            spelling,
            flags,
            status,
            identity: candidate.identity(),
            helpers: candidate.helpers.clone(),
        }
    }

    pub fn judged(&self) -> Option<&Judged> {
        if let Status::Judged(judged) = &self.status { Some(judged) } else { None }
    }

    pub fn findings(&self) -> &[Finding] {
        self.judged().map_or(&[], |judged| &judged.run.findings)
    }
}
