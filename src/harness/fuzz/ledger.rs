//! What a fuzz run has found, kept apart from what the snapshot already accepts.

use std::time::Instant;

use super::reduce::reduce;
use crate::contract::cause::{self, Cause};
use crate::contract::{Failure, Outcome, Settled, Severity};
use crate::corpus::Case;
use crate::error::Result;
use crate::files::shown;
use crate::harness::saved;
use crate::harness::snapshot::Snapshot;
use crate::harness::target::Target;
use crate::harness::trial::Trial;
use crate::worker::Skip;

#[derive(Default)]
pub(super) struct Ledger {
    pub found: Vec<Cause>,
    accepted: Vec<Cause>,
    snapshot: Option<Snapshot>,
    excused: u64,
    /// Hangs too near the budget to save.
    marginal: Vec<Case>,
}

impl Ledger {
    /// Replays the snapshot's wrong answers. Those that still come are the accepted causes.
    pub fn accepted_by(snapshot: Option<Snapshot>, trial: &mut Trial) -> Result<Self> {
        let mut ledger = Self { snapshot, ..Self::default() };
        let Some(snapshot) = &ledger.snapshot else { return Ok(ledger) };
        let is_wrong = |case: &&Case| snapshot.get(case).is_some_and(|side| side.fault.is_some());
        let cases: Vec<Case> = snapshot.cases().filter(is_wrong).cloned().collect();
        let outcomes = trial.runner.call_all(&cases, Skip::LikelyHangs)?;
        let failures = cases
            .iter()
            .zip(&outcomes)
            .filter_map(|(case, outcome)| Failure::of(&trial.contract, case, outcome));
        ledger.accepted =
            cause::group(failures.filter(|failure| ledger.is_excused(failure)).collect());
        Ok(ledger)
    }

    fn is_excused(&self, failure: &Failure) -> bool {
        match self.snapshot.as_ref().and_then(|snapshot| snapshot.get(&failure.case)) {
            Some(recorded) if recorded.outcome != Outcome::Skipped => {
                recorded.outcome.stable() == failure.outcome.stable()
            }
            _ => self.accepted.iter().any(|cause| cause.excuses(failure)),
        }
    }

    /// Counts the failures that have a known cause, and gives back the others.
    pub fn sort_out(&mut self, contract: &Settled, answered: &[(Case, Outcome)]) -> Vec<Failure> {
        let mut unexplained = Vec::new();
        for failure in
            answered.iter().filter_map(|(case, outcome)| Failure::of(contract, case, outcome))
        {
            if self.is_excused(&failure) {
                self.excused += 1;
            } else {
                unexplained.extend(Cause::absorb(&mut self.found, failure));
            }
        }
        unexplained
    }

    /// Shrinks new failures into causes. They are kept even if shrinking is cut short.
    pub fn add(
        &mut self,
        trial: &mut Trial,
        failures: Vec<Failure>,
        deadline: Option<Instant>,
    ) -> Result<()> {
        let mut result = Ok(());
        for mut cause in cause::group(failures) {
            if !self.found.iter().any(|known| known.witness.explains(&cause.witness)) {
                let reduced = reduce(
                    trial,
                    &mut cause.witness,
                    |failure| !self.is_excused(failure),
                    deadline,
                );
                let is_hang = matches!(cause.witness.outcome, Outcome::OverBudget(_));
                if is_hang && !matches!(reduced, Ok(true)) {
                    self.marginal.push(cause.witness.case.clone());
                }
                result = result.and(reduced.map(drop));
            }
            Cause::merge(&mut self.found, cause);
        }
        result
    }

    /// Saves what fails the run to a configured handler's corpus, and gives the notes to show.
    pub fn save(&self, target: &Target, strict: bool) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        let Some(store) = &target.store else { return Ok(notes) };
        let failing = self
            .found
            .iter()
            .filter(|cause| strict || cause.witness.fault.severity == Severity::Error);
        let (marginal, sure): (Vec<_>, Vec<_>) =
            failing.map(|cause| &cause.witness.case).partition(|case| self.marginal.contains(case));
        if saved::add(&store.corpus, &sure)? > 0 {
            notes.push(format!(
                "new faults are saved in {}, where `millicore test` replays them",
                shown(&store.corpus)
            ));
        }
        notes.extend(marginal.iter().map(|case| {
            format!("{case} is not saved: it was not shown to be far past the budget")
        }));
        if self.excused > 0 {
            notes.push(format!(
                "{} wrong answers have a cause that the snapshot accepts",
                self.excused
            ));
        }
        Ok(notes)
    }
}
