//! Runs versions of a handler, and holds their answers to those that it gave before the patch.

use std::sync::Mutex;
use std::sync::PoisonError;

use super::norms::{Norms, Verdict, ends};
use super::patient::Patient;
use super::unseen;
use super::version::Version;
use crate::contract::{Failure, Outcome};
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, is_costly};
use crate::error::Result;
use crate::harness::trial::Trial;
use crate::worker::Skip;
use crate::worker::lifetime::check_interrupt;

/// How many of the inputs on which a fuzz has refuted a patch are kept for the next search.
const MOST_LEARNT: usize = 50;

pub(super) struct Examiner<'a> {
    pub patient: &'a Patient<'a>,
    pub norms: Norms<'a>,
    /// The handler before the patch.
    unpatched: Mutex<Trial>,
    /// What each version of a search is asked, and what the unpatched handler answers.
    cases: Vec<Case>,
    before: Vec<Outcome>,
    /// The built-in inputs that may take long, which only a finished patch is asked.
    costly: Vec<Case>,
}

#[derive(Default)]
pub(super) struct Examination {
    pub open: Vec<Failure>,
    pub harmed: Vec<Case>,
    pub newly_refused: Vec<Case>,
    /// Whether some answer that was right has another type, or one that should be whole is not quite.
    pub is_retyped: bool,
    pub inputs: usize,
}

impl Examination {
    pub fn is_clean(&self) -> bool {
        self.open.is_empty() && self.harmed.is_empty()
    }
}

impl<'a> Examiner<'a> {
    /// For the handler that is to be mended.
    pub fn start(patient: &'a Patient, unpatched: &Version) -> Result<Self> {
        let mut cases = patient.pinned.contract.built_in_cases(EDITION);
        cases.retain(|case| unseen::is_worth_asking(&patient.pinned, case));
        Self::with_cases(patient, unpatched, cases)
    }

    /// For one that shares code with it, and is asked only what can arrive.
    pub fn start_beside(patient: &'a Patient, unpatched: &Version) -> Result<Self> {
        let cases = patient.pinned.calls().iter().map(|(case, _)| case.clone()).collect();
        Self::with_cases(patient, unpatched, cases)
    }

    fn with_cases(patient: &'a Patient, unpatched: &Version, mut cases: Vec<Case>) -> Result<Self> {
        let mut trial = patient.start(unpatched)?;
        // A hang that is no error is not this patch's business, and would be paid for in each run.
        let (calls, errors) = (patient.pinned.calls(), patient.pinned.errors());
        let is_idle_hang = |case: &Case, outcome: &Outcome| {
            !ends(outcome) && errors.iter().all(|it| it.case != *case)
        };
        let hangs = Vec::from_iter(
            calls.iter().filter(|(case, it)| is_idle_hang(case, it)).map(|(case, _)| case),
        );
        cases.retain(|case| !hangs.contains(&case));
        let costly = Vec::from_iter(cases.extract_if(.., |case| is_costly(case)));
        let before = trial.runner.call_all(&cases, Skip::LikelyHangs)?;
        let (cases, before): (Vec<_>, Vec<_>) =
            cases.into_iter().zip(before).filter(|(case, it)| !is_idle_hang(case, it)).unzip();
        let norms = Norms::of(&patient.pinned, cases.iter().zip(&before));
        Ok(Self { patient, norms, unpatched: Mutex::new(trial), cases, before, costly })
    }

    /// What is wrong before any edit.
    pub fn first_examination(&self) -> Examination {
        self.compare(&self.cases, &self.before, &self.before)
    }

    /// `None` if the version does not build or load.
    pub fn examine(&self, version: &Version) -> Result<Option<Examination>> {
        let after = self.ask(version, &self.cases)?;
        Ok(after.map(|after| self.compare(&self.cases, &self.before, &after)))
    }

    /// The same, with the costly inputs and with some that no search has seen. Those that refute the
    /// version are asked of every later one.
    pub fn verify(&mut self, version: &Version, seed: u64) -> Result<Option<Examination>> {
        let fresh =
            [unseen::generate(&self.patient.pinned, &self.cases, seed), self.costly.clone()]
                .concat();
        let all = [&self.cases[..], &fresh].concat();
        let ask_unpatched = || {
            let mut trial = self.unpatched.lock().unwrap_or_else(PoisonError::into_inner);
            trial.runner.call_all(&fresh, Skip::LikelyHangs)
        };
        let (after, before) = rayon::join(|| self.ask(version, &all), ask_unpatched);
        let (Some(after), before) = (after?, [&self.before[..], &before?].concat()) else {
            return Ok(None);
        };
        let examination = self.compare(&all, &before, &after);

        let refuting = examination.harmed.iter().chain(examination.open.iter().map(|it| &it.case));
        for case in refuting.take(MOST_LEARNT) {
            if let Some(place) =
                all.iter().position(|it| it == case).filter(|_| !self.cases.contains(case))
            {
                self.cases.push(case.clone());
                self.before.push(before[place].clone());
            }
        }
        Ok(Some(examination))
    }

    fn ask(&self, version: &Version, cases: &[Case]) -> Result<Option<Vec<Outcome>>> {
        let asked = self
            .patient
            .start(version)
            .and_then(|mut it| it.runner.call_all(cases, Skip::LikelyHangs));
        check_interrupt()?;
        Ok(asked.inspect_err(|error| log::debug!("a patch does not run: {error}")).ok())
    }

    fn compare(&self, cases: &[Case], before: &[Outcome], after: &[Outcome]) -> Examination {
        let mut examination = Examination { inputs: cases.len(), ..Examination::default() };
        let habits = self.norms.habits(cases, before, after);
        for ((case, before), after) in cases.iter().zip(before).zip(after) {
            match self.norms.verdict(case, before, after, &habits) {
                Verdict::Fine => {}
                Verdict::Open(failure) => examination.open.push(*failure),
                Verdict::Harmed(why) => {
                    if examination.harmed.is_empty() {
                        log::debug!(
                            "{case} {} and {} before, so {why}",
                            after.described(),
                            before.described()
                        );
                    }
                    examination.harmed.push(case.clone());
                }
            }
            examination.is_retyped |= self.norms.is_retyped(case, before, after)
                || self.norms.is_blurred(case, before, after);
            if self.norms.is_newly_refused(case, before, after) {
                examination.newly_refused.push(case.clone());
            }
        }
        examination
    }
}
