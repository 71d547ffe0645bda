//! The faults that a maintainer would not fix, which `scan` reports as warnings.

use crate::contract::{AnswerRule, Does, Failure, Number, Outcome, Right, Settled};
use crate::corpus::Tag;
use crate::dialect::Dialect;
use crate::named::named_enum;
use crate::quantity::Numeral;
use crate::source::Code;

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

named_enum! {
    pub(super) enum Excuse {
        RefusesByChoice = "refuses-by-choice",
        ComesToNothing = "comes-to-nothing",
        FloatRounding = "float-rounding",
        PastLargestUnit = "past-largest-unit",
        ShownAsItCame = "shown-as-it-came",
        MegaByChoice = "mega-by-choice",
        NothingForZero = "nothing-for-zero",
        LongerThanTyped = "longer-than-typed",
    }
}

/// `code` is the handler's.
pub(super) fn excuse(code: Code, contract: &Settled, failure: &Failure) -> Option<Excuse> {
    use AnswerRule::{Crash, Hang, RefusesValid, WrongType, WrongValue};
    Some(match failure.fault.rule {
        RefusesValid if refuses_by_choice(contract, failure) => Excuse::RefusesByChoice,
        RefusesValid if comes_to_nothing(contract, failure) => Excuse::ComesToNothing,
        WrongValue if failure.is_float_rounding() => Excuse::FloatRounding,
        WrongValue | Crash if is_past_largest_unit(contract, failure) => Excuse::PastLargestUnit,
        WrongValue if shows_it_as_it_came(contract, failure) => Excuse::ShownAsItCame,
        WrongValue if takes_m_for_mega(code, contract, failure) => Excuse::MegaByChoice,
        WrongType if shows_nothing_for_zero(contract, failure) => Excuse::NothingForZero,
        // Whether such a call ends within its budget also depends on the machine.
        Hang if failure.case.input.text.len() > LONGEST_TYPED => Excuse::LongerThanTyped,
        _ => return None,
    })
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
fn takes_m_for_mega(code: Code, contract: &Settled, failure: &Failure) -> bool {
    !contract.resource.has_cpu()
        && failure.case.input.text.ends_with('m')
        && ["m", "M", "g", "G"].iter().all(|suffix| code.quotes(suffix))
}
