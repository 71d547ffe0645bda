//! Shrinks a failure to its simplest form, by asking the handler.

use std::time::Instant;

use super::plan::Quarry;
use crate::contract::{Budget, Failure, Outcome};
use crate::corpus::{pair, shrink};
use crate::error::Result;
use crate::harness::trial::Trial;
use crate::worker::Skip;

const MOST_STEPS: usize = 60;
/// Each step costs a whole budget or a restart.
const MOST_DEAR_STEPS: usize = 4;
/// A hang is saved only if it outlasts this many budgets, so that it replays on a faster machine.
const FAR_PAST_BUDGET: u32 = 4;

/// Drops the failures that the snapshot excuses.
type KeepNew<'a> = &'a mut dyn FnMut(Vec<Failure>) -> Result<Vec<Failure>>;

/// Simplifies `failure` as far as it stays a new fault, and tells whether it will replay anywhere.
pub(super) fn reduce(
    trial: &mut Trial,
    quarry: &Quarry,
    failure: &mut Failure,
    keep_new: KeepNew,
    deadline: Option<Instant>,
) -> Result<bool> {
    let Outcome::OverBudget(budget) = failure.outcome else {
        return shrink_while(trial, quarry, failure, keep_new, MOST_STEPS, deadline).map(|()| true);
    };
    let mut forms = trial.usable(shrink::with_plain_exponent(&failure.case));
    // Fewer digits would only bring it nearer the budget. Anything that sleeps is too slow to shrink.
    if forms.is_empty() && failure.case.input.text.len() < 20 && budget != Budget::Wall {
        shrink_while(trial, quarry, failure, keep_new, MOST_DEAR_STEPS, deadline)?;
    }
    if budget == Budget::Wall {
        return Ok(true);
    }
    if !forms.contains(&failure.case) {
        forms.push(failure.case.clone());
    }
    for case in forms {
        if let Outcome::OverBudget(exceeded) =
            trial.runner.call_patiently(&case, FAR_PAST_BUDGET)?
        {
            // A smaller exponent may hang where a larger one filled the memory. A hang that fills
            // it only when given longer is still a hang.
            let outcome =
                Outcome::OverBudget(if budget == Budget::Cpu { budget } else { exceeded });
            let plainer = Vec::from_iter(quarry.failure(&trial.contract, &case, &outcome));
            if let Some(plainer) = keep_new(plainer)?.pop() {
                *failure = plainer;
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn shrink_while(
    trial: &mut Trial,
    quarry: &Quarry,
    failure: &mut Failure,
    keep_new: KeepNew,
    most_steps: usize,
    deadline: Option<Instant>,
) -> Result<()> {
    let is_dear = matches!(failure.outcome, Outcome::OverBudget(_) | Outcome::Died(_));
    let skip = if is_dear { Skip::Nothing } else { Skip::LikelyHangs };
    for _ in 0..most_steps {
        let together = pair::simpler(trial.contract.domain(), &failure.case);
        let candidates = trial.usable([together, shrink::simpler(&failure.case)].concat());
        let mut simpler = None;
        for batch in candidates.chunks(if is_dear { 1 } else { 256 }) {
            let mut outcomes = Vec::new();
            trial.runner.call_until(batch, skip, deadline, &mut outcomes)?;
            let failures = batch
                .iter()
                .zip(&outcomes)
                .filter_map(|(case, outcome)| quarry.failure(&trial.contract, case, outcome));
            let reductions = failures.filter(|candidate| candidate.is_reduction_of(failure));
            simpler = keep_new(reductions.collect())?.into_iter().next();
            if simpler.is_some() || outcomes.len() < batch.len() {
                break;
            }
        }
        let Some(simpler) = simpler else { break };
        *failure = simpler;
    }
    Ok(())
}
