//! One round of cases, and how it is put to several workers at once.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{iter, panic, thread};

use crate::contract::Outcome;
use crate::corpus::{Case, is_costly};
use crate::error::Error;
use crate::worker::{Runner, Skip};

/// Each worker takes a new portion when it is done, so that all end a round together.
const PORTIONS_FOR_A_WORKER: usize = 8;
const SMALLEST_PORTION: usize = 64;

#[derive(Default)]
pub(super) struct Round {
    /// The costly ones come last.
    cases: Vec<Case>,
    first_costly: usize,
    /// One for each case, once it has been played. What an error or the deadline cut off is skipped.
    outcomes: Vec<Outcome>,
    /// Those that the scout is to have too, once the handler has answered them.
    pub followed: HashSet<Case>,
}

/// The outcomes that one worker has had, each run of them with the place of its first case.
type Portions = Vec<(usize, Vec<Outcome>)>;

impl Round {
    pub fn new(mut cases: Vec<Case>, followed: HashSet<Case>) -> Self {
        let costly = Vec::from_iter(cases.extract_if(.., |case| is_costly(case)));
        let first_costly = cases.len();
        cases.extend(costly);
        Self { cases, first_costly, outcomes: Vec::new(), followed }
    }

    /// One that has been played elsewhere, all of which the scout is to have.
    pub fn of_calls(calls: impl Iterator<Item = (Case, Outcome)>) -> Self {
        let (cases, outcomes): (Vec<Case>, _) = calls.unzip();
        Self { followed: cases.iter().cloned().collect(), cases, first_costly: 0, outcomes }
    }

    pub fn size(&self) -> usize {
        self.cases.len()
    }

    pub fn truncate(&mut self, size: usize) {
        self.cases.truncate(size);
        self.first_costly = self.first_costly.min(size);
    }

    /// Without those that were skipped.
    pub fn calls(&self) -> impl Iterator<Item = (&Case, &Outcome)> + Clone {
        self.cases.iter().zip(&self.outcomes).filter(|(_, it)| !matches!(it, Outcome::Skipped))
    }

    /// Shares the cases among the runners, and does `meanwhile` on this thread. An error ends the
    /// round early, and keeps the calls that were made.
    pub fn play<T>(
        &mut self,
        runners: Vec<&mut Runner>,
        deadline: Option<Instant>,
        meanwhile: impl FnOnce() -> T,
    ) -> (Option<Error>, T) {
        let count = if runners.len() > 1 { runners.len() * PORTIONS_FOR_A_WORKER } else { 1 };
        let (size, taken) = ((self.size() / count).max(SMALLEST_PORTION), AtomicUsize::new(0));
        let next_portion = || {
            let start = taken.fetch_add(size, Ordering::Relaxed);
            (start < self.first_costly).then(|| start..self.first_costly.min(start + size))
        };
        let work = |place: usize, runner: &mut Runner| {
            // One runner gets every costly case, so that it alone must learn which of them hang.
            let costly = (place == 0).then_some(self.first_costly..self.size());
            self.ask(runner, iter::from_fn(next_portion).chain(costly), deadline)
        };
        let (worked, result) = thread::scope(|scope| {
            let spawn = |(place, runner)| scope.spawn(move || work(place, runner));
            let threads = Vec::from_iter(runners.into_iter().enumerate().map(spawn));
            let result = meanwhile();
            let joined = threads
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)));
            (Vec::from_iter(joined), result)
        });

        let (portions, errors): (Vec<Portions>, Vec<Option<Error>>) = worked.into_iter().unzip();
        let mut portions = Vec::from_iter(portions.into_iter().flatten());
        portions.sort_by_key(|(start, _)| *start);
        self.outcomes.reserve(self.cases.len());
        for (start, outcomes) in portions {
            self.outcomes.resize(start, Outcome::Skipped);
            self.outcomes.extend(outcomes);
        }
        (errors.into_iter().flatten().next(), result)
    }

    fn ask(
        &self,
        runner: &mut Runner,
        ranges: impl Iterator<Item = Range<usize>>,
        deadline: Option<Instant>,
    ) -> (Portions, Option<Error>) {
        let mut portions = Vec::new();
        for range in ranges {
            let (start, cases) = (range.start, &self.cases[range]);
            let mut outcomes = Vec::with_capacity(cases.len());
            let error = runner.call_until(cases, Skip::LikelyHangs, deadline, &mut outcomes).err();
            let is_cut_short = outcomes.len() < cases.len();
            portions.push((start, outcomes));
            if is_cut_short || error.is_some() {
                return (portions, error);
            }
        }
        (portions, None)
    }
}
