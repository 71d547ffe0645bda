//! What a fuzz run has found, kept apart from what the snapshot already accepts.

use std::time::Instant;

use super::excuses::Excuses;
use super::reduce::reduce;
use crate::contract::cause::{self, Cause};
use crate::contract::{Failure, Grid, Outcome, Settled, Severity};
use crate::corpus::Case;
use crate::error::Result;
use crate::files::shown;
use crate::harness::saved;
use crate::harness::target::Records;
use crate::harness::trial::Trial;

#[derive(Default)]
pub(super) struct Ledger {
    pub found: Vec<Cause>,
    /// Of the first round, for telling a narrow fault from the right answers around it.
    pub grid: Grid,
    excuses: Option<Excuses>,
    excused: usize,
    /// Hangs too near the budget to save.
    marginal: Vec<Case>,
}

impl Ledger {
    pub fn new(excuses: Option<Excuses>) -> Self {
        Self { excuses, ..Self::default() }
    }

    /// Counts the failures that have a known cause, and gives back the others.
    pub fn sort_out(
        &mut self,
        contract: &Settled,
        calls: Vec<(Case, Outcome)>,
    ) -> Result<Vec<Failure>> {
        if self.grid.columns.is_empty() {
            self.grid = Grid::of(contract, calls.iter().map(|(case, outcome)| (case, outcome)));
        }
        let failures =
            calls.iter().filter_map(|(case, outcome)| Failure::of(contract, case, outcome));
        let failures: Vec<Failure> = failures.collect();
        let count = failures.len();
        let unexcused = self.unexcused(failures)?;
        self.excused += count - unexcused.len();
        Ok(unexcused.into_iter().filter_map(|it| cause::absorb(&mut self.found, it)).collect())
    }

    /// Shrinks new failures into causes. They are kept even if shrinking is cut short.
    pub fn add(
        &mut self,
        trial: &mut Trial,
        failures: Vec<Failure>,
        deadline: Option<Instant>,
    ) -> Result<()> {
        let mut result = Ok(());
        for mut cause in cause::group(&trial.contract, failures) {
            if !self.found.iter().any(|known| known.covers(&cause.witness)) {
                let mut keep_new = |failures| self.unexcused(failures);
                let reduced = reduce(trial, &mut cause.witness, &mut keep_new, deadline);
                let is_hang = matches!(cause.witness.outcome, Outcome::OverBudget(_));
                if is_hang && !matches!(reduced, Ok(true)) {
                    self.marginal.push(cause.witness.case.clone());
                }
                result = result.and(reduced.map(drop));
            }
            cause::merge(&mut self.found, cause);
        }
        result
    }

    /// Saves what fails the run to the handler's corpus, and gives the notes to show. The findings
    /// matter more than the file, so a failure to write it is one of the notes.
    pub fn save(&self, records: &Records, strict: bool) -> Vec<String> {
        let witnesses = self.found.iter().map(|cause| &cause.witness);
        let failing = witnesses.filter(|it| strict || it.fault.severity == Severity::Error);
        let (marginal, sure): (Vec<_>, Vec<_>) =
            failing.map(|witness| &witness.case).partition(|case| self.marginal.contains(case));
        let mut notes = Vec::new();
        match saved::add(&records.corpus, &sure) {
            Ok(0) => {}
            Ok(_) => notes.push(format!(
                "new faults are saved in {}, where `millicore test` replays them",
                shown(&records.corpus)
            )),
            Err(error) => notes.push(format!(
                "the faults are not saved, so `millicore test` will not replay them: {error}"
            )),
        }
        for case in marginal {
            notes.push(format!("{case} is not saved: it was not shown to be far past the budget"));
        }
        if self.excused > 0 {
            let count = self.excused;
            let mut note = format!("{count} wrong answers have a cause that the snapshot accepts");
            if !self.excuses.as_ref().is_some_and(Excuses::has_original) {
                note += ", to judge by its rows alone; with the snapshot committed and the whole git \
                         history fetched, its own code is asked";
            }
            notes.push(note);
        }
        notes
    }

    fn unexcused(&mut self, failures: Vec<Failure>) -> Result<Vec<Failure>> {
        match &mut self.excuses {
            Some(excuses) => excuses.refuse(failures),
            None => Ok(failures),
        }
    }
}
