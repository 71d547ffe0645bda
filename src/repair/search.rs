//! Mends one ailment after another, until none is left or no move helps.
//!
//! The moves are proposed anew from each version's own source and answers, so they combine freely.
//! The search is bounded by a count of runs and not by a time, so any machine finds the same patch.

use rayon::prelude::*;

use super::examiner::{Examination, Examiner};
use super::leeway::Leeway;
use super::moves::{Ailment, Move, Repertoire};
use super::version::Version;
use crate::contract::Failure;
use crate::error::Result;
use crate::source::Extent;

const MOST_RUNS: usize = 40;
const MOST_BUILDS: usize = 20;
/// More branches before a function's own work would be a second function.
const MOST_SHORTCUTS: usize = 2;
/// How many versions are run side by side.
const AT_ONCE: usize = 2;

/// A version, with the moves that led to it.
#[derive(Clone)]
pub(super) struct Progress {
    pub version: Version,
    pub moves: Vec<Move>,
}

pub(super) struct Search<'a> {
    examiner: &'a Examiner<'a>,
    leeway: &'a Leeway,
    repertoire: Repertoire<'a>,
    runs_left: &'a mut usize,
    tried: Vec<Version>,
}

pub(super) fn budget(examiner: &Examiner) -> usize {
    if examiner.patient.is_compiled() { MOST_BUILDS } else { MOST_RUNS }
}

/// A suffix that is added after a shortcut is a copy of that.
fn shortcuts_among(moves: &[Move]) -> usize {
    let since_first = moves.iter().skip_while(|it| !matches!(it, Move::Shortcut(_)));
    since_first.filter(|it| matches!(it, Move::Shortcut(_) | Move::AddSuffix(_))).count()
}

impl<'a> Search<'a> {
    pub fn new(examiner: &'a Examiner<'a>, leeway: &'a Leeway, runs_left: &'a mut usize) -> Self {
        let mut repertoire = Repertoire::new(examiner.patient.pinned.contract);
        repertoire.gives_only_integers = examiner.norms.gives_only_integers();
        Self { examiner, leeway, repertoire, runs_left, tried: Vec::new() }
    }

    /// `open` is what is wrong with the version to start from.
    pub fn run(
        mut self,
        mut progress: Progress,
        mut open: Vec<Failure>,
    ) -> Result<Option<Progress>> {
        while !open.is_empty() {
            let Some((next, examination)) = self.step(&progress, &open)? else { return Ok(None) };
            (progress, open) = (next, examination.open);
        }
        Ok(Some(progress))
    }

    /// The plainest version that has the first ailment no more, or else the one that has it least.
    fn step(
        &mut self,
        from: &Progress,
        open: &[Failure],
    ) -> Result<Option<(Progress, Examination)>> {
        let ailments = self.repertoire.ailments(open);
        let (ailment, failures) = &ailments[0];
        log::debug!("to mend: {}", failures[0].message(self.examiner.patient.pinned.contract));
        let mut candidates = Vec::from_iter(self.for_all_suffixes(from, &ailments));
        candidates.extend(self.candidates(from, ailment, failures));
        let mut fresh = Vec::new();
        for candidate in candidates {
            let is_it = |other: &Version| other.is_same(&candidate.version);
            if !self.tried.iter().any(is_it)
                && !fresh.iter().any(|it: &Progress| is_it(&it.version))
            {
                fresh.push(candidate);
            }
        }

        let (mut best, mut least) = (None, (failures.len(), false));
        for batch in fresh.chunks(AT_ONCE) {
            let Some(left) = self.runs_left.checked_sub(batch.len()).filter(|_| least > (0, false))
            else {
                break;
            };
            *self.runs_left = left;
            self.tried.extend(batch.iter().map(|it| it.version.clone()));
            let examined = batch.par_iter().map(|it| self.examiner.examine(&it.version));
            for (candidate, examination) in batch.iter().zip(examined.collect::<Result<Vec<_>>>()?)
            {
                let Some(examination) = examination.filter(|it| it.harmed.is_empty()) else {
                    continue;
                };
                // To bring back what has been mended is no progress.
                let has_it =
                    |it: &&Failure| self.repertoire.ailment(it, &examination.open) <= *ailment;
                let count = examination.open.iter().filter(has_it).count();
                log::debug!("after {:?}, {count} of {} are left", candidate.moves, failures.len());
                if (count, examination.is_retyped) < least {
                    least = (count, examination.is_retyped);
                    best = Some((candidate.clone(), examination));
                }
            }
        }
        Ok(best)
    }

    fn extents(&self, version: &Version) -> Vec<Extent> {
        self.leeway.narrowed(self.examiner.patient.extents(version))
    }

    fn candidates(
        &self,
        from: &Progress,
        ailment: &Ailment,
        failures: &[&Failure],
    ) -> Vec<Progress> {
        let extents = self.extents(&from.version);
        // A second case would only hide the wrong one, which may not be edited.
        if let Ailment::Suffix(suffix) = ailment
            && !self.repertoire.has_case(suffix, &extents)
            && self.repertoire.has_case(suffix, &self.examiner.patient.extents(&from.version))
        {
            return Vec::new();
        }
        let mut candidates = Vec::new();
        for one in self.repertoire.moves(ailment, failures, &extents) {
            let moves = [&from.moves[..], std::slice::from_ref(&one)].concat();
            if shortcuts_among(&moves) > MOST_SHORTCUTS {
                continue;
            }
            for rewrite in self.repertoire.rewrites(&one, &extents) {
                let mut all = self.repertoire.companions(&one, &rewrite, &extents);
                all.push(rewrite);
                let version = all.iter().try_fold(from.version.clone(), |it, next| it.after(next));
                candidates
                    .extend(version.map(|version| Progress { version, moves: moves.clone() }));
            }
        }
        candidates
    }

    /// The likeliest move for each suffix at once, which saves a build for each.
    fn for_all_suffixes(
        &self,
        from: &Progress,
        ailments: &[(Ailment, Vec<&Failure>)],
    ) -> Option<Progress> {
        let mut progress = from.clone();
        for (ailment, failures) in
            ailments.iter().take_while(|(it, _)| matches!(it, Ailment::Suffix(_)))
        {
            let likeliest = self.candidates(&progress, ailment, failures).into_iter().next();
            let is_sure = |it: &Progress| match it.moves.last() {
                Some(Move::AddSuffix(_)) => true,
                Some(Move::Rescale(suffix, _)) => {
                    self.repertoire.has_case(suffix, &self.extents(&from.version))
                }
                _ => false,
            };
            progress = likeliest.filter(is_sure).unwrap_or(progress);
        }
        (progress.moves.len() > from.moves.len() + 1).then_some(progress)
    }
}
