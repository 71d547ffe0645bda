//! What a fuzz run has found, kept apart from what the snapshot already accepts.

use std::time::Instant;

use super::excuses::Excuses;
use super::plan::Quarry;
use super::reduce::reduce;
use super::round::Round;
use crate::contract::cause::{self, Cause};
use crate::contract::{Failure, Grid, Outcome, Settled, Severity, Shortcut, judge};
use crate::corpus::Case;
use crate::error::Result;
use crate::files::shown;
use crate::harness::target::Records;
use crate::harness::trial::Trial;
use crate::harness::{earlier, saved};
use crate::worker::Runner;

pub(super) struct Ledger<'a> {
    quarry: &'a Quarry<'a>,
    pub found: Vec<Cause>,
    /// Of the first round, for telling a narrow fault from the right answers around it.
    pub grid: Grid,
    excuses: Option<Excuses>,
    excused: usize,
    /// The failures that were excused once their earlier calls were known, which are dear to find.
    excused_late: Vec<Failure>,
    /// Hangs too near the budget to save.
    marginal: Vec<Case>,
}

enum Novelty {
    New,
    /// The snapshot's code has it too.
    Accepted,
}

impl<'a> Ledger<'a> {
    pub fn new(quarry: &'a Quarry<'a>, excuses: Option<Excuses>) -> Self {
        Self {
            quarry,
            found: Vec::new(),
            grid: Grid::default(),
            excuses,
            excused: 0,
            excused_late: Vec::new(),
            marginal: Vec::new(),
        }
    }

    /// Counts the failures that have a known cause, and gives back the others.
    pub fn sort_out(&mut self, contract: &Settled, round: Round) -> Result<Vec<Failure>> {
        if self.grid.columns.is_empty() {
            self.grid = Grid::of(contract, round.calls());
        }
        let shortcut = Shortcut::of(contract);
        let mut failures = Vec::new();
        for (case, outcome) in round.calls() {
            if !shortcut.as_ref().is_some_and(|it| it.is_surely_right(case, outcome)) {
                failures.extend(self.quarry.failure(contract, case, outcome));
            }
        }
        let count = failures.len();
        let unexcused = self.unexcused(failures)?;
        self.excused += count - unexcused.len();
        Ok(unexcused.into_iter().filter_map(|it| cause::absorb(&mut self.found, it)).collect())
    }

    /// Shrinks new failures into causes. They are kept even if shrinking is cut short.
    pub fn add(
        &mut self,
        trial: &mut Trial,
        helpers: &[Runner],
        failures: Vec<Failure>,
        deadline: Option<Instant>,
    ) -> Result<()> {
        let mut result = Ok(());
        for mut cause in cause::group(&trial.contract, failures) {
            if let Some(known) = self.found.iter_mut().find(|it| it.is_respelt_in(&cause.witness)) {
                known.count += cause.count;
                continue;
            } else if !self.found.iter().any(|known| known.covers(&cause.witness)) {
                match self.look_into(trial, helpers, &mut cause, deadline) {
                    Ok(Novelty::Accepted) => {
                        self.excused += cause.count as usize;
                        continue;
                    }
                    looked => result = result.and(looked.map(drop)),
                }
            }
            cause::merge(&mut self.found, cause);
        }
        result
    }

    /// Gives a cause its simplest witness, with any earlier calls that it needs.
    fn look_into(
        &mut self,
        trial: &mut Trial,
        helpers: &[Runner],
        cause: &mut Cause,
        deadline: Option<Instant>,
    ) -> Result<Novelty> {
        if !cause.witness.case.after.is_empty() {
            return Ok(Novelty::New);
        }
        let Failure { case, .. } = &cause.witness;
        if self.excused_late.iter().any(|known| known.explains(&cause.witness))
            && judge(&trial.contract, case, &trial.runner.call_afresh(case)?).is_none()
        {
            return Ok(Novelty::Accepted);
        }
        let quarry = self.quarry;
        let mut keep_new = |failures| self.unexcused(failures);
        let reduced = reduce(trial, quarry, &mut cause.witness, &mut keep_new, deadline);
        let is_hang = matches!(cause.witness.outcome, Outcome::OverBudget(_));
        if is_hang && !matches!(reduced, Ok(true)) {
            self.marginal.push(cause.witness.case.clone());
        }
        reduced?;

        let runners = Vec::from_iter([&trial.runner].into_iter().chain(helpers));
        earlier::pin_down(&trial.contract, &runners, [&mut *cause], deadline)?;
        let is_accepted = !cause.witness.case.after.is_empty()
            && self.unexcused(vec![cause.witness.clone()])?.is_empty();
        self.excused_late.extend(is_accepted.then(|| cause.witness.clone()));
        Ok(if is_accepted { Novelty::Accepted } else { Novelty::New })
    }

    /// Saves what fails the run to the handler's corpus, and gives the notes to show. The findings
    /// matter more than the file, so a failure to write it is one of the notes.
    pub fn save(&self, records: &Records, strict: bool) -> Vec<String> {
        // What cannot be repeated would only pass there.
        let witnesses = self.found.iter().filter(|it| !it.is_erratic).map(|it| &it.witness);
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
                note += ", to judge by its rows alone; its own code is asked if git has the \
                         snapshot's commit, and that code gives the same answers again";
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
