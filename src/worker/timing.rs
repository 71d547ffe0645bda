//! Measures the CPU time of calls, for `bench`.

use std::time::Duration;

use super::supervisor::Supervisor;
use super::{Runner, unix};
use crate::contract::Outcome;
use crate::corpus::Case;
use crate::error::Result;

/// How many budgets one timed request may take.
const BUDGETS: u32 = 40;

/// The CPU time of `rounds` calls with each case, or `None` if one had no answer.
/// No other worker may end meanwhile, since its time could be counted.
pub(crate) fn measure(
    runner: &mut Runner,
    cases: &[Case],
    rounds: u64,
) -> Result<Option<Duration>> {
    let supervisor = &mut runner.supervisor;
    if supervisor.greeting.millicore_repeats {
        return by_the_driver(supervisor, cases, rounds);
    }
    // Only an ended process has its time told exactly. One that makes one round is subtracted.
    let Some(start_up) = of_a_whole_worker(supervisor, cases)? else { return Ok(None) };
    let calls: Vec<Case> = (0..=rounds).flat_map(|_| cases).cloned().collect();
    Ok(of_a_whole_worker(supervisor, &calls)?.map(|total| total.saturating_sub(start_up)))
}

fn by_the_driver(
    supervisor: &mut Supervisor,
    cases: &[Case],
    rounds: u64,
) -> Result<Option<Duration>> {
    let mut outcomes = Vec::new();
    let silence =
        supervisor.send(cases, Some(rounds), supervisor.limits(BUDGETS), &mut outcomes)?;
    let spent = |outcome: &Outcome| outcome.value()?.text.parse().ok().map(Duration::from_nanos);
    Ok(outcomes.iter().map(spent).sum::<Option<Duration>>().filter(|_| silence.is_none()))
}

fn of_a_whole_worker(supervisor: &mut Supervisor, cases: &[Case]) -> Result<Option<Duration>> {
    supervisor.stop();
    let before = unix::cpu_of_ended_children();
    let silence = supervisor.exchange(cases, supervisor.limits(BUDGETS), &mut Vec::new())?;
    supervisor.stop();
    Ok(silence.is_none().then(|| unix::cpu_of_ended_children() - before))
}
