//! Chooses the cases that a run asks.

use std::collections::HashSet;

use super::target::Records;
use super::trial::Trial;
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, Takes, Value};
use crate::error::{Result, bail};

/// The cases that the user gave, or else the built-in ones followed by `saved`.
pub(super) fn choose(trial: &Trial, given: Option<&[Case]>, saved: &[Case]) -> Result<Vec<Case>> {
    let mut cases = match given {
        Some(given) => given.iter().map(|case| as_taken(trial, case)).collect::<Result<_>>()?,
        None => {
            let mut cases = trial.usable(trial.contract.built_in_cases(EDITION));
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
fn as_taken(trial: &Trial, case: &Case) -> Result<Case> {
    let contract = &trial.contract;
    match (contract.does.takes_pair(), &case.other) {
        (true, None) => bail!("--does {} takes two inputs; give {case} an --other", contract.does),
        (false, Some(_)) => {
            bail!(
                "{case} are a pair; say what is done with them: --does equal, less, compare or add"
            )
        }
        _ => {}
    }
    let taken = |input: &Value| {
        let number = contract.domain().admit(input.clone());
        number.filter(|_| contract.takes == Takes::Number).unwrap_or(input.clone())
    };
    Ok(case.with_each(taken))
}

/// The built-in cases of an edition that a configured handler's snapshot is to hold. They follow
/// from `millicore.toml` alone, so that no flag can narrow them.
pub(super) fn owed_to_snapshot(trial: &Trial, records: &Records, edition: u32) -> Vec<Case> {
    let mut draft = trial.inference.applied_to(&records.draft);
    // With the unit in a flag and none in the file, nothing was inferred.
    if draft.needs_inference() {
        draft.reads.get_or_insert(trial.contract.resource);
    }
    let contract = draft.settle();
    let mut cases = contract.built_in_cases(edition);
    cases.retain(|case| contract.lets_through(case) && trial.target.handler.can_carry(case));
    cases
}

/// Adds the cases that are not there yet, and tells how many those were.
pub(super) fn extend(cases: &mut Vec<Case>, more: impl IntoIterator<Item = Case>) -> usize {
    let (mut seen, before): (HashSet<Case>, _) = (cases.iter().cloned().collect(), cases.len());
    cases.extend(more.into_iter().filter(|case| seen.insert(case.clone())));
    cases.len() - before
}
