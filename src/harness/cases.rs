//! Chooses the cases that a run asks.

use std::collections::HashSet;

use super::trial::Trial;
use crate::corpus::{Case, Takes, built_in};
use crate::error::{Result, bail};

/// The cases that the user gave, or else the built-in ones followed by `stored`.
pub(super) fn choose(trial: &Trial, given: Option<&[Case]>, stored: &[Case]) -> Result<Vec<Case>> {
    let mut cases = match given {
        Some(given) => given.iter().map(|case| as_taken(trial, case)).collect(),
        None => {
            let mut cases = trial.usable(built_in::cases(trial.contract.domain()));
            let mut seen: HashSet<Case> = cases.iter().cloned().collect();
            cases.extend(stored.iter().filter(|&case| seen.insert(case.clone())).cloned());
            cases
        }
    };
    cases.retain(|case| trial.contract.lets_through(case));
    if cases.is_empty() {
        bail!("nothing to check: there is no input that --only lets through");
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
