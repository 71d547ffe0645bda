//! `fuzz`: generated inputs, in rounds. While the workers answer one round, the last is judged and
//! the next is made. No step depends on timing, so a seed and a number of runs fix the result.

use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use arbitrary::Unstructured;

use super::ledger::Ledger;
use super::saved;
use super::snapshot::Snapshot;
use super::trial::{Run, Target, Trial};
use crate::adapter::Language;
use crate::contract::cause::Cause;
use crate::contract::{Contract, Outcome};
use crate::corpus::generate::Generator;
use crate::corpus::{Value, is_costly};
use crate::error::{Error, Result, bail};
use crate::worker::Runner;

const FIRST_ROUND: usize = 64;
const LARGEST_ROUND: usize = 8192;
/// For languages that start a process for each call or batch.
const LARGEST_SLOW_ROUND: usize = 512;
/// Tries at an input that `--only` lets through, for each that is wanted.
const TRIES: usize = 200;
/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(10);
const LARGEST_SOURCE: u64 = 4 << 20;

pub(crate) struct Plan<'a> {
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub seed: u64,
    pub jobs: usize,
    /// Replaces the corpus as the first round and as what is mutated.
    pub given: Option<&'a [Value]>,
    /// Whether warnings fail the run, and so are saved.
    pub strict: bool,
}

pub(crate) struct Fuzzed {
    pub seed: u64,
    pub elapsed: Duration,
    pub was_interrupted: bool,
}

type Answered = Vec<(Value, Outcome)>;

/// `progress` is told the calls and the causes so far.
pub(crate) fn fuzz(
    target: &Target,
    plan: &Plan,
    progress: impl Fn(u64, usize),
) -> Result<Run<Fuzzed>> {
    let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
    let mut trial = Trial::open(target)?;
    let mut ledger = Ledger::accepted_by(snapshot, &mut trial)?;
    let helpers = (1..plan.jobs).map(|_| Runner::start(&trial.prepared.launch, target.budgets));
    let mut helpers = helpers.collect::<Result<Vec<_>>>()?;
    let mut round = match plan.given {
        Some([]) => Vec::new(),
        given => trial.inputs(given, saved)?,
    };
    let mut source = Source::new(&trial, &round, plan.seed);

    let start = Instant::now();
    let deadline = plan.time.and_then(|time| start.checked_add(time));
    let (mut calls, mut unjudged, mut was_interrupted) = (0, Answered::new(), false);
    loop {
        round.truncate(plan.runs.map_or(usize::MAX, |runs| (runs - calls) as usize));
        let runners = [&mut trial.runner].into_iter().chain(&mut helpers).collect();
        let (answered, error, (mut unexplained, next)) =
            call_round(runners, round, deadline, || {
                (
                    ledger.sort_out(&trial.contract, &mem::take(&mut unjudged)),
                    source.round(&trial.contract),
                )
            });
        calls += answered.iter().filter(|(_, outcome)| *outcome != Outcome::Skipped).count() as u64;
        (unjudged, round) = (answered, next);
        let is_over = error.is_some()
            || round.is_empty()
            || plan.runs == Some(calls)
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || trial.runner.has_given_up();
        if is_over {
            unexplained.extend(ledger.sort_out(&trial.contract, &mem::take(&mut unjudged)));
        }
        let shrinking =
            ledger.add(&mut trial, unexplained, deadline.map(|deadline| deadline + OVERTIME));
        match error.or(shrinking.err()) {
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
    let findings = ledger.found.iter().map(|cause| trial.finding(cause)).collect();
    let notes = ledger.save(target, plan.strict)?;
    Ok(Run { calls, ..trial.finish(findings, notes, fuzzed) })
}

/// Shares a round among the runners, and does `meanwhile` on this thread.
fn call_round<T>(
    runners: Vec<&mut Runner>,
    inputs: Vec<Value>,
    deadline: Option<Instant>,
    meanwhile: impl FnOnce() -> T,
) -> (Answered, Option<Error>, T) {
    // The first runner gets every costly input, so that it alone must learn which of them hang.
    let mut shares = vec![Vec::new(); runners.len()];
    let (costly, ordinary): (Vec<_>, Vec<_>) = inputs.into_iter().partition(is_costly);
    let size = ordinary.len().div_ceil(runners.len());
    for (index, input) in ordinary.into_iter().enumerate() {
        shares[runners.len() - 1 - index / size].push(input);
    }
    shares[0].extend(costly);
    thread::scope(|scope| {
        let threads = runners.into_iter().zip(shares).rev().map(|(runner, share)| {
            scope.spawn(move || {
                let mut outcomes = Vec::new();
                let error = runner.call_until(&share, true, deadline, &mut outcomes).err();
                (share.into_iter().zip(outcomes), error)
            })
        });
        let (threads, result) = (threads.collect::<Vec<_>>(), meanwhile());
        let (mut answered, mut first_error) = (Answered::new(), None);
        for thread in threads {
            let (share, error) =
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            answered.extend(share);
            first_error = first_error.or(error);
        }
        (answered, first_error, result)
    })
}

struct Source {
    generator: Generator,
    random: fastrand::Rng,
    language: Language,
    size: usize,
}

impl Source {
    fn new(trial: &Trial, seeds: &[Value], seed: u64) -> Self {
        let is_small = |file: &_| fs::metadata(file).is_ok_and(|data| data.len() < LARGEST_SOURCE);
        let file = trial.definition().map(|(file, _)| file).filter(is_small);
        let code = file.and_then(|file| fs::read(file).ok()).unwrap_or_default();
        let handler = &trial.target.handler;
        // An inline template is its own source.
        let code = format!("{}\n{}", String::from_utf8_lossy(&code), handler.inline_source());
        let generator = Generator::new(trial.contract.domain(), seeds, &code);
        Self {
            generator,
            random: fastrand::Rng::with_seed(seed),
            language: handler.language,
            size: FIRST_ROUND,
        }
    }

    /// Rounds start small, so that the first faults are reported soon.
    fn round(&mut self, contract: &Contract) -> Vec<Value> {
        let size = self.size;
        self.size = (size * 2).min(if self.language.is_untyped() {
            LARGEST_SLOW_ROUND
        } else {
            LARGEST_ROUND
        });
        let mut bytes = [0; 64];
        let tries = (0..TRIES * FIRST_ROUND + 2 * size).filter_map(|_| {
            self.random.fill(&mut bytes);
            self.generator.generate(&mut Unstructured::new(&bytes))
        });
        tries
            .filter(|input| contract.lets_through(input) && self.language.can_carry(input))
            .take(size)
            .collect()
    }
}
