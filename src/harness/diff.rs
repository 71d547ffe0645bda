//! `diff`: what a change fixed and what it broke.

use super::trial::{Run, Target, Trial};
use crate::contract::{Contract, Fault, Outcome, Rule, Severity};
use crate::corpus::Value;
use crate::error::{Error, Result};
use crate::named::named_enum;
use crate::printable::printable;

named_enum! {
    /// In the order that tables show them.
    pub(crate) enum Change {
        Same = "same",
        Changed = "changed",
        Fixed = "fixed",
        StillWrong = "still-wrong",
        Regressed = "regressed",
    }
}

#[derive(Clone)]
pub(crate) struct Side {
    pub outcome: Outcome,
    pub fault: Option<Fault>,
}

pub(crate) struct Row {
    pub input: Value,
    pub before: Side,
    pub after: Side,
    pub change: Change,
}

pub(crate) struct Comparison {
    /// What the older side is.
    pub before: String,
    pub rows: Vec<Row>,
}

impl Side {
    pub fn judged(contract: &Contract, input: &Value, outcome: Outcome) -> Self {
        Self { fault: contract.judge(input, &outcome), outcome }
    }

    pub fn ran_over_budget(&self) -> bool {
        matches!(self.outcome, Outcome::OverBudget(_) | Outcome::Skipped)
    }

    /// An input that was skipped is taken to hang, as those like it did.
    fn presumed_fault(&self) -> Option<Fault> {
        let hang = Fault { severity: Severity::Error, rule: Rule::Hang };
        self.fault.or((self.outcome == Outcome::Skipped).then_some(hang))
    }
}

impl Row {
    pub fn new(input: Value, before: Side, after: Side) -> Self {
        let is_equal = before.outcome.stable() == after.outcome.stable();
        let change = match (before.presumed_fault(), after.presumed_fault()) {
            (None, None) if is_equal => Change::Same,
            (None, None) => Change::Changed,
            (Some(_), None) => Change::Fixed,
            (None, Some(_)) => Change::Regressed,
            (Some(old), Some(new)) if old.severity < new.severity => Change::Fixed,
            (Some(old), Some(new)) if old == new && is_equal => Change::StillWrong,
            // Nobody knows what a skipped input did before, so nothing can be called new.
            _ if before.outcome == Outcome::Skipped => Change::StillWrong,
            _ if before.ran_over_budget() && after.ran_over_budget() => Change::StillWrong,
            _ => Change::Regressed,
        };
        Self { input, before, after, change }
    }
}

/// Starts both sides. The contract is inferred from the old one alone, so that a change of unit
/// is a regression.
pub(crate) fn open_both(old: &Target, new: &Target) -> Result<(Trial, Trial)> {
    let (old, new) = side_by_side(|| Trial::open(old), || Trial::start(new));
    // A fault in the new side matters more than an old side that is merely missing.
    let (mut new, old) = (new.map_err(Error::unexpected)?, old?);
    new.adopt(old.inference.clone());
    Ok((old, new))
}

pub(crate) fn diff(old: &Target, new: &Target, given: Option<&[Value]>) -> Result<Run<Comparison>> {
    let (mut old, mut new) = open_both(old, new)?;
    let saved = super::saved::of(&new.target)?;
    let mut inputs = new.inputs(given, saved)?;
    inputs.retain(|input| given.is_some() || old.accepts(input));
    let (before, after) = side_by_side(
        || old.runner.call_all(&inputs, given.is_none()),
        || new.runner.call_all(&inputs, given.is_none()),
    );
    let outcomes = before?.into_iter().zip(after?);
    let rows = inputs.into_iter().zip(outcomes).map(|(input, (before, after))| {
        let before = Side::judged(&old.contract, &input, before);
        let after = Side::judged(&new.contract, &input, after);
        Row::new(input, before, after)
    });
    let rows: Vec<Row> = rows.collect();
    let regressions = rows.iter().filter(|row| row.change == Change::Regressed);
    let findings = new.findings(regressions.map(|row| (&row.input, &row.after.outcome)));
    let calls = rows.iter().map(|row| (&row.input, &row.after.outcome));
    let mut notes = Vec::from_iter(super::test::better_terms(&new, &findings, calls));
    let (old_file, new_file) = (&old.runner.greeting.file, &new.runner.greeting.file);
    if let Some(file) = new_file.as_ref().filter(|file| file.is_absolute() && old_file == new_file)
        && old.target.place.moved.is_some()
    {
        let file = printable(&file.to_string_lossy());
        notes.push(format!("both sides ran {file}, which the revision does not hold; name the handler by its file in the repository"));
    }
    Ok(new.finish(findings, notes, Comparison { before: old.target.label.clone(), rows }))
}

fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    std::thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
