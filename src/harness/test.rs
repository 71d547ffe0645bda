//! `test`: judges a handler on the corpus, or holds it to its snapshot.

use std::collections::HashSet;

use super::change::{Change, Row, Side};
use super::opening::open;
use super::run::{Detail, Run};
use super::snapshot::Snapshot;
use super::target::Target;
use super::trial::Trial;
use super::{cases, findings, saved};
use crate::contract::{Outcome, judge};
use crate::corpus::Case;
use crate::error::{Result, bail};
use crate::files;
use crate::finding::{Finding, GateRule};
use crate::worker::Skip;

pub(crate) fn test(target: &Target, given: Option<&[Case]>) -> Result<Run> {
    let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
    let mut trial = open(target)?;
    let recorded = snapshot.iter().flat_map(Snapshot::cases);
    let stored: Vec<Case> = saved.iter().chain(recorded).cloned().collect();
    let cases = cases::choose(&trial, given, &stored)?;
    let skip = if given.is_some() { Skip::Nothing } else { Skip::LikelyHangs };
    let outcomes = trial.runner.call_all(&cases, skip)?;
    let calls = || cases.iter().zip(&outcomes);
    let Some(snapshot) = snapshot else {
        let findings = findings::of_calls(&trial, calls());
        let notes = Vec::from_iter(findings::better_terms(&trial, &findings, calls()));
        return Ok(trial.finish(findings, notes, Detail::Judged));
    };

    let saved: HashSet<&Case> = saved.iter().collect();
    let (mut changed, mut judged, mut newer) = (Vec::new(), Vec::new(), Vec::new());
    let mut known_faults = 0;
    for (case, outcome) in calls() {
        match snapshot.get(case) {
            _ if *outcome == Outcome::Skipped => {}
            Some(before) if before.outcome.stable() == outcome.stable() => {
                known_faults += usize::from(before.fault.is_some());
            }
            // Its family has stopped hanging, which is reported where that was recorded.
            Some(before) if before.outcome == Outcome::Skipped => {}
            Some(before) => {
                let after = Side::judged(&trial.contract, case, outcome.clone());
                changed.push(Row::new(case.clone(), before.clone(), after));
            }
            None if given.is_some() || saved.contains(case) => judged.push((case, outcome)),
            None => newer.push((case, outcome)),
        }
    }
    let regressions = changed.iter().filter(|row| row.change == Change::Regressed);
    judged.extend(regressions.map(|row| (&row.case, &row.after.outcome)));
    let mut findings = findings::of_calls(&trial, judged);
    let first_warning = findings.partition_point(Finding::is_error);
    findings.splice(first_warning..first_warning, mismatch(&trial, &changed));
    let notes = Vec::from_iter(newer_cases(&trial, &newer));
    Ok(trial.finish(findings, notes, Detail::HeldToSnapshot { changed, known_faults }))
}

pub(crate) fn accept(target: &Target) -> Result<Run> {
    let Some(store) = &target.store else {
        bail!("only a configured handler has a snapshot; run `millicore init` on it first");
    };
    Snapshot::check_version(&store.snapshot)?;
    let saved = saved::of(target)?;
    let mut trial = open(target)?;
    let cases = cases::choose(&trial, None, &saved)?;
    let outcomes = trial.runner.call_all(&cases, Skip::LikelyHangs)?;
    let mut rows = Vec::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        rows.push((case, Side::judged(&trial.contract, case, outcome)));
    }
    let known_faults = rows.iter().filter(|(_, side)| side.fault.is_some()).count();
    Snapshot::write(&store.snapshot, &target.label, trial.contract.domain(), rows)?;
    let detail = Detail::Accepted { snapshot: files::shown(&store.snapshot), known_faults };
    Ok(trial.finish(Vec::new(), Vec::new(), detail))
}

fn mismatch(trial: &Trial, changed: &[Row]) -> Option<Finding> {
    let Row { case, before, after, .. } = changed.first()?;
    let message =
        format!("{case} {}; the snapshot has {}", after.outcome.described(), before.outcome);
    let finding =
        findings::of_gate(trial, GateRule::SnapshotMismatch, message, case, changed.len());
    let help = format!(
        "if the change is meant, accept it with: millicore test {} --accept",
        trial.target.label
    );
    Some(Finding { help: Some(help), ..finding })
}

fn newer_cases(trial: &Trial, newer: &[(&Case, &Outcome)]) -> Option<String> {
    let listed =
        newer.iter().take(5).map(|(case, outcome)| match judge(&trial.contract, case, outcome) {
            Some(fault) => format!("{case} ({})", fault.rule),
            None => case.to_string(),
        });
    let listed = listed.collect::<Vec<_>>().join(", ");
    let (count, more) = (newer.len(), if newer.len() > 5 { ", ..." } else { "" });
    let lead = "built-in inputs that the snapshot lacks do not fail";
    (count > 0).then(|| format!("{lead}; --accept records these {count}: {listed}{more}"))
}
