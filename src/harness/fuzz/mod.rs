//! `fuzz`: generated inputs, in rounds. While the workers answer one round, the last is judged and
//! the next is made. No step depends on timing, so a seed and a number of runs fix the result.

mod excuses;
mod ledger;
mod reduce;
mod rounds;
mod share;

use std::mem;
use std::time::{Duration, Instant};

use super::opening::open;
use super::run::{Detail, Fuzzed, Run};
use super::snapshot::Snapshot;
use super::target::Target;
use super::trial::Trial;
use super::{cases, findings, saved};
use crate::contract::{Outcome, cause};
use crate::corpus::Case;
use crate::error::{Error, Result, bail};
use crate::finding::{Finding, GateRule};
use crate::worker::Runner;
use excuses::Excuses;
use ledger::Ledger;
use rounds::Rounds;

/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(10);
/// With `--runs`, how many cases may be made for each run, if most are skipped as likely hangs.
const CASES_FOR_A_RUN: u64 = 10;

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

/// How far a search got.
#[derive(Default)]
struct Reached {
    calls: u64,
    /// The cases that were made, including those that were skipped.
    cases: u64,
    /// What ended it early.
    error: Option<Error>,
}

/// `progress` is told the calls and the causes so far.
pub(crate) fn fuzz(target: &Target, plan: &Plan, progress: impl Fn(u64, usize)) -> Result<Run> {
    let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
    let mut trial = open(target)?;
    let excuses = snapshot.map(|snapshot| Excuses::new(snapshot, &mut trial)).transpose()?;
    let mut ledger = Ledger::new(excuses);
    let helpers = (1..plan.workers).map(|_| Runner::start(&trial.prepared.launch, target.budgets));
    let helpers = helpers.collect::<Result<Vec<_>>>()?;
    let first_round = match plan.given {
        Some([]) => Vec::new(),
        given => cases::choose(&trial, given, &saved)?,
    };

    let start = Instant::now();
    let reached = search(&mut trial, helpers, &mut ledger, first_round, plan, progress);
    let fuzzed = Fuzzed { seed: plan.seed, elapsed: start.elapsed() };
    cause::rank(&mut ledger.found);
    let reporter = findings::Reporter::of(&trial);
    let mut findings: Vec<_> =
        ledger.found.iter().map(|it| reporter.finding(&ledger.grid, it)).collect();
    let records = target.records.as_ref();
    let mut notes = records.map(|records| ledger.save(records, plan.strict)).unwrap_or_default();
    match reached.error {
        Some(Error::Interrupted) => {
            let after_errors = findings.partition_point(Finding::is_error);
            findings.insert(after_errors, interrupted(&trial, reached.calls));
        }
        Some(error) => return Err(error),
        None if reached.calls == 0 => {
            bail!("nothing to check: no call was made. Allow more --time, or loosen --only");
        }
        None if plan.has_made_enough(&reached) && plan.runs != Some(reached.calls) => {
            notes.push("it stopped short of --runs, since nearly every input was skipped".into());
        }
        None => {}
    }
    Ok(Run { calls: reached.calls, ..trial.finish(findings, notes, Detail::Fuzzed(fuzzed)) })
}

fn search(
    trial: &mut Trial,
    mut helpers: Vec<Runner>,
    ledger: &mut Ledger,
    mut round: Vec<Case>,
    plan: &Plan,
    progress: impl Fn(u64, usize),
) -> Reached {
    let mut rounds = Rounds::new(trial, &round, plan.seed);
    let deadline = plan.time.and_then(|time| Instant::now().checked_add(time));
    let overtime = deadline.map(|deadline| deadline + OVERTIME);
    let (mut reached, mut unjudged) = (Reached::default(), Vec::new());
    loop {
        round.truncate(plan.runs.map_or(usize::MAX, |runs| (runs - reached.calls) as usize));
        let runners = [&mut trial.runner].into_iter().chain(&mut helpers).collect();
        // The last round moves in, so that it is also freed while the workers are busy.
        let last = mem::take(&mut unjudged);
        let meanwhile = || (ledger.sort_out(&trial.contract, last), rounds.next_round());
        let (answered, (unexplained, next)) =
            share::call_round(runners, round, deadline, meanwhile);
        (unjudged, round) = (answered.calls, next);
        let calls = unjudged.iter().filter(|(_, outcome)| *outcome != Outcome::Skipped).count();
        reached.calls += calls as u64;
        reached.cases += unjudged.len() as u64;

        let is_over = answered.error.is_some()
            || round.is_empty()
            || plan.has_made_enough(&reached)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || trial.runner.has_given_up();
        let judged = unexplained.and_then(|mut unexplained| {
            if is_over {
                unexplained.extend(ledger.sort_out(&trial.contract, mem::take(&mut unjudged))?);
            }
            ledger.add(trial, unexplained, overtime)
        });
        reached.error = answered.error.or(judged.err());
        if is_over || reached.error.is_some() {
            return reached;
        }
        progress(reached.calls, ledger.found.len());
    }
}

impl Plan<'_> {
    fn has_made_enough(&self, reached: &Reached) -> bool {
        self.runs.is_some_and(|runs| {
            reached.calls >= runs || reached.cases >= runs.saturating_mul(CASES_FOR_A_RUN)
        })
    }
}

fn interrupted(trial: &Trial, calls: u64) -> Finding {
    let message = format!("the run was interrupted after {calls} calls");
    let help = "run it again, with less --time if something ends it".to_owned();
    let finding = Finding::of_run(GateRule::Interrupted, &trial.target.label, message, help);
    Finding { location: findings::location(trial), ..finding }
}
