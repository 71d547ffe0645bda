//! `test`: judges a handler on the corpus, or holds it to its snapshot.

use std::collections::HashSet;

use super::diff::{Change, Row, Side};
use super::saved;
use super::snapshot::Snapshot;
use super::trial::{Run, Target, Trial, shown};
use crate::contract::{Outcome, Rule, infer};
use crate::corpus::Value;
use crate::error::{Result, bail};
use crate::finding::Finding;

#[derive(Default)]
pub(crate) struct Tested {
    /// The answers that differ from the snapshot.
    pub changed: Vec<Row>,
    /// With a snapshot, how many wrong answers it excuses.
    pub known_faults: Option<usize>,
    /// The snapshot that was written.
    pub accepted: Option<String>,
}

pub(crate) fn test(target: &Target, given: Option<&[Value]>) -> Result<Run<Tested>> {
    let (snapshot, saved) = (Snapshot::of(target)?, saved::of(target)?);
    let mut trial = Trial::open(target)?;
    let recorded = snapshot.iter().flat_map(Snapshot::inputs).cloned();
    let inputs = trial.inputs(given, saved.iter().cloned().chain(recorded))?;
    let outcomes = trial.runner.call_all(&inputs, given.is_none())?;
    let Some(snapshot) = snapshot else {
        let findings = trial.findings(inputs.iter().zip(&outcomes));
        let notes = Vec::from_iter(better_terms(&trial, &findings, inputs.iter().zip(&outcomes)));
        return Ok(trial.finish(findings, notes, Tested::default()));
    };

    let saved: HashSet<&Value> = saved.iter().collect();
    let (mut changed, mut judged, mut newer, mut known_faults) =
        (Vec::new(), Vec::new(), Vec::new(), 0);
    for (input, outcome) in inputs.iter().zip(&outcomes) {
        match snapshot.get(input) {
            _ if *outcome == Outcome::Skipped => {}
            Some(before) if before.outcome.stable() == outcome.stable() => {
                known_faults += usize::from(before.fault.is_some());
            }
            // Its family has stopped hanging, which is reported where that was recorded.
            Some(before) if before.outcome == Outcome::Skipped => {}
            Some(before) => {
                changed.push(Row::new(
                    input.clone(),
                    before.clone(),
                    Side::judged(&trial.contract, input, outcome.clone()),
                ));
            }
            None if given.is_some() || saved.contains(input) => judged.push((input, outcome)),
            None => newer.push((input, outcome)),
        }
    }
    let regressions = changed.iter().filter(|row| row.change == Change::Regressed);
    judged.extend(regressions.map(|row| (&row.input, &row.after.outcome)));
    let mut findings = trial.findings(judged);
    let first_warning = findings.partition_point(Finding::is_error);
    findings.splice(first_warning..first_warning, mismatch(&trial, &changed));
    let notes = Vec::from_iter(newer_inputs(&trial, &newer));
    Ok(trial.finish(
        findings,
        notes,
        Tested { changed, known_faults: Some(known_faults), accepted: None },
    ))
}

pub(crate) fn accept(target: &Target) -> Result<Run<Tested>> {
    let Some(store) = &target.store else {
        bail!("only a configured handler has a snapshot; run `millicore init` on it first");
    };
    Snapshot::check_version(&store.snapshot)?;
    let saved = saved::of(target)?;
    let mut trial = Trial::open(target)?;
    let inputs = trial.inputs(None, saved)?;
    let outcomes = trial.runner.call_all(&inputs, true)?;
    let sides = inputs
        .iter()
        .zip(outcomes)
        .map(|(input, outcome)| (input, Side::judged(&trial.contract, input, outcome)));
    let rows: Vec<_> = sides.collect();
    let known_faults = Some(rows.iter().filter(|(_, side)| side.fault.is_some()).count());
    Snapshot::write(&store.snapshot, &target.label, trial.contract.domain(), rows)?;
    let accepted = Some(shown(&store.snapshot));
    Ok(trial.finish(Vec::new(), Vec::new(), Tested { changed: Vec::new(), known_faults, accepted }))
}

/// A note on the change of contract that would explain every wrong value.
pub(super) fn better_terms<'a>(
    trial: &Trial,
    findings: &[Finding],
    calls: impl Iterator<Item = (&'a Value, &'a Outcome)>,
) -> Option<String> {
    findings
        .iter()
        .find(|finding| finding.is_error() && finding.rule == Rule::WrongValue.name())?;
    let seen: Vec<_> = calls.map(|(input, outcome)| (input.clone(), outcome.clone())).collect();
    let flags = infer::better_terms(&trial.contract, &seen)?;
    Some(format!("every wrong everyday value would be right under {flags}"))
}

fn mismatch(trial: &Trial, changed: &[Row]) -> Option<Finding> {
    let Row { input, before, after, .. } = changed.first()?;
    let message =
        format!("{input} {}; the snapshot has {}", after.outcome.described(), before.outcome);
    let why = "Any changed answer fails until it is accepted, so that the snapshot stays true.";
    let finding = trial.error("snapshot-mismatch", message, why, input, changed.len() as u64);
    let help = format!(
        "if the change is meant, accept it with: millicore test {} --accept",
        trial.target.label
    );
    Some(Finding { help: Some(help), ..finding })
}

fn newer_inputs(trial: &Trial, newer: &[(&Value, &Outcome)]) -> Option<String> {
    let listed =
        newer.iter().take(5).map(|(input, outcome)| match trial.contract.judge(input, outcome) {
            Some(fault) => format!("{input} ({})", fault.rule),
            None => input.to_string(),
        });
    let (listed, more) =
        (listed.collect::<Vec<_>>().join(", "), if newer.len() > 5 { ", ..." } else { "" });
    let count = newer.len();
    let lead = "built-in inputs that the snapshot lacks do not fail";
    (count > 0).then(|| format!("{lead}; --accept records these {count}: {listed}{more}"))
}
