//! The faults that a maintainer would not fix, which `scan` reports as warnings.

use super::candidate::Candidate;
use super::signs::quotes;
use crate::contract::{AnswerRule, Does, Failure, Number, Outcome, Right, Settled};
use crate::corpus::Tag;
use crate::dialect::Dialect;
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

/// In bytes. A formatter of uploads or of a container's memory has no need of `TB`.
const TERABYTE: f64 = 1e12;

/// In bytes. Nobody types or pastes a longer quantity.
const LONGEST_TYPED: usize = 10_000;

pub(super) fn excuses(candidate: &Candidate, contract: &Settled, failure: &Failure) -> bool {
    match failure.fault.rule {
        AnswerRule::RefusesValid => {
            refuses_by_choice(contract, failure) || comes_to_nothing(contract, failure)
        }
        AnswerRule::WrongValue => {
            failure.is_float_rounding()
                || is_past_largest_unit(contract, failure)
                || shows_it_as_it_came(contract, failure)
                || takes_m_for_mega(candidate, contract, failure)
        }
        AnswerRule::WrongType => shows_nothing_for_zero(contract, failure),
        AnswerRule::Crash => is_past_largest_unit(contract, failure),
        // Whether such a call ends within its budget also depends on the machine.
        AnswerRule::Hang => failure.case.input.text.len() > LONGEST_TYPED,
        _ => false,
    }
}

/// Its author has chosen not to read a suffix, and says so. A handler may well be meant for fewer
/// spellings than its dialect has.
fn refuses_by_choice(contract: &Settled, failure: &Failure) -> bool {
    let is_meant = match &failure.outcome {
        Outcome::Raised(exception) => {
            !ACCIDENTS.iter().any(|words| exception.message.contains(words) || exception.is(words))
        }
        Outcome::Answer(_) => contract.does == Does::Validate,
        _ => false,
    };
    is_meant && failure.case.values().all(|input| !Numeral::scan(&input.text).point)
}

/// A default may well be meant for whatever rounds to zero.
fn comes_to_nothing(contract: &Settled, failure: &Failure) -> bool {
    matches!(Right::of(contract, &failure.case), Some(Right::Between(_, most)) if most == 0.0)
}

/// A page leaves the place empty, as it does for a size that is not set.
fn shows_nothing_for_zero(contract: &Settled, failure: &Failure) -> bool {
    let is_null = failure.outcome.value().is_some_and(|it| it.tag == Tag::Null);
    contract.given.is_some() && is_null && Numeral::scan(&failure.case.input.text).is_zero()
}

/// People can read a valid quantity that was not made any prettier.
fn shows_it_as_it_came(contract: &Settled, failure: &Failure) -> bool {
    let is_echo = failure.outcome.value() == Some(&failure.case.input);
    is_echo && contract.writes == Some(Dialect::Human.grammar())
}

fn is_past_largest_unit(contract: &Settled, failure: &Failure) -> bool {
    let bytes = contract.domain().read(&failure.case.input).value.map(Number::from);
    let has_no_unit = failure.is_misspelt() || failure.fault.rule == AnswerRule::Crash;
    contract.given.is_some() && has_no_unit && bytes.is_some_and(|it| it.to_f64() >= TERABYTE)
}

/// It names `m` beside `M` and `g` beside `G`, so it means both alike.
fn takes_m_for_mega(candidate: &Candidate, contract: &Settled, failure: &Failure) -> bool {
    !contract.resource.has_cpu()
        && failure.case.input.text.ends_with('m')
        && ["m", "M", "g", "G"].iter().all(|suffix| quotes(&candidate.code, suffix))
}
