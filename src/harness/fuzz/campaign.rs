//! The fuzzing of one handler, in rounds. While the workers answer one round, the last is judged and
//! the next is made. Only the share of each worker depends on timing, so a seed and a number of
//! runs fix the result, unless the handler keeps state.

use std::collections::HashSet;
use std::mem;
use std::time::{Duration, Instant};

use super::excuses::Excuses;
use super::guide::Guide;
use super::ledger::Ledger;
use super::plan::{Plan, Quarry};
use super::round::Round;
use super::scout::Scout;
use super::seeds::SeedFile;
use crate::contract::{Failure, cause};
use crate::corpus::Case;
use crate::error::{Error, Result, bail};
use crate::finding::{Finding, GateRule};
use crate::harness::run::{Detail, Fuzzed, Run};
use crate::harness::snapshot::Snapshot;
use crate::harness::trial::Trial;
use crate::harness::{cases, findings, saved};
use crate::printable::printable;
use crate::worker::Runner;

/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(10);
/// With `--runs`, how many cases may be made for each run, if most are skipped as likely hangs.
const CASES_FOR_A_RUN: u64 = 10;

pub(super) struct Campaign<'a> {
    quarry: &'a Quarry<'a>,
    plan: &'a Plan<'a>,
    trial: Trial,
    helpers: Vec<Runner>,
    ledger: Ledger<'a>,
    guide: Guide,
    seed_file: Option<SeedFile>,
    next: Round,
    pub calls: u64,
    /// The cases that were made, including those that were skipped.
    cases: u64,
    pub elapsed: Duration,
    /// What ended it early.
    error: Option<Error>,
}

impl<'a> Campaign<'a> {
    pub fn start(quarry: &'a Quarry<'a>, plan: &'a Plan<'a>) -> Result<Self> {
        let target = &quarry.target;
        let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
        let mut trial = quarry.open()?;
        let snapshot = snapshot.map(|snapshot| snapshot.migrated(&trial.contract));
        let excuses = snapshot.map(|snapshot| Excuses::new(snapshot, &mut trial)).transpose()?;
        let helpers = (1..plan.workers).map(|_| trial.runner.fresh()).collect::<Result<_>>()?;
        let mut cases = match plan.given {
            Some([]) => Vec::new(),
            given => cases::choose(&trial, given, &saved)?,
        };
        let mut guide = Guide::new(&trial, &cases, plan.seed)?;

        let records = target.records.as_ref().filter(|_| plan.given.is_none());
        let seed_file = records.map(|it| SeedFile::beside(&it.corpus, |case| trial.accepts(case)));
        let followed = HashSet::<Case>::from_iter(cases.iter().cloned());
        // The saved faults and last night's seeds go first, so that no run is too short for them.
        if let Some(SeedFile { cases: seeds, .. }) = &seed_file {
            guide.show(seeds, None)?;
            let first = saved.into_iter().filter(|case| followed.contains(case)).collect();
            let chosen = mem::replace(&mut cases, first);
            cases::extend(&mut cases, seeds.iter().cloned().chain(chosen));
        }
        Ok(Self {
            quarry,
            plan,
            trial,
            helpers,
            ledger: Ledger::new(quarry, excuses),
            guide,
            seed_file,
            next: Round::new(cases, followed),
            calls: 0,
            cases: 0,
            elapsed: Duration::ZERO,
            error: None,
        })
    }

    /// Goes on until it is over or the `deadline` comes, or to the first end of a round after `pause`.
    /// `progress` is told the calls and the causes so far.
    pub fn advance(
        &mut self,
        pause: Option<Instant>,
        deadline: Option<Instant>,
        progress: impl Fn(u64, usize),
    ) {
        let start = Instant::now();
        let own = self.plan.time.and_then(|it| start.checked_add(it.saturating_sub(self.elapsed)));
        let deadline = deadline.into_iter().chain(own).min();
        let mut last = Round::default();
        loop {
            let played = self.play_round(&mut last, deadline);
            self.error = self.error.take().or(played.err());
            let is_due = pause.into_iter().chain(deadline).any(|end| Instant::now() >= end);
            if is_due || self.is_over() {
                break;
            }
            progress(self.calls, self.ledger.found.len());
        }
        let concluded = self.conclude(last, deadline);
        self.error = self.error.take().or(concluded.err());
        self.elapsed += start.elapsed();
    }

