//! `test`: judges a handler on the corpus, or holds it to its snapshot.

use super::opening::open;
use super::run::{Detail, Run};
use super::snapshot::Snapshot;
use super::target::Target;
use super::trial::Trial;
use super::{cases, findings, hold, saved};
use crate::contract::{AnswerRule, Grid, Outcome};
use crate::corpus::Case;
use crate::error::Result;
use crate::finding::{Finding, RuleId};
use crate::worker::Skip;

pub(crate) fn test(target: &Target, given: Option<&[Case]>) -> Result<Run> {
    let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
    let mut trial = open(target)?;
    if let (Some(snapshot), Some(records)) = (snapshot, &target.records) {
        let snapshot = snapshot.migrated(&trial.contract);
        return hold::hold(&mut trial, records, &snapshot, given, &saved);
    }
    judge(&mut trial, given, &saved).map(|(run, _)| run)
}

/// Judges a handler by its contract alone, and also gives what came of each case.
pub(crate) fn judge(
    trial: &mut Trial,
    given: Option<&[Case]>,
    saved: &[Case],
) -> Result<(Run, Vec<(Case, Outcome)>)> {
    let mut cases = cases::choose(trial, given, saved)?;
    let skip = if given.is_some() { Skip::Nothing } else { Skip::LikelyHangs };
    let outcomes = trial.runner.call_all(&cases, skip)?;
    let calls = || cases.iter().zip(&outcomes);
    let grid = Grid::of(&trial.contract, calls().filter(|_| given.is_none()));
    let findings = findings::of_calls(trial, &grid, calls())?;
    let mut notes = Vec::from_iter(findings::better_terms(trial, &findings, calls()));
    if findings.iter().any(|it| it.is_error() && it.rule == RuleId::Answer(AnswerRule::WrongType)) {
        notes.extend(trial.target.part_to_try(&outcomes));
    }
    // Whoever makes findings of these calls anew needs the earlier calls too.
    for shown in findings.iter().filter_map(Finding::case).filter(|it| !it.after.is_empty()) {
        let own = cases.iter_mut().filter(|it| it.values().eq(shown.values()));
        own.for_each(|case| case.after.clone_from(&shown.after));
    }
    let run = Run { grid, ..trial.finish(findings, notes, Detail::Judged) };
    Ok((run, cases.into_iter().zip(outcomes).collect()))
}
