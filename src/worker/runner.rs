//! Gets an outcome for every input, whatever the handler does: sends in batches, finds the guilty
//! input of a batch that fails, and restarts the worker.

use std::collections::HashMap;
use std::slice;
use std::time::{Duration, Instant};

use super::protocol::{self, Greeting};
use super::session::{Limits, Session, Silence, ending};
use super::{Budgets, Launch, usage};
use crate::contract::{Budget, Outcome};
use crate::corpus::{Family, Value, is_costly};
use crate::error::Result;

const BATCH: usize = 1024;
/// Each call over budget is a strike against its family, which is skipped after so many.
const STRIKES_FOR_A_FAMILY: u32 = 3;
/// Ordinary inputs' strikes use up patience, and a call that sleeps through the backstop uses more.
const PATIENCE: u32 = 40;
const COST_OF_SLEEPING: u32 = 5;

pub(crate) struct Runner {
    launch: Launch,
    budgets: Budgets,
    session: Option<Session>,
    pub greeting: Greeting,
    /// Whether the handler can answer the warm-up call.
    warms_up: bool,
    /// Set once a batch has died for no input's fault alone.
    avoids_batches: bool,
    strikes: HashMap<Family, u32>,
    patience: u32,
    /// Calls that have had an outcome.
    pub calls: u64,
}

impl Runner {
    pub fn start(launch: &Launch, budgets: Budgets) -> Result<Self> {
        let session = Session::start(launch, &budgets)?;
        Ok(Self {
            launch: launch.clone(),
            budgets,
            greeting: session.greeting.clone(),
            session: Some(session),
            warms_up: true,
            avoids_batches: false,
            strikes: HashMap::new(),
            patience: PATIENCE,
            calls: 0,
        })
    }

