//! What a scan found. The renderers turn this into text.

use std::collections::HashSet;
use std::sync::Arc;

use super::candidate::{Candidate, Identity};
use super::doubt::Doubt;
use super::evidence::Evidence;
use super::files::Skipped;
use super::grounds::Standing;
use super::literals::Literals;
use super::manner::Manner;
use super::not_run::NotRun;
use crate::adapter::{Definition, Fitting};
use crate::contract::infer::Inference;
use crate::contract::{Failure, Outcome, Settled, has_number};
use crate::corpus::Case;
use crate::dialect::Tier;
use crate::error::Error;
use crate::files;
use crate::finding::{Finding, Flag, GateRule, Lowered, Trace};
use crate::flow::Tracer;
use crate::harness::findings::{Reporter, whole_line};
use crate::harness::run::Run;
use crate::harness::target::Target;
use crate::patch::{Mend, Patch};
use crate::printable::printable;

pub(crate) struct Scanned {
    /// In the order of their files and lines.
    pub entries: Vec<Entry>,
    pub literals: Literals,
    /// How many source files were searched.
    pub files: usize,
    /// How many candidates turned out to be no handlers.
    pub dismissed: usize,
    /// Those of them that were not shown to be none.
    pub unconfirmed: Vec<Entry>,
    pub skipped: Vec<Skipped>,
    /// Under `--base`, the revision.
    pub base: Option<String>,
    /// Under `--diff` and `--fix`.
    pub patches: Vec<Patch>,
    pub has_searched: bool,
    /// What uses what in the repository. `None` if nothing was run.
    pub tracer: Option<Arc<Tracer>>,
    /// Sentences for people.
    pub notes: Vec<String>,
    /// What keeps the scan from passing, whatever it found.
    pub errors: Vec<Error>,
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
    /// Empty if it was only listed, or is unchanged.
    pub trace: Trace,
    /// Set if not to run it fails the scan.
    pub failure: Option<Finding>,
    /// Whether a comment says that it need not be run.
    pub is_excused: bool,
    pub(super) identity: Identity,
    pub(super) helpers: Vec<Identity>,
}

pub(crate) enum Status {
    /// Under `--list`.
    Candidate,
    /// Under `--base`. Without a run, only its signs say whether it is a handler at all.
    Unchanged {
        is_likely: bool,
    },
    NotRun(NotRun),
    /// No call of it worked, and nothing shows that it is a handler. Only a note names it.
    Unconfirmed,
    Judged(Box<Judged>),
}

pub(crate) struct Judged {
    pub run: Run,
    pub contract: Settled,
    pub doubt: Option<Doubt>,
    /// The findings that a comment silences or a snapshot records, which fail nothing.
    pub waived: Vec<Finding>,
    /// The handlers under which its faults are reported, since it has them from these.
    pub inherits_from: Vec<String>,
    /// Whether `millicore.toml` has it.
    pub is_configured: bool,
    /// What its command needs beside the entry's flags, where `test` would infer something else.
    pub pinned: Vec<Flag>,
    /// The keys of its entry that its callers no longer bear out.
    pub stale_keys: Vec<&'static str>,
    pub(super) basis: Basis,
}

/// What a handler's findings are made from, once its worker has gone.
pub(super) struct Basis {
    pub target: Target,
    pub inference: Inference,
    pub reporter: Reporter,
    pub evidence: Evidence,
    pub manner: Manner,
    pub standing: Standing,
    /// Without the long inputs that it gets right.
    pub calls: Vec<(Case, Outcome)>,
    /// Those that are to be reported.
    pub failures: Vec<Failure>,
    /// Those that were made warnings, by their reason, once all handlers have been run.
    pub lowered: Vec<(Lowered, Vec<Failure>)>,
    /// Under `--base`, a warning that it already had is no news.
    pub reports_only_errors: bool,
    pub wrong: HashSet<Case>,
    /// Those of them that its snapshot records.
    pub accepted: HashSet<Case>,
}

impl Judged {
    /// The command that prints a correct handler of its unit and type, if there is one.
    pub fn recipe(&self) -> Option<String> {
        let has_fraction = |(case, outcome): &(Case, Outcome)| {
            self.contract.tier_of(case) == Tier::Everyday
                && has_number(&self.contract, &case.input, outcome)
                && outcome.value().is_some_and(|answer| answer.text.contains('.'))
        };
        let is_whole = !self.basis.calls.iter().any(has_fraction);
        Fitting::command(self.basis.target.handler.language, &self.contract, is_whole)
    }

