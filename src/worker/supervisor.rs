//! Keeps a worker alive: starts a new one whenever the last has died or run over budget.

use std::slice;
use std::time::{Duration, Instant};

use super::protocol::{self, Greeting, Sighting};
use super::session::{Limits, Session, Silence};
use super::unix::ending;
use super::{Budgets, Launch};
use crate::contract::{Budget, Outcome};
use crate::corpus::{Case, is_costly, shrink};
use crate::error::Result;

/// The CPU time that a one-off cost, such as a lazy import, may take.
const GRACE: Duration = Duration::from_secs(2);
/// More slow first calls than this are a cache in front of slow code.
const MOST_WARM_UPS: usize = 9;
/// Each true hang that is given grace costs all of it.
const MOST_WASTED_GRACES: u32 = 3;

pub(super) struct Supervisor {
    pub launch: Launch,
    pub greeting: Greeting,
    pub budgets: Budgets,
    /// What probes have told, each with the case that led to it.
    pub sightings: Vec<(Case, Sighting)>,
    session: Option<Session>,
    /// What a new worker is asked first: the first case that was answered, the first that raised,
    /// and each that has had a one-off cost.
    warm_ups: Vec<Case>,
    wasted_graces: u32,
    pub has_ever_answered: bool,
    has_ever_raised: bool,
}

impl Supervisor {
    pub fn start(launch: &Launch, budgets: Budgets) -> Result<Self> {
        let session = Session::start(launch, &budgets)?;
        Ok(Self {
            launch: launch.clone(),
            greeting: session.greeting.clone(),
            budgets,
            sightings: Vec::new(),
            session: Some(session),
            warm_ups: Vec::new(),
            wasted_graces: 0,
            has_ever_answered: false,
            has_ever_raised: false,
        })
    }

    /// The limits of one call, with `factor` times the CPU budget.
    pub fn limits(&self, factor: u32) -> Limits {
        let budgets = Budgets { cpu: self.budgets.cpu * factor, ..self.budgets };
        let cpu = budgets.cpu + self.launch.overhead;
        Limits { cpu, wall: budgets.wall(), memory: budgets.memory, deadline: None }
    }

    /// The outcome of a case that has the worker to itself, or `None` at the deadline.
    pub fn call_alone(&mut self, case: &Case, limits: Limits) -> Result<Option<Outcome>> {
        let earlier = self.session.as_ref().map(|session| session.replies);
        let mut outcomes = Vec::new();
        let mut silence = self.exchange(slice::from_ref(case), limits, &mut outcomes)?;
        // A late call may pay for what earlier ones have leaked.
        if matches!(silence, Some(Silence::OverBudget(Budget::Memory)))
            && earlier > Some(self.warm_ups.len() as u64)
        {
            silence = self.exchange(slice::from_ref(case), limits, &mut outcomes)?;
        }
        Ok(match silence {
            None => outcomes.pop(),
            Some(Silence::Ended(status)) => Some(Outcome::Died(ending(status))),
            Some(Silence::OverBudget(budget)) => Some(Outcome::OverBudget(budget)),
            Some(Silence::Deadline) => None,
        })
    }

    /// For a case that has run past the CPU limit: its outcome, if that cost comes only once.
    /// The case gets grace, and must then keep to the limit on the same worker.
    pub fn call_after_one_off_cost(
        &mut self,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<Outcome>> {
        // A huge exponent is slow in itself, so a tame one takes its path through the code.
        let warm_up = if is_costly(case) { shrink::tamed(case) } else { case.clone() };
        if self.warm_ups.len() >= MOST_WARM_UPS
            || self.warm_ups.contains(&warm_up)
            || self.wasted_graces >= MOST_WASTED_GRACES
        {
            return Ok(None);
        }
        self.session = Some(self.take_session()?);
        let start = Instant::now();
        if self.exchange(slice::from_ref(&warm_up), self.grace(), &mut Vec::new())?.is_some() {
            self.wasted_graces += 1;
            return Ok(None);
        }
        if is_costly(case) && start.elapsed() < limits.cpu / 2 {
            return Ok(None);
        }
        match self.call_alone(case, Limits { deadline: None, ..limits })? {
            Some(Outcome::OverBudget(_)) | None => {
                self.wasted_graces += 1;
                Ok(None)
            }
            outcome => {
                log::debug!("{}: {warm_up} has a one-off cost", self.launch.name);
                if !self.warm_ups.contains(&warm_up) {
                    self.warm_ups.push(warm_up);
                }
                Ok(outcome)
            }
        }
    }

    /// Appends the cases' outcomes until all have come, or tells why the next did not.
    pub fn exchange(
        &mut self,
        cases: &[Case],
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        let before = outcomes.len();
        let silence = self.send(cases, None, limits, outcomes)?;
        if !self.has_ever_answered
            && let Some(index) = outcomes[before..].iter().position(Outcome::has_returned)
        {
            self.has_ever_answered = true;
            self.warm_ups.push(cases[index].clone());
        }
        // A first error often imports what words it, which a costly case must not be left to pay for.
        let has_raised = |outcome: &Outcome| matches!(outcome, Outcome::Raised(_));
        if !self.has_ever_raised
            && let Some(index) = outcomes[before..].iter().position(has_raised)
        {
            self.has_ever_raised = true;
            self.warm_ups.push(cases[index].clone());
        }
        Ok(silence)
    }

    /// The same, with nothing learnt from the outcomes. `repeat` asks for the time of so many calls.
    pub fn send(
        &mut self,
        cases: &[Case],
        repeat: Option<u64>,
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        let mut session = self.take_session()?;
        let requests = protocol::requests(cases, repeat);
        let silence = session.exchange(&requests, cases.len(), limits, outcomes)?;
        for (index, sighting) in session.sightings.drain(..) {
            self.sightings.extend(cases.get(index).map(|case| (case.clone(), sighting)));
        }
        if silence.is_none() && !session.has_leaked(limits.memory) {
            self.session = Some(session);
        }
        Ok(silence)
    }

    /// Ends the worker. The next call starts another.
    pub fn stop(&mut self) {
        self.session = None;
    }

    fn grace(&self) -> Limits {
        let usual = self.limits(1);
        let cpu = GRACE.max(usual.cpu * 2);
        Limits { cpu, wall: usual.wall.max(cpu * 4), ..usual }
    }

    /// The running worker, or a new one that has paid its one-off costs.
    fn take_session(&mut self) -> Result<Session> {
        if let Some(session) = self.session.take() {
            return Ok(session);
        }
        let mut session = Session::start(&self.launch, &self.budgets)?;
        for index in 0..self.warm_ups.len() {
            let request = protocol::requests(&self.warm_ups[index..=index], None);
            if session.exchange(&request, 1, self.grace(), &mut Vec::new())?.is_some() {
                // It was harmless once and is not now, so it is no use.
                self.warm_ups.remove(index);
                drop(session);
                return self.take_session();
            }
        }
        Ok(session)
    }
}
