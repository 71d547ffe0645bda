//! Holds a handler to its snapshot.

mod asking;
mod standing;

use super::change::{Change, Row, Side};
use super::findings;
use super::run::{Detail, Run};
use super::snapshot::Snapshot;
use super::target::Records;
use super::trial::Trial;
use crate::contract::{Grid, Outcome, Settled};
use crate::corpus::Case;
use crate::error::Result;
use crate::files;
use crate::finding::{Finding, GateRule};
use crate::printable::printable;
use standing::Standing;

/// One case, today and in the snapshot.
struct Held<'a> {
    case: Case,
    now: Side,
    recorded: Option<&'a Side>,
    standing: Standing,
}

pub(super) fn hold(
    trial: &mut Trial,
    records: &Records,
    snapshot: &Snapshot,
    given: Option<&[Case]>,
    saved: &[Case],
) -> Result<Run> {
    let questions = asking::questions(trial, records, snapshot, given, saved)?;
    let outcomes = asking::ask(trial, snapshot, &questions)?;
    let mut all = Vec::new();
    for (question, outcome) in questions.into_iter().zip(outcomes) {
        let now = Side::judged(&trial.contract, &question.case, outcome);
        let recorded = snapshot.get(&question.case);
        let standing = Standing::of(question.origin, recorded, &now);
        all.push(Held { case: question.case, now, recorded, standing });
    }

    let changed: Vec<Row> = all.iter().filter_map(|held| held.as_change(&trial.contract)).collect();
    let calls = all.iter().map(|held| (&held.case, &held.now.outcome));
    let grid = Grid::of(&trial.contract, calls.filter(|_| given.is_none()));
    let unexcused = all.iter().filter(|held| held.is_unexcused(&trial.contract));
    let mut findings =
        findings::of_calls(trial, &grid, unexcused.map(|held| (&held.case, &held.now.outcome)))?;
    findings.extend(mismatch(trial, &changed));
    findings.extend(incomplete(trial, records, &all, &changed));
    let mut notes = Vec::from_iter(newer_cases(&all));
    if given.is_none() {
        findings.extend(stale(trial, records, &all));
        notes.extend(left_out(&trial.contract, snapshot, &all));
    }
    findings.sort_by_key(|finding| finding.severity);

    let is_known = |held: &&Held| held.standing == Standing::AsAccepted && held.now.fault.is_some();
    let known_faults = all.iter().filter(is_known).count();
    // A gate of many handlers that all hold has nothing to show but that.
    let grid = if findings.is_empty() { Grid::default() } else { grid };
    Ok(Run {
        grid,
        ..trial.finish(findings, notes, Detail::HeldToSnapshot { changed, known_faults })
    })
}

impl Held<'_> {
    fn as_change(&self, contract: &Settled) -> Option<Row> {
        let before = self.recorded.filter(|_| self.standing == Standing::Changed)?;
        Some(Row::new(contract, self.case.clone(), before.clone(), self.now.clone()))
    }

    /// Whether a fault in today's answer would be a finding.
    fn is_unexcused(&self, contract: &Settled) -> bool {
        match self.standing {
            Standing::Worsened | Standing::Unrecorded | Standing::Lacking => true,
            Standing::Changed => {
                self.as_change(contract).is_some_and(|row| row.change == Change::Regressed)
            }
            Standing::AsAccepted | Standing::Newer | Standing::NotAsked => false,
        }
    }
}

fn mismatch(trial: &Trial, changed: &[Row]) -> Option<Finding> {
    let Row { case, before, after, .. } = changed.first()?;
    let message =
        format!("{case} {}; the snapshot has {}", after.outcome.described(), before.outcome);
    let finding =
        findings::of_gate(trial, GateRule::SnapshotMismatch, message, case, changed.len());
    let help = format!("if the change is meant, accept it with: {}", accept_command(trial));
    Some(Finding { help: Some(help), ..finding })
}

fn incomplete(trial: &Trial, records: &Records, all: &[Held], changed: &[Row]) -> Option<Finding> {
    // When a hang is fixed, the rows that it made skipped are answered too. That is one change.
    let has_lost_a_hang = changed.iter().any(|row| row.before.ran_over_budget());
    let is_lacking = |held: &&Held| {
        held.standing == Standing::Lacking && !(has_lost_a_hang && held.recorded.is_some())
    };
    let lacking: Vec<&Held> = all.iter().filter(is_lacking).collect();
    let complaint = format!("has no answer for {}", some_of(&lacking)?);
    Some(about_the_file(trial, records, GateRule::SnapshotIncomplete, &complaint))
}

/// Rows whose answers still hold, and which today's contract would not have written.
fn stale(trial: &Trial, records: &Records, all: &[Held]) -> Option<Finding> {
    let configured = records.draft.settle();
    let is_stale = |held: &&Held| {
        let Some(recorded) = held.recorded else { return false };
        let severity = |side: &Side| side.fault.map(|fault| fault.severity);
        let has_same_answer = matches!(held.standing, Standing::AsAccepted | Standing::Worsened)
            && recorded.outcome != Outcome::Skipped;
        (has_same_answer && !records.is_overridden && severity(recorded) != severity(&held.now))
            || !configured.lets_through(&held.case)
    };
    let stale: Vec<&Held> = all.iter().filter(is_stale).collect();
    let complaint = format!("was edited or has another contract, to judge by {}", some_of(&stale)?);
    Some(about_the_file(trial, records, GateRule::SnapshotStale, &complaint))
}

fn about_the_file(trial: &Trial, records: &Records, rule: GateRule, complaint: &str) -> Finding {
    let message = format!("{} {complaint}", printable(&files::shown(&records.snapshot)));
    let help = format!("restore what changed, or record it again with: {}", accept_command(trial));
    let finding = Finding::of_run(rule, &trial.target.label, message, help);
    Finding { location: Some(findings::whole_line(&records.entry)), ..finding }
}

fn accept_command(trial: &Trial) -> String {
    format!("millicore test {} --accept", trial.target.label)
}

/// The first of some cases, and how many more there are.
fn some_of(held: &[&Held]) -> Option<String> {
    let (first, others) = held.split_first()?;
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(format!("{}{more}", first.case))
}

fn newer_cases(all: &[Held]) -> Option<String> {
    let newer: Vec<&Held> = all.iter().filter(|held| held.standing == Standing::Newer).collect();
    let listed = newer.iter().take(5).map(|held| match held.now.fault {
        Some(fault) => format!("{} ({})", held.case, fault.rule),
        None => held.case.to_string(),
    });
    let listed = listed.collect::<Vec<_>>().join(", ");
    let (count, more) = (newer.len(), if newer.len() > 5 { ", ..." } else { "" });
    let lead = "built-in inputs that are newer than the snapshot do not fail";
    (count > 0).then(|| format!("{lead}; --accept records these {count}: {listed}{more}"))
}

fn left_out(contract: &Settled, snapshot: &Snapshot, all: &[Held]) -> Option<String> {
    let count =
        snapshot.cases().count() - all.iter().filter(|held| held.recorded.is_some()).count();
    (count > 0)
        .then(|| format!("{} leaves {count} of the snapshot's rows unchecked", contract.filters()))
}
