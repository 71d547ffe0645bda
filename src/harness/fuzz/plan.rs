//! What a fuzz run is asked to do.

use std::time::Duration;

use crate::contract::infer::Inference;
use crate::contract::{Failure, Outcome, Settled, Severity};
use crate::corpus::Case;
use crate::error::Result;
use crate::finding::Lowered;
use crate::harness::opening;
use crate::harness::target::Target;
use crate::harness::trial::Trial;

pub(crate) struct Plan<'a> {
    /// For each handler.
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    /// For all of them together.
    pub total_time: Option<Duration>,
    pub seed: u64,
    /// How many handlers are fuzzed at once, and how many workers each has.
    pub threads: usize,
    pub workers: usize,
    /// Replaces the corpus as the first round and as what is mutated.
    pub given: Option<&'a [Case]>,
    /// Whether warnings fail the run, and so are saved.
    pub strict: bool,
}

/// A handler to fuzz.
pub(crate) struct Quarry<'a> {
    pub target: Target,
    pub scanned: Option<Reading<'a>>,
}

/// What `scan` has made of a handler. It knows more about the faults than a contract can say.
pub(crate) struct Reading<'a> {
    pub inference: Inference,
    pub weigh: Box<Weigh<'a>>,
}

type Weigh<'a> = dyn Fn(&Failure) -> (Severity, Option<Lowered>) + Sync + 'a;

impl Quarry<'_> {
    pub(super) fn open(&self) -> Result<Trial> {
        let Some(reading) = &self.scanned else { return opening::open(&self.target) };
        let mut trial = Trial::start(&self.target)?;
        trial.adopt(reading.inference.clone());
        Ok(trial)
    }

    /// `None` if the outcome is right, or its fault is silenced.
    pub(super) fn failure(
        &self,
        contract: &Settled,
        case: &Case,
        outcome: &Outcome,
    ) -> Option<Failure> {
        let mut failure = Failure::of(contract, case, outcome)?;
        let Some(Reading { weigh, .. }) = &self.scanned else { return Some(failure) };
        let (severity, lowered) = weigh(&failure);
        failure.fault.severity = severity;
        (lowered != Some(Lowered::Silenced)).then_some(failure)
    }

    /// Why a fault is only a warning.
    pub(super) fn lowered(&self, contract: &Settled, failure: &Failure) -> Option<Lowered> {
        let unweighed = Failure::of(contract, &failure.case, &failure.outcome)?;
        self.scanned.as_ref().and_then(|reading| (reading.weigh)(&unweighed).1)
    }
}
