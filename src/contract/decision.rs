//! Judges the handlers whose answer is a decision and no amount: validators and comparisons.

use std::cmp::Ordering;

use super::answer::{is_refusal, text_of};
use super::expected::{platform_value, written_value};
use super::{AnswerRule, Does, Number, Outcome, Settled};
use crate::corpus::{Case, Tag, Value};
use crate::dialect::Tier;

/// How Bash's driver reports the status with which `test` says no.
const STATUS_OF_NO: &str = "status 1";

/// What a comparison said, or should have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Decision {
    Truth(bool),
    Sign(Ordering),
}

/// Whatever a validator returns is a yes, but for `false` and its declared refusals.
pub(super) fn judge_validation(
    contract: &Settled,
    input: &Value,
    tier: Tier,
    answer: Option<&Value>,
) -> Option<AnswerRule> {
    let is_no = |answer: &Value| {
        text_of(contract, answer).eq_ignore_ascii_case("false")
            || is_refusal(contract, input, answer)
    };
    if answer.is_some_and(is_no) {
        Some(AnswerRule::RefusesValid)
    } else {
        (tier == Tier::Invalid).then_some(AnswerRule::AcceptsInvalid)
    }
}

/// Junk has no order, so any answer to it will do.
pub(super) fn judge_comparison(
    contract: &Settled,
    case: &Case,
    outcome: &Outcome,
) -> Option<AnswerRule> {
    let right = Decision::right_ones(contract, case);
    match Decision::of(contract, outcome) {
        _ if right.is_empty() => None,
        Some(decision) => (!right.contains(&decision)).then_some(AnswerRule::WrongValue),
        None => Some(match outcome.value() {
            Some(answer) if is_refusal(contract, &case.input, answer) => AnswerRule::RefusesValid,
            Some(answer) if answer.text == "NaN" => AnswerRule::NonFinite,
            _ => AnswerRule::WrongType,
        }),
    }
}

impl Decision {
    /// `None` if the outcome is no answer to the contract's question.
    pub fn of(contract: &Settled, outcome: &Outcome) -> Option<Self> {
        let habits = contract.habits;
        if contract.does == Does::Compare {
            let text = text_of(contract, outcome.value()?);
            let number = Number::parse(&text.replace("Infinity", "1"))?;
            return Some(Self::Sign(number.cmp(&0.into())));
        }
        let answer = match outcome {
            Outcome::Raised(exception) if habits.decides_by_status => {
                return (exception.message == STATUS_OF_NO).then_some(Self::Truth(false));
            }
            other => other.value()?,
        };
        match text_of(contract, answer).to_ascii_lowercase().as_str() {
            "true" | "1" => Some(Self::Truth(true)),
            "false" | "0" => Some(Self::Truth(false)),
            // A function that prints nothing has succeeded, and an empty template is false.
            "" if answer.tag == Tag::String => Some(Self::Truth(habits.decides_by_status)),
            _ => None,
        }
    }

    /// The platform's comes first. There is none if an input is invalid.
    pub fn right_ones(contract: &Settled, case: &Case) -> Vec<Self> {
        let (tier, second) = (contract.tier_of(case), case.other.as_deref().unwrap_or(&case.input));
        let platforms = [&case.input, second].map(|input| platform_value(contract, input));
        let written = [&case.input, second].map(|input| written_value(contract, input, tier));
        let mut orders = Vec::new();
        for values in [platforms, written] {
            let [Some(first), Some(second)] = values else { continue };
            orders.push(first.cmp(&second));
            // Nobody cares which way a fraction of a byte goes.
            let one_byte = contract.in_answer_unit(1.into(), Default::default());
            let is_memory = contract.measured().has_memory() && first > 1024.into();
            if is_memory && first.plus(&second.negated()).abs() < one_byte {
                orders.push(Ordering::Equal);
            }
        }
        let decision = |order: Ordering| match contract.does {
            Does::Equal => Self::Truth(order.is_eq()),
            Does::Less => Self::Truth(order.is_lt()),
            _ => Self::Sign(order),
        };
        orders.into_iter().map(decision).collect()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Truth(true) => "true",
            Self::Truth(false) => "false",
            Self::Sign(Ordering::Less) => "a negative number",
            Self::Sign(Ordering::Equal) => "0",
            Self::Sign(Ordering::Greater) => "a positive number",
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::contract::testing::{draft, outcome};
    use crate::contract::{AnswerRule::*, Does, Severity, Term, judge};
    use crate::corpus::{Case, Value};
    use crate::dialect::Resource;

    #[test]
    fn pairs_are_judged_by_their_amounts() {
        let rows = [
            (Does::Equal, "1Gi", "1024Mi", "true", None),
            (Does::Equal, "1Gi", "1024Mi", "false", Some(WrongValue)),
            (Does::Equal, "1G", "1Gi", "true", Some(WrongValue)),
            (Does::Equal, "0.1Gi", "107374183", "true", None),
            (Does::Equal, "0.1Gi", "107374184", "true", Some(WrongValue)),
            (Does::Equal, "1Gi", "abc", "true", None),
            (Does::Equal, "1Gi", "abc", "raises NameError", Some(Crash)),
            (Does::Equal, "1Gi", "1Mi", "raises ValueError", Some(RefusesValid)),
            (Does::Equal, "1Gi", "1Mi", "\"maybe\"", Some(WrongType)),
            (Does::Less, "1G", "1Gi", "true", None),
            (Does::Less, "1Gi", "1Gi", "true", Some(WrongValue)),
            (Does::Compare, "9Gi", "10Gi", "-7.5", None),
            (Does::Compare, "9Gi", "10Gi", "1", Some(WrongValue)),
            (Does::Compare, "9Gi", "10Gi", "NaN", Some(NonFinite)),
            (Does::Compare, "9Gi", "10Gi", "true", Some(WrongType)),
            (Does::Add, "1Ki", "1k", "2024", None),
            (Does::Add, "1Ki", "1k", "2048", Some(WrongValue)),
            // Each may be rounded to a byte before they are added.
            (Does::Add, "0.7Ki", "0.7Ki", "1432", None),
            (Does::Add, "1Ki", "abc", "1024", Some(AcceptsInvalid)),
        ];
        for (does, first, second, reply, expected) in rows {
            let contract = draft(&[Term::Does(does), Term::Reads(Resource::Memory)]).settle();
            let case = Case::pair(Value::string(first), Value::string(second));
            let rule = judge(&contract, &case, &outcome(reply)).map(|fault| fault.rule);
            assert_eq!(rule, expected, "{does} of {case} gives {reply}");
        }
    }

    #[test]
    fn a_validator_says_no_by_a_refusal_or_false() {
        let rows = [
            ("1.5Gi", "null", None),
            ("1.5Gi", "false", Some((RefusesValid, Severity::Error))),
            ("1.5Gi", "raises ValueError", Some((RefusesValid, Severity::Error))),
            ("1GB", "false", None),
            ("1GB", "true", Some((AcceptsInvalid, Severity::Warning))),
            ("NaN", "true", Some((AcceptsInvalid, Severity::Error))),
            ("1e400", "false", None),
        ];
        let contract = draft(&[Term::Does(Does::Validate), Term::Reads(Resource::Memory)]).settle();
        for (input, reply, expected) in rows {
            let fault = judge(&contract, &Case::text(input), &outcome(reply));
            assert_eq!(fault.map(|it| (it.rule, it.severity)), expected, "{input} gives {reply}");
        }
    }
}
