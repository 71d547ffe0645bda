//! `fuzz`: generated inputs, in rounds. While the workers answer one round, the last is judged and
//! the next is made. No step depends on timing, so a seed and a number of runs fix the result.

mod ledger;
mod reduce;
mod rounds;
mod share;

use std::time::{Duration, Instant};

use super::opening::open;
use super::run::{Detail, Fuzzed, Run};
use super::snapshot::Snapshot;
use super::target::Target;
use super::{cases, findings, saved};
use crate::contract::Outcome;
use crate::contract::cause::Cause;
use crate::corpus::Case;
use crate::error::{Error, Result, bail};
use crate::worker::Runner;
use ledger::Ledger;
use rounds::Rounds;

/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(10);

pub(crate) struct Plan<'a> {
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub seed: u64,
    pub workers: usize,
    /// Replaces the corpus as the first round and as what is mutated.
    pub given: Option<&'a [Case]>,
    /// Whether warnings fail the run, and so are saved.
    pub strict: bool,
}

/// `progress` is told the calls and the causes so far.
pub(crate) fn fuzz(target: &Target, plan: &Plan, progress: impl Fn(u64, usize)) -> Result<Run> {
    let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
    let mut trial = open(target)?;
    let mut ledger = Ledger::accepted_by(snapshot, &mut trial)?;
    let helpers = (1..plan.workers).map(|_| Runner::start(&trial.prepared.launch, target.budgets));
    let mut helpers = helpers.collect::<Result<Vec<_>>>()?;
    let mut round = match plan.given {
        Some([]) => Vec::new(),
        given => cases::choose(&trial, given, &saved)?,
    };
    let mut rounds = Rounds::new(&trial, &round, plan.seed);

    let start = Instant::now();
    let deadline = plan.time.and_then(|time| start.checked_add(time));
    let (mut calls, mut unjudged, mut was_interrupted) = (0, Vec::new(), false);
    loop {
        round.truncate(plan.runs.map_or(usize::MAX, |runs| (runs - calls) as usize));
        let runners = [&mut trial.runner].into_iter().chain(&mut helpers).collect();
        let meanwhile = || (ledger.sort_out(&trial.contract, &unjudged), rounds.next_round());
        let (answered, (mut unexplained, next)) =
            share::call_round(runners, round, deadline, meanwhile);
        (unjudged, round) = (answered.calls, next);
        calls += unjudged.iter().filter(|(_, outcome)| *outcome != Outcome::Skipped).count() as u64;
        let is_over = answered.error.is_some()
            || round.is_empty()
            || plan.runs == Some(calls)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || trial.runner.has_given_up();
        if is_over {
            unexplained.extend(ledger.sort_out(&trial.contract, &unjudged));
        }
        let shrinking =
            ledger.add(&mut trial, unexplained, deadline.map(|deadline| deadline + OVERTIME));
        match answered.error.or(shrinking.err()) {
            Some(Error::Interrupted) => was_interrupted = true,
            Some(error) => return Err(error),
            None => progress(calls, ledger.found.len()),
        }
        if is_over {
            break;
        }
    }
    if calls == 0 && !was_interrupted {
        bail!("nothing to check: no call was made. Allow more --time, or loosen --only");
    }

    let fuzzed = Fuzzed { seed: plan.seed, elapsed: start.elapsed(), was_interrupted };
    Cause::rank(&mut ledger.found);
    let findings = ledger.found.iter().map(|cause| findings::of_cause(&trial, cause)).collect();
    let notes = ledger.save(target, plan.strict)?;
    Ok(Run { calls, ..trial.finish(findings, notes, Detail::Fuzzed(fuzzed)) })
}
