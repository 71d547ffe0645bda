//! Finds the earlier calls that a fault needs, as one in a cache does, so that its replay shows it.

use std::cmp::Reverse;
use std::time::Instant;

use crate::contract::cause::Cause;
use crate::contract::{Failure, Outcome, Settled, judge};
use crate::corpus::Case;
use crate::error::Result;
use crate::worker::{Runner, Skip};

/// More than this would be no use in a command.
const MOST_EARLIER_CALLS: usize = 32;
/// Each starts a worker.
const MOST_ATTEMPTS: usize = 100;

/// Gives each fault that a new worker does not repeat the calls that make it do so. One of
/// `runners` has had those calls.
pub(super) fn pin_down<'a>(
    contract: &Settled,
    runners: &[&Runner],
    causes: impl IntoIterator<Item = &'a mut Cause>,
    deadline: Option<Instant>,
) -> Result<()> {
    let mut causes = Vec::from_iter(causes.into_iter().filter(|it| may_need_calls(&it.witness)));
    if causes.is_empty() {
        return Ok(());
    }
    // Nearly every handler has no memory, and one worker for all the causes shows that.
    // The latest goes first, so that no witness is set up by another as it was before.
    if causes.len() > 1 {
        let history = runners[0].history();
        let place = |cause: &&mut Cause| history.iter().rposition(|it| *it == cause.witness.case);
        causes.sort_by_cached_key(|cause| Reverse(place(cause)));
    }
    let cases = Vec::from_iter(causes.iter().map(|cause| cause.witness.case.clone()));
    let outcomes = runners[0].fresh()?.call_all(&cases, Skip::Nothing)?;
    let is_repeated = |(cause, outcome): (&&mut Cause, &Outcome)| {
        like(&cause.witness, contract, &cause.witness.case, outcome).is_some()
    };
    if causes.iter().zip(&outcomes).all(is_repeated) {
        return Ok(());
    }
    for cause in &mut causes {
        let search =
            Search { contract, runner: runners[0], witness: &cause.witness, attempts: 0, deadline };
        match search.among(runners)? {
            Some(failure) => cause.witness = failure,
            None => cause.is_erratic = true,
        }
    }
    Ok(())
}

/// A hang or a death has been seen on a new worker already.
fn may_need_calls(failure: &Failure) -> bool {
    failure.case.after.is_empty() && failure.outcome.has_survived()
}

/// The failure in an outcome, if it is as grave as the witness.
fn like(witness: &Failure, contract: &Settled, case: &Case, outcome: &Outcome) -> Option<Failure> {
    let mut failure = Failure::of(contract, case, outcome)?;
    // The witness may have been weighed by more than the contract.
    let graveness = judge(contract, &witness.case, &witness.outcome)?.severity;
    let is_as_grave = failure.fault.severity <= graveness;
    failure.fault.severity = witness.fault.severity;
    is_as_grave.then_some(failure)
}

struct Search<'a> {
    contract: &'a Settled,
    runner: &'a Runner,
    witness: &'a Failure,
    attempts: usize,
    deadline: Option<Instant>,
}

impl Search<'_> {
    fn among(mut self, runners: &[&Runner]) -> Result<Option<Failure>> {
        if let Some(alone) = self.attempt(&[])? {
            return Ok(Some(alone));
        }
        for runner in runners {
            for earlier in self.guesses(runner.history()) {
                // A short guess is worth its moment even when the time is up.
                if earlier.len() > MOST_EARLIER_CALLS && self.must_stop() {
                    break;
                } else if let Some(failure) = self.attempt(&earlier)? {
                    let fewest = self.with_fewest_calls(failure)?;
                    return Ok(Some(fewest).filter(|it| it.case.after.len() <= MOST_EARLIER_CALLS));
                }
            }
        }
        Ok(None)
    }

    /// The likeliest first.
    fn guesses(&self, history: Vec<Case>) -> Vec<Vec<Case>> {
        let Failure { case, outcome, .. } = self.witness;
        // A cache hands out an answer that was right for another input.
        let owns_answer = |other: &&Case| {
            outcome.has_returned() && judge(self.contract, other, outcome).is_none()
        };
        let owners = history.iter().filter(owns_answer).take(MOST_EARLIER_CALLS).cloned();
        let mut guesses = vec![Vec::from_iter(owners), vec![case.clone()]];
        let Some(last) = history.iter().rposition(|other| other == case) else { return guesses };
        let mut length = 8;
        while length < last {
            guesses.push(history[last - length..last].to_vec());
            length *= 8;
        }
        guesses.push(history[..last].to_vec());
        guesses.retain(|guess| !guess.is_empty());
        guesses
    }

    /// Drops halves of the calls, then quarters and so on, for as long as the fault stays.
    fn with_fewest_calls(&mut self, mut failure: Failure) -> Result<Failure> {
        let mut size = failure.case.after.len();
        while size > 1 {
            size = size.min(failure.case.after.len()).div_ceil(2);
            let mut start = 0;
            while start < failure.case.after.len() && failure.case.after.len() > 1 {
                let calls = &failure.case.after;
                let rest = [&calls[..start], &calls[calls.len().min(start + size)..]].concat();
                match self.attempt(&rest)? {
                    Some(shorter) => failure = shorter,
                    None if self.must_stop() => return Ok(failure),
                    None => start += size,
                }
            }
        }
        Ok(failure)
    }

    fn must_stop(&self) -> bool {
        self.attempts >= MOST_ATTEMPTS || self.deadline.is_some_and(|it| Instant::now() >= it)
    }

    fn attempt(&mut self, earlier: &[Case]) -> Result<Option<Failure>> {
        self.attempts += 1;
        let case = Case { after: earlier.into(), ..self.witness.case.clone() };
        Ok(like(self.witness, self.contract, &case, &self.runner.call_afresh(&case)?))
    }
}
