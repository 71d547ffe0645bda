//! Chooses the cases that a run asks.

use std::collections::HashSet;

use super::target::Store;
use super::trial::Trial;
use crate::corpus::{Case, Takes, built_in};
use crate::error::{Result, bail};

/// The cases that the user gave, or else the built-in ones followed by `saved`.
pub(super) fn choose(trial: &Trial, given: Option<&[Case]>, saved: &[Case]) -> Result<Vec<Case>> {
    let mut cases = match given {
        Some(given) => given.iter().map(|case| as_taken(trial, case)).collect(),
        None => {
            let mut cases = trial.usable(built_in::cases(trial.contract.domain()));
            extend(&mut cases, saved.iter().cloned());
            cases
        }
    };
    cases.retain(|case| trial.contract.lets_through(case));
    if cases.is_empty() {
        bail!("nothing to check: there is no input that {} lets through", trial.contract.filters());
    }
    Ok(cases)
}

/// `--input 1.5` is a number to a handler that takes only numbers.
fn as_taken(trial: &Trial, case: &Case) -> Case {
    let mut case = case.clone();
    if trial.contract.takes == Takes::Number
        && let Some(number) = trial.contract.domain().admit(case.input.clone())
    {
        case.input = number;
    }
    case
}

/// The built-in cases of an edition that a configured handler's snapshot is to hold. They follow
/// from `millicore.toml` alone, so that no flag can narrow them.
pub(super) fn owed_to_snapshot(trial: &Trial, store: &Store, edition: u32) -> Vec<Case> {
    let mut draft = trial.inference.applied_to(&store.draft);
    // With the unit in a flag and none in the file, nothing was inferred.
    if draft.needs_inference() {
        draft.reads.get_or_insert(trial.contract.resource);
    }
    let contract = draft.settle();
    let mut cases = built_in::cases_of_edition(contract.domain(), edition);
    cases.retain(|case| contract.lets_through(case) && trial.target.handler.can_carry(case));
    cases
}

/// Adds the cases that are not there yet, and tells how many those were.
pub(super) fn extend(cases: &mut Vec<Case>, more: impl IntoIterator<Item = Case>) -> usize {
    let (mut seen, before): (HashSet<Case>, _) = (cases.iter().cloned().collect(), cases.len());
    cases.extend(more.into_iter().filter(|case| seen.insert(case.clone())));
    cases.len() - before
}