    /// Puts the next round to the workers, and leaves it in `last`, whose calls are judged meanwhile.
    fn play_round(&mut self, last: &mut Round, deadline: Option<Instant>) -> Result<()> {
        let earlier = mem::replace(last, mem::take(&mut self.next));
        last.truncate(self.plan.runs.map_or(usize::MAX, |runs| (runs - self.calls) as usize));
        let Self { trial, helpers, ledger, guide, .. } = self;
        let runners = [&mut trial.runner].into_iter().chain(helpers).collect();
        // The earlier round moves in, so that it is also freed while the workers are busy.
        let meanwhile = || {
            let followed = guide.follow(&earlier, deadline);
            let unexplained = ledger.sort_out(&trial.contract, earlier);
            (unexplained, followed.and_then(|()| guide.next_round(deadline)))
        };
        let (error, (unexplained, next)) = last.play(runners, deadline, meanwhile);
        self.calls += last.calls().count() as u64;
        self.cases += last.size() as u64;
        self.error = error;
        self.record(unexplained?, deadline)?;
        next.map(|next| self.next = next)
    }

    /// Judges the round that no other follows.
    fn conclude(&mut self, last: Round, deadline: Option<Instant>) -> Result<()> {
        let followed = self.guide.follow(&last, deadline.map(|it| it + OVERTIME));
        let unexplained = self.ledger.sort_out(&self.trial.contract, last)?;
        self.record(unexplained, deadline).and(followed)
    }

    fn record(&mut self, failures: Vec<Failure>, deadline: Option<Instant>) -> Result<()> {
        let overtime = deadline.map(|deadline| deadline + OVERTIME);
        let known = self.ledger.found.len();
        self.ledger.add(&mut self.trial, &self.helpers, failures, overtime)?;
        // The scout sees only some of the inputs, and the way to a fault must not pass for unreached.
        let witnesses = self.ledger.found.iter().skip(known).map(|cause| &cause.witness);
        let calls = witnesses.map(|it| (it.case.clone(), it.outcome.clone()));
        self.guide.follow(&Round::of_calls(calls), overtime)
    }

    pub fn is_over(&self) -> bool {
        self.error.is_some()
            || self.next.size() == 0
            || self.has_made_enough()
            || self.plan.time.is_some_and(|time| self.elapsed >= time)
            || self.trial.runner.has_given_up()
    }

    fn has_made_enough(&self) -> bool {
        let runs = self.plan.runs;
        runs.is_some_and(|it| self.calls >= it || self.cases >= it.saturating_mul(CASES_FOR_A_RUN))
    }

    /// How much time it deserves, beside others.
    pub fn weight(&self) -> u32 {
        match &self.guide.scout {
            _ if self.guide.is_growing() => 8,
            Ok(scout) if scout.is_done() => 1,
            // Some branch is still to be reached, or nothing is known of them.
            _ => 2,
        }
    }

    /// Frees the memory of its workers while others have their turn.
    pub fn rest(&mut self) {
        self.helpers.iter_mut().chain([&mut self.trial.runner]).for_each(Runner::rest);
        self.guide.scout.iter_mut().for_each(Scout::rest);
    }

    pub fn finish(mut self) -> Result<Run> {
        let (mut findings, mut notes) = (self.findings(), Vec::new());
        if let Some(records) = &self.quarry.target.records {
            notes.extend(self.ledger.save(records, self.plan.strict));
        }
        if let Some(mut file) = self.seed_file.take() {
            self.guide.scout.iter().for_each(|scout| file.replace_with(&scout.seeds()));
            notes.extend(file.notes);
        }
        match self.error.take() {
            Some(Error::Interrupted) => {
                findings.insert(findings.partition_point(Finding::is_error), self.interruption());
            }
            Some(error) => return Err(error),
            None if self.calls == 0 => {
                let label = printable(&self.trial.target.label);
                bail!("{label} has had no call; allow more time, or loosen --only");
            }
            None if self.has_made_enough() && self.plan.runs != Some(self.calls) => {
                notes.push(
                    "it stopped short of --runs, since nearly every input was skipped".into(),
                );
            }
            None => {}
        }
        notes.extend(self.guide.scout.as_ref().ok().and_then(Scout::shortcoming));
        let coverage = self.guide.scout.map(|scout| scout.coverage());
        let fuzzed = Fuzzed { seed: self.plan.seed, elapsed: self.elapsed, coverage };
        Ok(Run { calls: self.calls, ..self.trial.finish(findings, notes, Detail::Fuzzed(fuzzed)) })
    }

    fn findings(&mut self) -> Vec<Finding> {
        cause::rank(&mut self.ledger.found);
        let reporter = findings::Reporter::of(&self.trial);
        let finding = |cause: &cause::Cause| Finding {
            lowered: self.quarry.lowered(&self.trial.contract, &cause.witness),
            ..reporter.finding(&self.ledger.grid, cause)
        };
        self.ledger.found.iter().map(finding).collect()
    }

    fn interruption(&self) -> Finding {
        let message = format!("the run was interrupted after {} calls", self.calls);
        let help = "run it again, with less time if something ends it".to_owned();
        let finding =
            Finding::of_run(GateRule::Interrupted, &self.trial.target.label, message, help);
        Finding { location: findings::location(&self.trial), ..finding }
    }
}
