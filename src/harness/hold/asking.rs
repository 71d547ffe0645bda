//! Which cases a snapshot calls for, and an order in which no recorded hang can hide another fault.

use std::collections::HashSet;

use super::standing::CaseOrigin;
use crate::contract::Outcome;
use crate::corpus::Case;
use crate::corpus::built_in::EDITION;
use crate::error::Result;
use crate::harness::cases;
use crate::harness::snapshot::Snapshot;
use crate::harness::target::Records;
use crate::harness::trial::Trial;
use crate::worker::Skip;

pub(super) struct Question {
    pub case: Case,
    pub origin: CaseOrigin,
}

/// A call that runs over budget makes others be skipped, so the questions go in these turns.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// A hang here fails the run, so what it makes skipped cannot pass unseen.
    MustAnswer,
    RecordedHang,
    MayBeSkipped,
}

/// The built-in and saved cases, and every row of the snapshot unless a flag leaves it out.
/// A row that a key leaves out is still held to, until it is accepted away.
pub(super) fn questions(
    trial: &Trial,
    records: &Records,
    snapshot: &Snapshot,
    given: Option<&[Case]>,
    saved: &[Case],
) -> Result<Vec<Question>> {
    let mut cases = cases::choose(trial, given, saved)?;
    if given.is_some() {
        return Ok(cases
            .into_iter()
            .map(|case| Question { case, origin: CaseOrigin::Given })
            .collect());
    }
    let changed_keys = records.draft.keys_that_differ(&trial.target.draft);
    let is_narrowed_by_flag = changed_keys.iter().any(|key| ["only", "fed-by"].contains(key));
    let is_wanted = |case: &&Case| !is_narrowed_by_flag || trial.contract.lets_through(case);
    cases::extend(&mut cases, snapshot.cases().filter(is_wanted).cloned());

    let [owed, built_in] = [snapshot.edition, EDITION].map(|edition| {
        HashSet::<Case>::from_iter(cases::owed_to_snapshot(trial, records, edition))
    });
    let question = |case: Case| {
        let origin = if owed.contains(&case) {
            CaseOrigin::Owed
        } else if built_in.contains(&case) && !saved.contains(&case) {
            CaseOrigin::Newer
        } else {
            CaseOrigin::Other
        };
        Question { case, origin }
    };
    Ok(cases.into_iter().map(question).collect())
}

/// The outcomes, in the order of the questions.
pub(super) fn ask(
    trial: &mut Trial,
    snapshot: &Snapshot,
    questions: &[Question],
) -> Result<Vec<Outcome>> {
    let is_given = questions.iter().any(|question| question.origin == CaseOrigin::Given);
    let mut outcomes = vec![Outcome::Skipped; questions.len()];
    for turn in [Turn::MustAnswer, Turn::RecordedHang, Turn::MayBeSkipped] {
        let is_insisted_on = turn == Turn::RecordedHang && !trial.runner.has_given_up();
        let skip = if is_given || is_insisted_on { Skip::Nothing } else { Skip::LikelyHangs };
        let indices: Vec<usize> =
            (0..questions.len()).filter(|at| turn_of(&questions[*at], snapshot) == turn).collect();
        let cases: Vec<Case> = indices.iter().map(|at| questions[*at].case.clone()).collect();
        for (at, outcome) in indices.into_iter().zip(trial.runner.call_all(&cases, skip)?) {
            outcomes[at] = outcome;
        }
    }
    Ok(outcomes)
}

fn turn_of(question: &Question, snapshot: &Snapshot) -> Turn {
    match snapshot.get(&question.case).map(|recorded| &recorded.outcome) {
        Some(Outcome::OverBudget(_)) => Turn::RecordedHang,
        Some(Outcome::Skipped) => Turn::MayBeSkipped,
        None if question.origin == CaseOrigin::Newer => Turn::MayBeSkipped,
        _ => Turn::MustAnswer,
    }
}
