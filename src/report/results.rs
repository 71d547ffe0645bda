//! All that one command has to report.

use crate::error::Error;
use crate::finding::Finding;
use crate::harness::run::{Detail, Run};
use crate::lint::Linted;
use crate::named::named_enum;
use crate::patch::Patch;
use crate::scan::{Entry, Scanned};

named_enum! {
    pub(crate) enum CommandName {
        Test = "test",
        Diff = "diff",
        Fuzz = "fuzz",
        Bench = "bench",
        Lint = "lint",
        Scan = "scan",
    }
}

pub(crate) struct Results {
    pub command: CommandName,
    pub examined: Examined,
    /// What kept the command from doing all its work.
    pub errors: Vec<Error>,
    /// Whether warnings fail the run.
    pub strict: bool,
    /// Whether to show everything, and not only what fits a screen.
    pub in_full: bool,
}

pub(crate) enum Examined {
    Handlers(Vec<Run>),
    Files(Linted),
    Repository(Scanned),
}

impl Results {
    /// Whether every handler broke down before it was asked anything.
    pub fn has_run_nothing(&self) -> bool {
        let has_broken_down = |run: &Run| {
            matches!(run.detail, Detail::Unchecked)
                && run.findings.iter().all(Finding::is_breakdown)
        };
        matches!(&self.examined, Examined::Handlers(runs) if runs.iter().all(has_broken_down))
    }

    pub fn fails(&self, finding: &Finding) -> bool {
        self.strict || finding.is_error()
    }

    pub fn patches(&self) -> &[Patch] {
        if let Examined::Repository(scanned) = &self.examined { &scanned.patches } else { &[] }
    }

    /// Those that comments and snapshots keep out of `findings`.
    pub fn waived(&self) -> Vec<&Finding> {
        let Examined::Repository(scanned) = &self.examined else { return Vec::new() };
        scanned.entries.iter().filter_map(Entry::judged).flat_map(|it| &it.waived).collect()
    }

    pub fn findings(&self) -> Vec<&Finding> {
        match &self.examined {
            Examined::Handlers(runs) => runs.iter().flat_map(|run| &run.findings).collect(),
            Examined::Files(linted) => linted.findings.iter().collect(),
            Examined::Repository(scanned) => scanned.findings().collect(),
        }
    }
}
