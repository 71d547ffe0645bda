//! Makes findings of a trial's wrong answers, with their place and their replay.

use super::earlier;
use super::trial::Trial;
use crate::adapter::{Definition, Language};
use crate::contract::cause::{self, Cause};
use crate::contract::infer::{self, Answers};
use crate::contract::{AnswerRule, Does, Failure, Grid, Outcome, Settled, Severity, Term};
use crate::corpus::Case;
use crate::dialect::Grammar;
use crate::error::Result;
use crate::files;
use crate::finding::{Finding, Flag, GateRule, Location, RuleId, Subject, Trace};

/// All that a finding needs of a trial, which outlasts its worker.
pub(crate) struct Reporter {
    contract: Settled,
    label: String,
    language: &'static Language,
    flags: Vec<Flag>,
    location: Option<Location>,
}

impl Reporter {
    pub fn of(trial: &Trial) -> Self {
        Self {
            contract: trial.contract.clone(),
            label: trial.target.label.clone(),
            language: trial.target.handler.language,
            flags: replay_flags(trial),
            location: location(trial),
        }
    }

    /// `term` is all that sets the new contract apart.
    pub fn restate(&mut self, contract: Settled, term: &Term) {
        self.flags.retain(|flag| flag.key != term.key());
        self.flags.push(Flag::from(term));
        self.contract = contract;
    }

    pub fn finding(&self, grid: &Grid, cause: &Cause) -> Finding {
        let mut finding = Finding::of_cause(cause, &self.contract, grid, &self.label);
        if let Subject::Handler { flags, .. } = &mut finding.subject {
            flags.clone_from(&self.flags);
        }
        let help = match cause.is_erratic || !cause.witness.case.after.is_empty() {
            true => "make the answer depend on the input alone; a cache needs all of it in its key"
                .into(),
            false => help(&self.contract, self.language, finding.rule),
        };
        Finding { help: Some(help), location: self.location.clone(), ..finding }
    }
}

/// One finding for each cause among the calls, worst first.
pub(super) fn of_calls<'a>(
    trial: &Trial,
    grid: &Grid,
    calls: impl IntoIterator<Item = (&'a Case, &'a Outcome)>,
) -> Result<Vec<Finding>> {
    let failures =
        calls.into_iter().filter_map(|(case, outcome)| Failure::of(&trial.contract, case, outcome));
    let mut causes = cause::group(&trial.contract, failures.collect());
    // Most sound handlers have a warning or two, which are not worth a second worker.
    let errors = causes.iter_mut().filter(|it| it.witness.fault.severity == Severity::Error);
    earlier::pin_down(&trial.contract, &[&trial.runner], errors, None)?;
    let reporter = Reporter::of(trial);
    Ok(causes.iter().map(|cause| reporter.finding(grid, cause)).collect())
}

/// The recipes are parsers of the default dialect. Any other handler gets its rule's advice.
fn help(contract: &Settled, language: &Language, rule: RuleId) -> String {
    if contract.dialect == Grammar::default()
        && contract.does == Does::Convert
        && language.recipe.is_some()
    {
        return format!("`millicore recipe {}` prints a correct handler to copy", language.name);
    }
    let sentence = rule.text().help.trim_end_matches('.');
    sentence[..1].to_lowercase() + &sentence[1..]
}

/// A finding about the handler as a whole, which `count` cases show and `case` first.
pub(super) fn of_gate(
    trial: &Trial,
    rule: GateRule,
    message: String,
    case: &Case,
    count: usize,
) -> Finding {
    let subject = Subject::Handler {
        handler: trial.target.label.clone(),
        case: case.clone(),
        tier: trial.contract.tier_of(case),
        count: count as u64,
        spares_people: false,
        flags: replay_flags(trial),
        against: None,
    };
    Finding {
        rule: RuleId::Gate(rule),
        severity: rule.severity(),
        message,
        why: rule.text().why.to_owned(),
        help: None,
        lowered: None,
        suspect: None,
        trace: Trace::default(),
        location: location(trial),
        subject,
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
    let answers = Answers(calls.map(|(case, outcome)| (case.clone(), outcome.clone())).collect());
    let terms = infer::better_terms(&trial.inference.applied_to(&trial.target.draft), &answers)?;
    Some(format!("every wrong everyday value would be right under {}", Term::spell_all(&terms)))
}

/// The handler's definition, or else its entry in `millicore.toml`.
pub(super) fn location(trial: &Trial) -> Option<Location> {
    let entry = || Some(trial.target.records.as_ref()?.entry.clone());
    trial.definition().or_else(entry).map(|definition| whole_line(&definition))
}

pub(crate) fn whole_line(Definition { file, line }: &Definition) -> Location {
    let line = (*line).max(1);
    // A worker may name any file, such as a pipe that would never end.
    let source = file.is_file().then(|| files::read_text(file).ok()).flatten().unwrap_or_default();
    let width = source.lines().nth(line - 1).map_or(0, |text| text.chars().count());
    Location { file: files::shown(file), line, column: 1, end_column: 1 + width.max(1) }
}

/// The replay names what was inferred, since one case is too few to infer it again.
fn replay_flags(trial: &Trial) -> Vec<Flag> {
    let mut flags = trial.target.flags.clone();
    let mut terms = trial.inference.needed_terms(&trial.target.draft);
    // The flag replaces the key of its name, so the refusals that the key has must come again.
    let refusal = terms.iter().find(|term| matches!(term, Term::RefusesWith(_)));
    if refusal.is_some_and(|refusal| flags.iter().all(|flag| flag.key != refusal.key())) {
        terms.extend(trial.target.draft.refusals.iter().cloned().map(Term::RefusesWith));
    }
    flags.extend(terms.iter().map(Flag::from));
    flags
}
