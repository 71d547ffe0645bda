//! Makes findings of a trial's wrong answers, with their place and their replay.

use super::trial::Trial;
use crate::adapter::Definition;
use crate::contract::cause::{self, Cause};
use crate::contract::{AnswerRule, Failure, Outcome, Term, infer};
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

/// A finding about the handler as a whole, which `count` cases show and `case` first.
pub(super) fn of_gate(
    trial: &Trial,
    rule: GateRule,
    message: String,
    case: &Case,
    count: usize,
) -> Finding {
    Finding {
        rule: RuleId::Gate(rule),
        severity: rule.severity(),
        message,
        why: rule.text().why.to_owned(),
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

/// The handler's definition, or else its entry in `millicore.toml`.
pub(super) fn location(trial: &Trial) -> Option<Location> {
    let entry = || Some(trial.target.store.as_ref()?.entry.clone());
    trial.definition().or_else(entry).map(|definition| whole_line(&definition))
}

pub(super) fn whole_line(Definition { file, line }: &Definition) -> Location {
    let line = (*line).max(1);
    // A worker may name any file, such as a pipe that would never end.
    let source = file.is_file().then(|| files::read_text(file).ok()).flatten().unwrap_or_default();
    let width = source.lines().nth(line - 1).map_or(0, |text| text.chars().count());
    Location { file: files::shown(file), line, column: 1, end_column: 1 + width.max(1) }
}

/// The replay names what was inferred, since one case is too few to infer it again.
fn subject(trial: &Trial, case: &Case, count: u64) -> Subject {
    let mut flags = trial.target.flags.clone();
    let mut terms = trial.inference.needed_terms(&trial.target.draft);
    // The flag replaces the key of its name, so the refusals that the key has must come again.
    let is_refusal = |term: &Term| matches!(term, Term::RefusesWith(_));
    if terms.iter().any(is_refusal) && !flags.iter().any(|flag| flag.key == "refuses-with") {
        terms.extend(trial.target.draft.refusals.iter().cloned().map(Term::RefusesWith));
    }
    flags.extend(terms.iter().map(Flag::from));
    Subject::Handler {
        handler: trial.target.label.clone(),
        case: case.clone(),
        count,
        flags,
        against: None,
    }
}
