//! What a scan has made of a handler, for those who go on to run it on other inputs or as other
//! code. Nothing in it is inferred again.

use std::collections::HashSet;

use super::entry::{Entry, Judged};
use super::grounds::{Alone, Grounds};
use super::settling::grounds;
use super::severity;
use crate::adapter::Definition;
use crate::contract::cause::{self, Cause};
use crate::contract::{Failure, Outcome, Settled, Severity};
use crate::corpus::Case;
use crate::finding::Lowered;
use crate::harness::fuzz::{Quarry, Reading};
use crate::harness::target::Target;

pub(crate) struct Pinned<'a> {
    pub target: &'a Target,
    pub contract: &'a Settled,
    pub definition: Definition,
    /// Whether its source spells out a rounding.
    pub rounds: bool,
    judged: &'a Judged,
    /// The causes that only its callers or helpers excuse. Those were run on the built-in inputs
    /// alone, so what they did there must stand for the inputs that are like them.
    excused: Vec<(Cause, Lowered)>,
    /// The cases whose faults the scan has lowered.
    lowered: HashSet<&'a Case>,
}

impl<'a> Pinned<'a> {
    /// `None` unless it was judged.
    pub fn of(entry: &'a Entry) -> Option<Self> {
        let judged = entry.judged()?;
        let mut pinned = Self {
            target: &judged.basis.target,
            contract: &judged.contract,
            definition: Definition { file: entry.identity.0.clone(), line: entry.line },
            rounds: judged.basis.manner.rounds,
            judged,
            excused: Vec::new(),
            lowered: HashSet::new(),
        };
        let mut excused = Vec::new();
        for (reason, failures) in
            judged.basis.lowered.iter().filter(|(it, _)| *it != Lowered::Accepted)
        {
            let errors = failures.iter().filter(|it| pinned.weigh(it).0 == Severity::Error);
            let causes = cause::group(&judged.contract, errors.cloned().collect());
            pinned.lowered.extend(failures.iter().map(|failure| &failure.case));
            excused.extend(causes.into_iter().map(|cause| (cause, *reason)));
        }
        pinned.excused = excused;
        Some(pinned)
    }

    /// The severity that the scan would give a fault, if no snapshot had accepted it.
    pub fn weigh(&self, failure: &Failure) -> (Severity, Option<Lowered>) {
        let alone = grounds(self.judged, self.judged.basis.standing, &Alone);
        let settled = severity::settle(Grounds { accepted: &HashSet::new(), ..alone }, failure);
        let precedent = || self.excused.iter().find(|(cause, _)| cause.covers(failure));
        let is_known =
            self.judged.is_wrong_on(&failure.case) && !self.lowered.contains(&failure.case);
        match (settled.0 == Severity::Error && !is_known).then(precedent).flatten() {
            Some((_, reason)) => (Severity::Warning, Some(*reason)),
            None => settled,
        }
    }

    /// Those that the scan has made.
    pub fn calls(&self) -> &[(Case, Outcome)] {
        &self.judged.basis.calls
    }

    /// Among the calls that the scan has made.
    pub fn errors(&self) -> Vec<Failure> {
        let calls = self.calls().iter();
        let failures =
            calls.filter_map(|(case, outcome)| Failure::of(self.contract, case, outcome));
        failures.filter(|failure| self.weigh(failure).0 == Severity::Error).collect()
    }

    /// The fuzzer must make no error of what the scan excuses.
    pub fn into_quarry(self) -> Quarry<'a> {
        // It has no records, since a scan writes nothing in the repository.
        let target = Target { records: None, ..self.target.clone() };
        let inference = self.judged.basis.inference.clone();
        let weigh = Box::new(move |failure: &Failure| self.weigh(failure));
        Quarry { target, scanned: Some(Reading { inference, weigh }) }
    }
}