    pub(super) fn is_wrong_on(&self, case: &Case) -> bool {
        self.basis.wrong.contains(case)
    }

    /// Whether it answers a case of its helper's rightly, or is never given that.
    pub(super) fn copes_with(&self, case: &Case, helper: &Settled) -> bool {
        let is_answered = self.basis.calls.iter().any(|(own, it)| own == case && it.has_returned());
        let is_kept_away =
            self.contract.dialect == helper.dialect && !self.contract.lets_through(case);
        (is_answered || is_kept_away) && !self.is_wrong_on(case)
    }
}

impl Scanned {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.entries.iter().flat_map(Entry::findings).chain(&self.literals.findings)
    }

    /// Adds those that it does not have, as when an earlier scan has met the same obstacle.
    pub fn add_errors(&mut self, errors: impl IntoIterator<Item = Error>) {
        for error in errors {
            if self.errors.iter().all(|it| it.to_string() != error.to_string()) {
                self.errors.push(error);
            }
        }
    }

    /// Whether its candidates were only named.
    pub fn is_listing(&self) -> bool {
        self.entries.iter().any(|it| matches!(it.status, Status::Candidate))
    }

    /// Whether some handler was judged, or is known to answer as it did at the base.
    pub fn has_checked_any(&self) -> bool {
        let is_checked = |it: &Entry| {
            matches!(it.status, Status::Judged(_) | Status::Unchanged { is_likely: true })
        };
        self.entries.iter().any(is_checked)
    }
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
            source: candidate.file.excerpt(candidate.function.name_at).to_owned(),
            spelling,
            flags,
            status,
            trace: Trace::default(),
            failure: None,
            is_excused: candidate.is_silenced(GateRule::NotRun.name()),
            identity: candidate.identity(),
            helpers: candidate.helpers.clone(),
        }
    }

    pub(super) fn not_run(candidate: &Candidate, target: Target, why: NotRun) -> Self {
        Self::new(candidate, target.label, target.flags, Status::NotRun(why))
    }

    /// Makes an error of its not being run, unless there is one or a comment excuses it. `what` is
    /// the end of a sentence that starts with its name.
    pub(super) fn fail(&mut self, what: &str) {
        if self.is_excused || self.is_machines_fault() || self.failure.is_some() {
            return;
        }
        let message = format!("{} {what}", printable(&self.name));
        let help = "make it run, or put the comment `millicore: ignore` on it".to_owned();
        let finding = Finding::of_run(GateRule::NotRun, &self.spelling, message, help);
        let place = whole_line(&Definition { file: self.identity.0.clone(), line: self.line });
        self.failure = Some(Finding { location: Some(place), ..finding });
    }

    pub(super) fn is_unconfirmed(&self) -> bool {
        matches!(self.status, Status::Unconfirmed)
    }

    pub(super) fn is_machines_fault(&self) -> bool {
        matches!(&self.status, Status::NotRun(why) if why.is_of_machine())
    }

    pub fn judged(&self) -> Option<&Judged> {
        if let Status::Judged(judged) = &self.status { Some(judged) } else { None }
    }

    /// Whether it has an error, or would have one but for its snapshot.
    pub fn has_fault_to_mend(&self) -> bool {
        self.judged().is_some_and(|judged| {
            let mut all = judged.run.findings.iter().chain(&judged.waived);
            all.any(|it| {
                it.case().is_some() && (it.is_error() || it.lowered == Some(Lowered::Accepted))
            })
        })
    }

    pub fn is_mended_by(&self, mend: &Mend) -> bool {
        (&self.name, &self.file, self.line) == (&mend.name, &mend.file, mend.line)
    }

    pub fn findings_mut(&mut self) -> &mut [Finding] {
        match &mut self.status {
            Status::Judged(judged) => &mut judged.run.findings,
            _ => self.failure.as_mut_slice(),
        }
    }

    pub fn findings(&self) -> &[Finding] {
        self.judged().map_or(self.failure.as_slice(), |judged| &judged.run.findings)
    }
}
