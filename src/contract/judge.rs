//! The judging table: one case and one outcome give a fault, or none.

use super::answer::{Figure, Meaning, has_right_type, is_placeholder, is_refusal};
use super::decision::{Decision, judge_comparison, judge_validation};
use super::expected::{
    allowed, allowed_range, platform_value, sums_of_rounded, total, written_value,
};
use super::{AnswerRule, Budget, Exception, Fault, LONGEST_ANSWER, Mishap, Number, Outcome};
use super::{Does, GoesTo, Refusal, Round, Settled, screen, severity};
use crate::corpus::{Case, Tag, Value};
use crate::dialect::Tier;
use crate::quantity::Numeral;

const FLOAT_TOLERANCE_ULPS: u64 = 4;

pub(crate) fn judge(contract: &Settled, case: &Case, outcome: &Outcome) -> Option<Fault> {
    use AnswerRule::*;
    let input = contract.oddest_input(case);
    let tier = contract.tier(input);
    let is_decided = || outcome.has_returned() || Decision::of(contract, outcome).is_some();
    let rule = match outcome {
        _ if contract.does == Does::Validate && outcome.has_returned() => {
            judge_validation(contract, input, tier, outcome.value())?
        }
        _ if contract.does.takes_pair() && contract.does != Does::Add && is_decided() => {
            judge_comparison(contract, case, outcome)?
        }
        Outcome::Answer(reply) => judge_value(contract, case, tier, &reply.value)?,
        Outcome::TooLong => judge_too_long(contract, input, tier)?,
        Outcome::Raised(exception) => judge_exception(contract, input, exception),
        Outcome::Died(_) => Crash,
        Outcome::OverBudget(Budget::Memory) => OutOfMemory,
        Outcome::OverBudget(_) => Hang,
        Outcome::Skipped => return None,
    };
    let may_refuse = tier > Tier::Legal
        || (contract.dialect.facts().is_handlers_own && !contract.is_literal(case));
    if rule == RefusesValid && may_refuse {
        return None;
    }
    Some(Fault { severity: severity::of(contract, case, tier, outcome, rule), rule })
}

/// Whether the handler declined an input in one of the ways that its contract has for that.
pub(crate) fn is_refused(contract: &Settled, input: &Value, outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Answer(reply) if contract.does == Does::Validate => {
            judge_validation(contract, input, Tier::Everyday, Some(&reply.value)).is_some()
        }
        Outcome::Answer(reply) => {
            is_refusal(contract, input, &reply.value)
                && !is_right_answer(contract, input, &reply.value)
        }
        Outcome::Raised(exception) => {
            judge_exception(contract, input, exception) == AnswerRule::RefusesValid
        }
        _ => false,
    }
}

/// Whether the handler gave a number that is no refusal, right or wrong.
pub(crate) fn has_number(contract: &Settled, input: &Value, outcome: &Outcome) -> bool {
    let is_finite = |answer| Meaning::of(contract, answer).figure().is_some();
    contract.does.gives_amount()
        && outcome.value().is_some_and(is_finite)
        && !is_refused(contract, input, outcome)
}

fn is_right_answer(contract: &Settled, input: &Value, answer: &Value) -> bool {
    let figure = Meaning::of(contract, answer).figure();
    figure.is_some_and(|figure| is_right(contract, input, contract.tier(input), &figure))
}

/// Whether it is an exception that the language takes for a refusal, whatever the contract declares.
pub(crate) fn is_deliberate(contract: &Settled, input: &Value, outcome: &Outcome) -> bool {
    let Outcome::Raised(exception) = outcome else { return false };
    !exception.is_panic() && (contract.habits.mishap)(exception, input).is_none()
}

fn judge_exception(contract: &Settled, input: &Value, exception: &Exception) -> AnswerRule {
    let declared = || contract.refusals.iter().filter_map(Refusal::class);
    if exception.classes.is_empty() || declared().any(|class| exception.is(class)) {
        return AnswerRule::RefusesValid;
    }
    match (contract.habits.mishap)(exception, input) {
        Some(Mishap::OutOfMemory) => AnswerRule::OutOfMemory,
        Some(Mishap::Crash) => AnswerRule::Crash,
        // One who names the refusals says that nothing else is one.
        None if exception.is_panic() || declared().next().is_some() => AnswerRule::Crash,
        None => AnswerRule::RefusesValid,
    }
}

