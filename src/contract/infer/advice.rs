//! Looks for a mistake in the contract, where the handler seems to be wrong.

use super::answers::Answers;
use super::clues::Clues;
use super::inference::Inference;
use super::parsers::possible_units;
use super::score::Reading;
use crate::contract::{AnswerRule, Does, Draft, Number, Round, Settled, Term, judge};
use crate::dialect::{Dialect, Grammar, Resource, Tier};

/// The smallest change under which no everyday value is wrong, and fewer everyday inputs fail.
pub(crate) fn better_terms(draft: &Draft, answers: &Answers) -> Option<Vec<Term>> {
    let contract = draft.settle();
    if contract.does != Does::Convert {
        return None;
    }
    let before = everyday_faults(&contract, &contract, answers).len();
    let is_better = |candidate: &Draft| {
        let faults = everyday_faults(&contract, &candidate.settle(), answers);
        candidate.settle().contradiction().is_none()
            && faults.len() < before
            && !faults.contains(&AnswerRule::WrongValue)
            && Reading::of(candidate.clone(), &Clues::default(), answers).is_some()
    };
    // What has a default is stated, so that a new unit changes nothing else unsaid.
    let stated = draft.with_all([Term::Reads(contract.resource), Term::Round(contract.round)]);
    let better = alternatives(&stated, answers).into_iter().find(is_better)?;
    Some(Inference::between(&stated, &better).terms(&stated))
}

/// The smallest changes come first.
fn alternatives(draft: &Draft, answers: &Answers) -> Vec<Draft> {
    let contract = draft.settle();
    let roundings = [contract.round, Round::Exact, Round::Floor, Round::Ceil, Round::Nearest];
    let rounded = |draft: Draft| roundings.map(|round| draft.with_all([Term::Round(round)]));

    let mut alternatives = Vec::from(rounded(draft.clone()));
    for unit in possible_units(contract.writes, contract.measured()) {
        alternatives.extend(rounded(draft.with_all([Term::Returns(unit)])));
    }
    for places in 1..=3 {
        alternatives
            .extend(rounded(draft.with_all([Term::Step(Number::from(1).shifted(-places, 0))])));
    }
    let figures = answers.figures(&contract, Tier::Everyday).filter_map(|(_, figure)| figure);
    let numbers: Vec<Number> = figures.map(|figure| figure.number).collect();
    let least = numbers.iter().min().cloned().map(Term::Min);
    let most = numbers.iter().max().cloned().map(Term::Max);
    for clamps in [[least.clone(), None], [None, most.clone()], [least, most]] {
        alternatives.push(draft.with_all(clamps.into_iter().flatten()));
    }
    if contract.given.is_some() {
        alternatives.push(draft.with_all([Term::Round(Round::Shown)]));
    }
    // One that reads `Gi` is Kubernetes', whatever it does with `G`.
    if draft.dialect.is_none()
        && contract.dialect == Grammar::default()
        && contract.resource == Resource::Memory
        && !answers.accepts(&contract, "1Gi")
    {
        alternatives.push(draft.with_all([Term::Dialect(Dialect::Compose.grammar())]));
    }
    alternatives
}

/// What `judged_by` finds among the inputs that are everyday ones both to it and to `asked_by`.
fn everyday_faults(asked_by: &Settled, judged_by: &Settled, answers: &Answers) -> Vec<AnswerRule> {
    let calls = answers.0.iter().filter(|(case, _)| {
        [asked_by, judged_by].iter().all(|contract| contract.tier(&case.input) == Tier::Everyday)
    });
    calls.filter_map(|(case, outcome)| Some(judge(judged_by, case, outcome)?.rule)).collect()
}
