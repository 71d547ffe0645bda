//! `test --accept`: records a handler's answers as its snapshot.

use std::collections::HashSet;

use super::change::Side;
use super::opening::open_to_accept;
use super::run::{Detail, Run};
use super::snapshot::Snapshot;
use super::target::Target;
use super::{cases, saved};
use crate::contract::{Failure, Outcome};
use crate::corpus::Case;
use crate::corpus::built_in::EDITION;
use crate::error::{Result, bail};
use crate::files;
use crate::worker::Skip;

pub(crate) fn accept(target: &Target) -> Result<Run> {
    let Some(records) = &target.records else {
        bail!("only a configured handler has a snapshot; run `millicore init` on it first");
    };
    Snapshot::check_version(&records.snapshot)?;
    let mut saved = saved::of(target)?;
    let mut trial = open_to_accept(target)?;
    let chosen = cases::choose(&trial, None, &saved)?;
    let mut cases = cases::owed_to_snapshot(&trial, records, EDITION);
    let configured = records.draft.settle();
    saved.retain(|case| configured.lets_through(case));
    cases::extend(&mut cases, saved);
    cases::extend(&mut cases, chosen.iter().cloned());
    let mut notes = Vec::new();
    if cases.len() > chosen.len() {
        notes.push(format!(
            "a flag does not narrow a snapshot, so the {} inputs that it leaves out are recorded \
             too; to leave them out, set its key in millicore.toml",
            cases.len() - chosen.len()
        ));
    }

    let outcomes = trial.runner.call_all(&cases, Skip::LikelyHangs)?;
    let mut rows = Vec::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        rows.push((case, Side::judged(&trial.contract, case, outcome)));
    }
    let known_faults = rows.iter().filter(|(_, side)| side.fault.is_some()).count();
    let inferred = trial.inference.terms(&target.draft);
    Snapshot::write(&records.snapshot, &target.label, trial.contract.domain(), &inferred, rows)?;
    let detail = Detail::Accepted { snapshot: files::shown(&records.snapshot), known_faults };
    Ok(trial.finish(Vec::new(), notes, detail))
}

/// The cases of those failures that the handler's snapshot records as faults, with the same answer.
pub(crate) fn accepted(target: &Target, failures: &[Failure]) -> Result<HashSet<Case>> {
    let Some(snapshot) = Snapshot::of(target)? else { return Ok(HashSet::new()) };
    let is_recorded = |Failure { case, outcome, .. }: &&Failure| {
        let alone = Case { after: Box::default(), ..case.clone() };
        snapshot.get(case).or(snapshot.get(&alone)).is_some_and(|side| match outcome {
            Outcome::OverBudget(_) => side.ran_over_budget(),
            _ => side.fault.is_some() && side.outcome.stable() == outcome.stable(),
        })
    };
    Ok(failures.iter().filter(is_recorded).map(|failure| failure.case.clone()).collect())
}
