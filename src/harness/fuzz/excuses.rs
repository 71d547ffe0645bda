//! Tells the faults that a snapshot's code already had from new ones.
//!
//! Where git has that code, it is asked, and a failure need only look like an accepted one.
//! Otherwise the snapshot's rows must predict the failure.

use crate::contract::cause::{self, Cause};
use crate::contract::{Failure, Fault, Outcome, Precedents};
use crate::corpus::Case;
use crate::error::{Error, Result};
use crate::git::{Base, Repository};
use crate::harness::base::{Checkout, Extent};
use crate::harness::snapshot::Snapshot;
use crate::harness::target::Target;
use crate::harness::trial::Trial;
use crate::worker::Skip;

pub(super) struct Excuses {
    snapshot: Snapshot,
    precedents: Precedents,
    causes: Vec<Cause>,
    original: Option<Original>,
}

/// The handler as it was in the commit that last changed its snapshot.
struct Original {
    trial: Trial,
    _checkout: Checkout,
}

impl Excuses {
    /// Replays the snapshot's wrong answers. Those that still come are the accepted faults.
    pub fn new(snapshot: Snapshot, trial: &mut Trial) -> Result<Self> {
        let wrong = snapshot.rows().filter(|(_, side)| side.fault.is_some());
        let wrong: Vec<Case> = wrong.map(|(case, _)| case.clone()).collect();
        let outcomes = trial.runner.call_all(&wrong, Skip::LikelyHangs)?;
        let mut replayed = outcomes.iter();
        let mut rows = Vec::new();
        for (case, side) in snapshot.rows().filter(|(_, side)| side.outcome != Outcome::Skipped) {
            let today = side.fault.and_then(|_| replayed.next());
            let failure = today.and_then(|outcome| Failure::of(&trial.contract, case, outcome));
            rows.push((
                case,
                &side.outcome,
                failure.filter(|it| is_recorded(&snapshot, it) == Some(true)),
            ));
        }
        let causes = cause::group(
            &trial.contract,
            rows.iter().filter_map(|(.., failure)| failure.clone()).collect(),
        );
        let precedents = Precedents::new(&trial.contract, rows);

        let original =
            if wrong.is_empty() { Ok(None) } else { Original::start(&trial.target, &snapshot) };
        let original = match original {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => {
                log::debug!("{}: its snapshot's code cannot be run: {error}", trial.target.label);
                None
            }
            Ok(original) => original,
        };
        Ok(Self { snapshot, precedents, causes, original })
    }

    /// No row can predict which inputs a cache mixes up, so any such row stands for the others.
    fn has_stateful_row(&self, fault: Fault) -> bool {
        let mut rows = self.snapshot.rows().filter(|(case, _)| !case.after.is_empty());
        rows.any(|(_, side)| {
            side.admits(fault) && side.fault.is_some_and(|it| it.rule == fault.rule)
        })
    }

    pub fn has_original(&self) -> bool {
        self.original.is_some()
    }

    /// The failures that are not excused, in their order.
    pub fn refuse(&mut self, failures: Vec<Failure>) -> Result<Vec<Failure>> {
        let mut excused = Vec::new();
        // The indices of those that the original has yet to confirm.
        let mut to_confirm = Vec::new();
        for (index, failure) in failures.iter().enumerate() {
            let recorded = is_recorded(&self.snapshot, failure);
            // A hang is too dear to ask again.
            let is_hang = matches!(failure.outcome, Outcome::OverBudget(_));
            let is_confirmable = recorded.is_none() && !is_hang && self.original.is_some();
            let is_likely = || {
                (is_confirmable && self.causes.iter().any(|cause| cause.resembles(failure)))
                    || self.precedents.foretell(failure)
                    || (!failure.case.after.is_empty() && self.has_stateful_row(failure.fault))
            };
            excused.push(recorded.unwrap_or_else(is_likely));
            if is_confirmable && excused[index] {
                to_confirm.push(index);
            }
        }
        if let Some(original) = &mut self.original {
            let cases: Vec<Case> = to_confirm.iter().map(|at| failures[*at].case.clone()).collect();
            let outcomes = original.trial.runner.call_all(&cases, Skip::LikelyHangs)?;
            for (index, then) in to_confirm.into_iter().zip(outcomes) {
                excused[index] =
                    then == Outcome::Skipped || then.stable() == failures[index].outcome.stable();
            }
        }
        let verdicts = failures.into_iter().zip(excused);
        Ok(verdicts.filter(|(_, is_excused)| !is_excused).map(|(failure, _)| failure).collect())
    }
}

/// Whether the snapshot accepts this very answer. `None` if it has no answer for the case.
fn is_recorded(snapshot: &Snapshot, failure: &Failure) -> Option<bool> {
    let side = snapshot.get(&failure.case).filter(|side| side.outcome != Outcome::Skipped)?;
    Some(side.outcome.stable() == failure.outcome.stable() && side.admits(failure.fault))
}

impl Original {
    /// `None` if git has no code for this snapshot, or that gives other answers than it has.
    fn start(target: &Target, snapshot: &Snapshot) -> Result<Option<Self>> {
        let Some(records) = &target.records else { return Ok(None) };
        let repository = Repository::around(&target.place.directory)?;
        let Some(commit) = repository.last_commit_of(&records.snapshot)? else { return Ok(None) };
        let checkout =
            Checkout::new(&Base::find(&target.place.directory, &commit)?, Extent::Whole)?;
        let place = checkout.old_place(&target.place)?;
        let mut trial = Trial::start(&Target { place, ..target.clone() })?;

        let answered = || snapshot.rows().filter(|(_, side)| !side.ran_over_budget());
        let cases: Vec<Case> = answered().map(|(case, _)| case.clone()).collect();
        let outcomes = trial.runner.call_all(&cases, Skip::LikelyHangs)?;
        let is_its_code =
            answered().zip(outcomes).all(|((_, side), now)| side.outcome.stable() == now.stable());
        log::debug!("{}: {commit} gives its snapshot's answers: {is_its_code}", target.label);
        Ok(is_its_code.then_some(Self { trial, _checkout: checkout }))
    }
}
