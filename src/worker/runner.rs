//! Gets an outcome for every case, whatever the handler does. Cases go in batches, and those of a
//! batch that fails go again one by one, which finds the guilty one.

use std::time::{Duration, Instant};
use std::{mem, slice};

use super::journal::Journal;
use super::protocol::{Greeting, Sighting};
use super::session::{Limits, Silence};
use super::skipping::{Skip, Strikes};
use super::supervisor::Supervisor;
use super::{Budgets, Launch};
use crate::contract::{Budget, Outcome};
use crate::corpus::{Case, is_costly};
use crate::error::Result;

const BATCH: usize = 1024;
const SHORT_WAIT: Duration = Duration::from_millis(500);

pub(crate) struct Runner {
    pub(super) supervisor: Supervisor,
    strikes: Strikes,
    journal: Journal,
    /// Set once a batch has died for no case's fault alone.
    avoids_batches: bool,
    /// Calls that have had an outcome.
    pub calls: u64,
    /// Ordinary cases that were not asked.
    pub skipped: u64,
}

impl Runner {
    pub fn start(launch: &Launch, budgets: Budgets) -> Result<Self> {
        let supervisor = Supervisor::start(launch, budgets)?;
        Ok(Self {
            supervisor,
            strikes: Strikes::default(),
            journal: Journal::default(),
            avoids_batches: false,
            calls: 0,
            skipped: 0,
        })
    }

    /// Another worker for the same handler, which has had no call.
    pub fn fresh(&self) -> Result<Self> {
        Self::start(&self.supervisor.launch, self.supervisor.budgets)
    }

    /// Ends the worker, to free its memory. The next call starts another.
    pub fn rest(&mut self) {
        self.supervisor.stop();
    }

    /// The latest calls that it has made, the oldest first.
    pub fn history(&self) -> Vec<Case> {
        self.journal.cases()
    }

    /// What probes have told since this was last asked, each with the case that led to it.
    pub fn take_sightings(&mut self) -> Vec<(Case, Sighting)> {
        mem::take(&mut self.supervisor.sightings)
    }

    pub fn greeting(&self) -> &Greeting {
        &self.supervisor.greeting
    }

    /// The outcomes of all the cases, in order.
    pub fn call_all(&mut self, cases: &[Case], skip: Skip) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::with_capacity(cases.len());
        self.call_until(cases, skip, None, &mut outcomes)?;
        Ok(outcomes)
    }

    /// The same, but `outcomes` keeps what came before a deadline or an interruption.
    pub fn call_until(
        &mut self,
        cases: &[Case],
        skip: Skip,
        deadline: Option<Instant>,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<()> {
        // Cases before this are sent one by one, because they were in a batch that failed.
        let mut suspects_end = 0;
        let mut is_death_unexplained = false;
        while let rest @ [next, ..] = &cases[outcomes.len()..] {
            if self.strikes.skips(next, skip) {
                self.skipped += u64::from(!is_costly(next));
                outcomes.push(Outcome::Skipped);
                continue;
            }
            if !next.after.is_empty() {
                outcomes.push(self.call_afresh(next)?);
                self.calls += 1;
                continue;
            }
            let limits = self.limits(deadline);
            let is_suspect = outcomes.len() < suspects_end;
            self.avoids_batches |= is_death_unexplained && !is_suspect;
            let batch = if is_suspect || self.avoids_batches || self.is_hopeless() {
                &[]
            } else {
                self.batch(rest, skip)
            };
            if batch.len() < 2 {
                let Some(outcome) = self.call_alone(next, limits)? else { break };
                is_death_unexplained &= !matches!(outcome, Outcome::Died(_));
                outcomes.push(outcome);
                continue;
            }
            let batch_end = outcomes.len() + batch.len();
            match self.call_batch(batch, limits, outcomes)? {
                None => {}
                Some(Silence::Deadline) => break,
                Some(silence) => {
                    is_death_unexplained = matches!(silence, Silence::Ended(_));
                    suspects_end = batch_end;
                }
            }
        }
        self.avoids_batches |= is_death_unexplained;
        Ok(())
    }

    /// The outcome on a new worker, which gets only the case's earlier calls before it.
    pub fn call_afresh(&self, case: &Case) -> Result<Outcome> {
        let (mut fresh, alone) = (self.fresh()?, Case { after: Box::default(), ..case.clone() });
        fresh.call_all(&case.after, Skip::LikelyHangs)?;
        Ok(fresh
            .call_all(slice::from_ref(&alone), Skip::Nothing)?
            .pop()
            .unwrap_or(Outcome::Skipped))
    }

    /// One call with `factor` times the CPU budget.
    pub fn call_patiently(&mut self, case: &Case, factor: u32) -> Result<Outcome> {
        let outcome = self.supervisor.call_alone(case, self.supervisor.limits(factor))?;
        Ok(outcome.unwrap_or(Outcome::Skipped))
    }

    /// Makes what follows independent of the calls so far, as if they had not been made.
    pub fn forget_calls(&mut self) {
        self.strikes = Strikes::default();
        self.calls = 0;
        self.skipped = 0;
    }

    /// Whether so many calls have run over budget that all cases are now skipped.
    pub fn has_given_up(&self) -> bool {
        self.strikes.has_given_up()
    }

    /// A handler that has only ever hung has had the benefit of the doubt.
    fn is_hopeless(&self) -> bool {
        self.strikes.has_only_hung() && !self.supervisor.has_ever_answered
    }

    fn limits(&self, deadline: Option<Instant>) -> Limits {
        let usual = self.supervisor.limits(1);
        let wall = if self.is_hopeless() { SHORT_WAIT.max(usual.cpu * 2) } else { usual.wall };
        Limits { wall, deadline, ..usual }
    }

    /// The first cases, as far as they can go together.
    fn batch<'a>(&self, cases: &'a [Case], skip: Skip) -> &'a [Case] {
        // A likely hang goes alone, to be paid for once, unless calls are dear anyway.
        let are_calls_cheap = self.supervisor.launch.overhead.is_zero();
        let goes_alone = |case: &Case| {
            (are_calls_cheap && is_costly(case))
                || !case.after.is_empty()
                || self.strikes.skips(case, skip)
        };
        let length = cases.iter().take(BATCH).take_while(|case| !goes_alone(case)).count();
        &cases[..length]
    }

    fn call_batch(
        &mut self,
        batch: &[Case],
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        // A batch that stalls blames nobody, so it is not waited for as long.
        let wall = limits.wall / 5 + self.supervisor.launch.overhead * batch.len() as u32;
        let before = outcomes.len();
        let silence = self.supervisor.exchange(batch, Limits { wall, ..limits }, outcomes);
        let answered = &batch[..outcomes.len() - before];
        answered.iter().for_each(|case| self.journal.add(case));
        self.calls += answered.len() as u64;
        silence
    }

    fn call_alone(&mut self, case: &Case, limits: Limits) -> Result<Option<Outcome>> {
        let Some(mut outcome) = self.supervisor.call_alone(case, limits)? else { return Ok(None) };
        let may_be_one_off = !self.strikes.has_struck(case) && !self.is_hopeless();
        if outcome == Outcome::OverBudget(Budget::Cpu) && may_be_one_off {
            outcome = self.supervisor.call_after_one_off_cost(case, limits)?.unwrap_or(outcome);
        }
        if outcome.has_survived() {
            self.journal.add(case);
        }
        self.calls += 1;
        self.strikes.count(case, &outcome, self.supervisor.has_ever_answered);
        Ok(Some(outcome))
    }
}
