//! Makes findings of a trial's wrong answers, with their place and their replay.

use super::trial::Trial;
use crate::contract::cause::{self, Cause};
use crate::contract::{AnswerRule, Failure, Outcome, Severity, Term, infer};
use crate::corpus::Case;
use crate::dialect::Dialect;
use crate::files;
use crate::finding::{Finding, Flag, GateRule, Location, RuleId, Subject};

/// One finding for each cause among the calls, worst first.
pub(super) fn of_calls<'a>(
    trial: &Trial,
    calls: impl IntoIterator<Item = (&'a Case, &'a Outcome)>,
) -> Vec<Finding> {
    let failures =
        calls.into_iter().filter_map(|(case, outcome)| Failure::of(&trial.contract, case, outcome));
    cause::group(failures.collect()).iter().map(|cause| of_cause(trial, cause)).collect()
}

pub(super) fn of_cause(trial: &Trial, cause: &Cause) -> Finding {
    // The recipes read only the default dialect.
    let has_recipes = trial.contract.dialect == Dialect::default();
    let recipe = trial.target.handler.language.recipe.filter(|_| has_recipes);
    Finding {
        help: recipe.map(|file| {
            format!("millicore's examples/recipes/{file} has correct handlers to copy")
        }),
        location: location(trial),
        subject: subject(trial, &cause.witness.case, cause.count),
        ..Finding::of_cause(cause, &trial.contract, &trial.target.label)
    }
}

/// An error about the handler as a whole, which `count` cases show and `case` first.
pub(super) fn of_gate(
    trial: &Trial,
    rule: GateRule,
    message: String,
    case: &Case,
    count: usize,
) -> Finding {
    Finding {
        rule: RuleId::Gate(rule),
        severity: Severity::Error,
        message,
        why: rule.why().to_owned(),
        help: None,
        location: location(trial),
        subject: subject(trial, case, count as u64),
    }
}

/// A note on the change of contract that would explain every wrong value.
pub(super) fn better_terms<'a>(
    trial: &Trial,
    findings: &[Finding],
    calls: impl Iterator<Item = (&'a Case, &'a Outcome)>,
) -> Option<String> {
    let wrong_value = RuleId::Answer(AnswerRule::WrongValue);
    findings.iter().find(|finding| finding.is_error() && finding.rule == wrong_value)?;
    let seen: Vec<_> = calls.map(|(case, outcome)| (case.clone(), outcome.clone())).collect();
    let terms = infer::better_terms(&trial.contract, &seen)?;
    Some(format!("every wrong everyday value would be right under {}", Term::spell_all(&terms)))
}

fn location(trial: &Trial) -> Option<Location> {
    let definition = trial.definition()?;
    Some(Location { file: files::shown(&definition.file), line: definition.line.max(1), column: 1 })
}

/// The replay names what was inferred, since one case is too few to infer it again.
fn subject(trial: &Trial, case: &Case, count: u64) -> Subject {
    let mut flags = trial.target.flags.clone();
    flags.extend(trial.inference.needed_terms(&trial.target.draft).iter().map(Flag::from));
    Subject::Handler { handler: trial.target.label.clone(), case: case.clone(), count, flags }
}
