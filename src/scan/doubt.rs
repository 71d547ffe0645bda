//! Nobody stated the contracts that `scan` judges by, so here is what keeps a guess from turning a
//! run red.

use super::candidate::Candidate;
use super::shape::Shape;
use super::signs::Naming;
use crate::contract::{AnswerRule, Does, Outcome, Settled};
use crate::corpus::Case;
use crate::finding::{Finding, RuleId};
use crate::harness::trial::Trial;
use crate::quantity::Numeral;

/// How the runtimes say that a text is no number, or that a table has no such key.
const ACCIDENTS: [&str; 12] = [
    "invalid literal",
    "could not convert",
    "For input string",
    "strconv.",
    "invalid digit",
    "invalid float",
    "ParseIntError",
    "ParseFloatError",
    "KeyError",
    "InvalidOperation",
    "to a BigInt",
    "is neither a decimal digit",
];

pub(super) enum Opinion {
    NoHandler,
    /// With the reason, if its reading is in doubt.
    Handler(Option<String>),
}

pub(super) fn of_reading(candidate: &Candidate, shape: &Shape, trial: &Trial) -> Opinion {
    let (contract, known) = (&trial.contract, &trial.inference.known);
    let file = candidate.function.file.file_stem().unwrap_or_default().to_string_lossy();
    let is_named = candidate.naming.has_measure || Naming::of(&file).has_measure;
    // `1.5k` and `2M` may count followers, and `5m` minutes.
    let knows_bytes = known.iter().any(|suffix| suffix.len() > 1);
    let doubt = if contract.does.gives_amount() && known.is_empty() {
        if !candidate.naming.has_resource {
            return Opinion::NoHandler;
        }
        Some("it knows no suffix, so its units are a guess".to_owned())
    } else if !knows_bytes
        && !is_named
        && !candidate.signs.has_constant
        && !(candidate.signs.reads_milli() && known.iter().any(|it| it == "m"))
    {
        return Opinion::NoHandler;
    } else if let Some(parameter) = &shape.guessed {
        Some(format!("the value of `{parameter}` is a guess"))
    } else if shape.resource.is_some_and(|named| {
        (named == "cpu") != contract.resource.has_cpu()
            && contract.resource.has_cpu() != contract.resource.has_memory()
    }) {
        return Opinion::NoHandler;
    } else {
        trial.inference.doubt.note()
    };
    Opinion::Handler(doubt)
}

/// Whether its author has chosen not to read a suffix, and says so. A handler may well be meant
/// for fewer spellings than its dialect has.
pub(super) fn is_by_choice(
    contract: &Settled,
    finding: &Finding,
    calls: &[(Case, Outcome)],
    case: &Case,
) -> bool {
    let outcome = calls.iter().find(|(own, _)| own == case).map(|(_, outcome)| outcome);
    let is_meant = match outcome {
        Some(Outcome::Raised(exception)) => {
            !ACCIDENTS.iter().any(|words| exception.message.contains(words) || exception.is(words))
        }
        Some(Outcome::Answer(_)) => contract.does == Does::Validate,
        _ => false,
    };
    let is_whole = case.values().all(|input| !Numeral::scan(&input.text).point);
    finding.rule == RuleId::Answer(AnswerRule::RefusesValid) && is_meant && is_whole
}