    /// The outcomes of all the inputs, in order. With `may_skip`, inputs like those that have run
    /// over budget are skipped.
    pub fn call_all(&mut self, inputs: &[Value], may_skip: bool) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::with_capacity(inputs.len());
        self.call_until(inputs, may_skip, None, &mut outcomes)?;
        Ok(outcomes)
    }

    /// The same, but `outcomes` keeps what came before a deadline or an interruption.
    pub fn call_until(
        &mut self,
        inputs: &[Value],
        may_skip: bool,
        deadline: Option<Instant>,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<()> {
        let limits = Limits { deadline, ..self.limits(1) };
        // Inputs before this are sent one by one, because they were in a batch that failed.
        let (mut suspects_end, mut is_death_unexplained) = (0, false);
        while let rest @ [next, ..] = &inputs[outcomes.len()..] {
            if may_skip && self.skips(next) {
                outcomes.push(Outcome::Skipped);
                continue;
            }
            let is_suspect = outcomes.len() < suspects_end;
            self.avoids_batches |= is_death_unexplained && !is_suspect;
            // A likely hang goes alone, to be paid for once, unless calls are dear anyway.
            let may_share = |input: &&Value| {
                let goes_alone = is_costly(input) && self.launch.overhead.is_zero();
                !(goes_alone || (may_skip && self.skips(input)))
            };
            let most = if is_suspect || self.avoids_batches { 1 } else { BATCH };
            let batch = &rest[..rest.iter().take(most).take_while(may_share).count()];
            if batch.len() > 1 {
                let (start, wall) = (outcomes.len(), limits.wall / 5);
                let wall = wall + self.launch.overhead * batch.len() as u32;
                let silence = self.exchange(batch, Limits { wall, ..limits }, outcomes);
                self.calls += (outcomes.len() - start) as u64;
                match silence? {
                    None => {}
                    Some(Silence::Deadline) => break,
                    Some(silence) => {
                        is_death_unexplained = matches!(silence, Silence::Ended(_));
                        suspects_end = start + batch.len();
                    }
                }
            } else {
                let Some(outcome) = self.call_alone(next, limits)? else { break };
                is_death_unexplained &= !matches!(outcome, Outcome::Died(_));
                self.count_strikes(next, &outcome);
                outcomes.push(outcome);
            }
        }
        self.avoids_batches |= is_death_unexplained;
        Ok(())
    }

    /// One call with `factor` times the CPU budget.
    pub fn call_patiently(&mut self, input: &Value, factor: u32) -> Result<Outcome> {
        Ok(self.call_alone(input, self.limits(factor))?.unwrap_or(Outcome::Skipped))
    }

    /// Makes what follows independent of the calls so far, as if they had not been made.
    pub fn forget_calls(&mut self) {
        self.strikes.clear();
        self.patience = PATIENCE;
        self.calls = 0;
    }

    /// Whether so many calls have run over budget that all inputs are now skipped.
    pub fn has_given_up(&self) -> bool {
        self.patience == 0
    }

    /// The CPU time of `rounds` calls with each input, or `None` if one had no answer.
    pub fn measure(&mut self, inputs: &[Value], rounds: u64) -> Result<Option<Duration>> {
        let (limits, mut outcomes) = (self.limits(40), Vec::new());
        if self.greeting.millicore_repeats {
            let mut requests = Vec::new();
            inputs.iter().for_each(|input| protocol::write_repeat(input, rounds, &mut requests));
            let silence = self.send(&requests, inputs.len(), limits, &mut outcomes)?;
            let nanoseconds = outcomes.iter().map(|outcome| match outcome {
                Outcome::Value(count) => count.text.parse().ok().map(Duration::from_nanos),
                _ => None,
            });
            return Ok(nanoseconds.sum::<Option<Duration>>().filter(|_| silence.is_none()));
        }
        // Only an ended process has its time told exactly. One that makes one round is subtracted.
        let calls: Vec<Value> = (0..=rounds).flat_map(|_| inputs).cloned().collect();
        let mut spent = [Duration::ZERO; 2];
        for (total, calls) in spent.iter_mut().zip([inputs, &calls]) {
            self.session = None;
            let before = usage::of_ended_workers();
            self.send(&[], 0, limits, &mut outcomes)?;
            if self.exchange(calls, limits, &mut outcomes)?.is_some() {
                return Ok(None);
            }
            self.session = None;
            *total = usage::of_ended_workers() - before;
        }
        Ok(Some(spent[1].saturating_sub(spent[0])))
    }

    fn limits(&self, factor: u32) -> Limits {
        let budgets = Budgets { cpu: self.budgets.cpu * factor, ..self.budgets };
        let cpu = budgets.cpu + self.launch.overhead;
        Limits { cpu, wall: budgets.wall(), memory: budgets.memory, deadline: None }
    }

    /// `None` at the deadline.
    fn call_alone(&mut self, input: &Value, limits: Limits) -> Result<Option<Outcome>> {
        let earlier = self.session.as_ref().map(|session| session.replies);
        let mut outcomes = Vec::new();
        let mut silence = self.exchange(slice::from_ref(input), limits, &mut outcomes)?;
        // A first call also pays for lazy imports, and a late one for what others have leaked.
        let is_doubtful = match silence {
            Some(Silence::OverBudget(Budget::Cpu)) => earlier == Some(0) && self.warms_up,
            Some(Silence::OverBudget(Budget::Memory)) => earlier > Some(1),
            _ => false,
        };
        if is_doubtful {
            silence = self.exchange(slice::from_ref(input), limits, &mut outcomes)?;
        }
        let outcome = match silence {
            None => outcomes.pop(),
            Some(Silence::Ended(status)) => Some(Outcome::Died(ending(status))),
            Some(Silence::OverBudget(budget)) => Some(Outcome::OverBudget(budget)),
            Some(Silence::Deadline) => None,
        };
        self.calls += u64::from(outcome.is_some());
        Ok(outcome)
    }

    fn exchange(
        &mut self,
        inputs: &[Value],
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        let mut requests = Vec::new();
        inputs.iter().for_each(|input| protocol::write_request(input, &mut requests));
        self.send(&requests, inputs.len(), limits, outcomes)
    }

    fn send(
        &mut self,
        requests: &[u8],
        count: usize,
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => self.restart()?,
        };
        let silence = session.exchange(requests, count, limits, outcomes)?;
        if silence.is_none() && !session.has_leaked(limits.memory) {
            self.session = Some(session);
        }
        Ok(silence)
    }

    /// A new worker that has made one harmless call, so that the next is charged only for itself.
    fn restart(&mut self) -> Result<Session> {
        let mut session = Session::start(&self.launch, &self.budgets)?;
        if self.warms_up {
            let mut request = Vec::new();
            protocol::write_request(&Value::string("1"), &mut request);
            let limits =
                Limits { cpu: Duration::from_secs(2).max(self.limits(1).cpu), ..self.limits(1) };
            if session.exchange(&request, 1, limits, &mut Vec::new())?.is_some() {
                self.warms_up = false;
                drop(session);
                return self.restart();
            }
        }
        Ok(session)
    }

    fn skips(&self, input: &Value) -> bool {
        if self.strikes.is_empty() {
            return false;
        }
        let family = Family::of(input);
        let limit = if family.is_costly { 1 } else { STRIKES_FOR_A_FAMILY };
        self.strikes.get(&family).is_some_and(|strikes| *strikes >= limit) || self.has_given_up()
    }

    fn count_strikes(&mut self, input: &Value, outcome: &Outcome) {
        if let Outcome::OverBudget(budget) = outcome {
            *self.strikes.entry(Family::of(input)).or_default() += 1;
            let cost = if *budget == Budget::Wall { COST_OF_SLEEPING } else { 1 };
            self.patience = self.patience.saturating_sub(if is_costly(input) { 0 } else { cost });
        }
    }
}
