//! Keeps a worker alive: starts a new one whenever the last has died or run over budget.

use std::slice;
use std::time::Duration;

use super::protocol::{self, Greeting};
use super::session::{Limits, Session, Silence};
use super::unix::ending;
use super::{Budgets, Launch};
use crate::contract::{Budget, Outcome};
use crate::corpus::Case;
use crate::error::Result;

pub(super) struct Supervisor {
    pub launch: Launch,
    pub greeting: Greeting,
    budgets: Budgets,
    session: Option<Session>,
    /// Whether the handler can answer the warm-up call.
    warms_up: bool,
}

impl Supervisor {
    pub fn start(launch: &Launch, budgets: Budgets) -> Result<Self> {
        let session = Session::start(launch, &budgets)?;
        Ok(Self {
            launch: launch.clone(),
            greeting: session.greeting.clone(),
            budgets,
            session: Some(session),
            warms_up: true,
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
        // A first call also pays for lazy imports, and a late one for what others have leaked.
        let is_doubtful = match silence {
            Some(Silence::OverBudget(Budget::Cpu)) => earlier == Some(0) && self.warms_up,
            Some(Silence::OverBudget(Budget::Memory)) => earlier > Some(1),
            _ => false,
        };
        if is_doubtful {
            silence = self.exchange(slice::from_ref(case), limits, &mut outcomes)?;
        }
        Ok(match silence {
            None => outcomes.pop(),
            Some(Silence::Ended(status)) => Some(Outcome::Died(ending(status))),
            Some(Silence::OverBudget(budget)) => Some(Outcome::OverBudget(budget)),
            Some(Silence::Deadline) => None,
        })
    }

    /// Appends the cases' outcomes until all have come, or tells why the next did not.
    pub fn exchange(
        &mut self,
        cases: &[Case],
        limits: Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Silence>> {
        self.send(&protocol::requests(cases, None), cases.len(), limits, outcomes)
    }

    /// The same for `count` requests that are already written.
    pub fn send(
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

    /// Ends the worker. The next call starts another.
    pub fn stop(&mut self) {
        self.session = None;
    }

    /// A new worker that has made one harmless call, so that the next is charged only for itself.
    fn restart(&mut self) -> Result<Session> {
        let mut session = Session::start(&self.launch, &self.budgets)?;
        if self.warms_up {
            let request = protocol::requests(&[Case::text("1")], None);
            let usual = self.limits(1);
            let limits = Limits { cpu: Duration::from_secs(2).max(usual.cpu), ..usual };
            if session.exchange(&request, 1, limits, &mut Vec::new())?.is_some() {
                self.warms_up = false;
                drop(session);
                return self.restart();
            }
        }
        Ok(session)
    }
}