/// An answer is tried as the right value, then as a declared refusal, then as a fault.
fn judge_value(contract: &Settled, case: &Case, tier: Tier, answer: &Value) -> Option<AnswerRule> {
    let input = contract.oddest_input(case);
    let has_right_type = has_right_type(contract, answer);
    let meaning = Meaning::of(contract, answer);
    if let Meaning::Finite(figure) = &meaning
        && is_right_total(contract, case, tier, figure)
    {
        // With the right value in the wrong type, an echo is no refusal.
        return (!has_right_type).then_some(AnswerRule::WrongType);
    }
    if contract.goes_to == GoesTo::Screen && screen::is_clear_and_right(contract, case, answer) {
        return None;
    }
    // To show a dash for nothing is a choice of style.
    if is_placeholder(contract, answer) && Numeral::scan(&input.text).is_zero() {
        return None;
    }
    // `6` for `"6"` and 0 for `"0.5"` are misreadings, even where junk gets an echo or a 0 too.
    let is_misreading = match &meaning {
        Meaning::Finite(figure) if tier == Tier::Everyday => {
            answer.text.trim() == input.text
                || (input.text.starts_with("0.") && figure.number == 0.into())
        }
        _ => false,
    };
    if is_refusal(contract, input, answer) && !is_misreading {
        return Some(AnswerRule::RefusesValid);
    }
    Some(match meaning {
        Meaning::Nan | Meaning::Infinite if has_right_type || answer.tag != Tag::String => {
            AnswerRule::NonFinite
        }
        Meaning::NotANumber => AnswerRule::WrongType,
        _ if !has_right_type => AnswerRule::WrongType,
        _ => wrong_number(tier),
    })
}

/// The answer cannot be compared, so it passes if a right answer would be about as long.
fn judge_too_long(contract: &Settled, input: &Value, tier: Tier) -> Option<AnswerRule> {
    let is_long =
        |value: Number| value.magnitude().unsigned_abs() as usize + input.text.len() > 4000;
    if written_value(contract, input, tier).is_some_and(is_long) {
        None
    } else if contract.refusals.contains(&Refusal::Input) && input.text.len() > LONGEST_ANSWER {
        Some(AnswerRule::RefusesValid)
    } else {
        Some(wrong_number(tier))
    }
}

fn wrong_number(tier: Tier) -> AnswerRule {
    if tier == Tier::Invalid { AnswerRule::AcceptsInvalid } else { AnswerRule::WrongValue }
}

pub(super) fn is_right(contract: &Settled, input: &Value, tier: Tier, answer: &Figure) -> bool {
    let fits = |value| fits(contract, value, tier, answer);
    platform_value(contract, input).is_some_and(fits)
        || written_value(contract, input, tier).is_some_and(fits)
}

/// The same for a case, whose amount is a sum if it is a pair.
fn is_right_total(contract: &Settled, case: &Case, tier: Tier, answer: &Figure) -> bool {
    let fits = |value| fits(contract, value, tier, answer);
    total(case, |input| platform_value(contract, input)).is_some_and(fits)
        || total(case, |input| written_value(contract, input, tier)).is_some_and(fits)
        || (case.other.is_some() && sums_of_rounded(contract, case).into_iter().any(fits))
}

fn fits(contract: &Settled, value: Number, tier: Tier, answer: &Figure) -> bool {
    (tier == Tier::Extreme && is_saturated(contract, &value, answer))
        || is_allowed(contract, value, answer)
}

fn is_allowed(contract: &Settled, value: Number, answer: &Figure) -> bool {
    let is_close = |right: &Number| {
        let (right, got) = (right.to_f64(), answer.number.to_f64());
        right == got || right.to_bits().abs_diff(got.to_bits()) <= FLOAT_TOLERANCE_ULPS
    };
    let equals = |right: &Number| *right == answer.number || (answer.is_float && is_close(right));
    if contract.within.is_none() && contract.round != Round::Shown {
        return allowed(contract, value).iter().any(equals);
    }
    let [least, most] = allowed_range(contract, &value);
    let leeway = answer.shown_digit.clone().unwrap_or(answer.number.times(&0.into()));
    let is_in_range =
        answer.number.plus(&leeway) >= least && answer.number.plus(&leeway.negated()) <= most;
    is_in_range || is_close(&least) || is_close(&most)
}

/// Whether the answer is the edge of a machine number that the value lies beyond.
fn is_saturated(contract: &Settled, value: &Number, answer: &Figure) -> bool {
    let largest_float = Number::from(17_976_931_348_623_157).shifted(292, 0);
    let integers = [31, 32, 53, 63, 64].map(|bits| (1_i128 << bits) - 1);
    let edges = integers.into_iter().flat_map(|most| [most, -most, -most - 1]).map(Number::from);
    edges
        .chain([largest_float.times(&(-1).into()), largest_float])
        .flat_map(|edge| [contract.in_answer_unit(edge.clone(), contract.dialect), edge])
        .filter(|edge| edge.sign() == value.sign() && edge.abs() <= value.abs())
        .any(|edge| is_allowed(contract, edge, answer))
}

#[cfg(test)]
mod tests;
