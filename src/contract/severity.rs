//! Whether a fault is an error or a warning, which depends on who feeds the handler.

use super::expected::{allowed, right_value};
use super::sums::Sums;
use super::{AnswerRule, Does, FedBy, Outcome, Settled, Severity};
use crate::corpus::{Case, Feature, Features, Tag, Value};
use crate::dialect::{Resource, Tier};
use crate::quantity::Numeral;

/// A name that is not defined. Nobody means that, whatever the input.
const SLIPS: [&str; 2] = ["NameError", "ReferenceError"];
/// A memory answer that misses by a smaller share than this harms nobody.
const NEGLIGIBLE_SHARE: f64 = 1e-6;
const MEBIBYTE: f64 = 1_048_576.0;

pub(super) fn of(
    contract: &Settled,
    case: &Case,
    tier: Tier,
    outcome: &Outcome,
    rule: AnswerRule,
) -> Severity {
    use AnswerRule::*;
    let is_everyday = tier == Tier::Everyday || (tier == Tier::Legal && contract.is_literal(case));
    let fed_by = match contract.fed_by {
        FedBy::Anyone | FedBy::Platform => contract.fed_by,
        _ if contract.is_sent_by_program(case) => FedBy::Platform,
        _ => FedBy::People,
    };
    let is_error = match (fed_by, rule) {
        (_, Hang | OutOfMemory) => true,
        (FedBy::Anyone | FedBy::Platform, Crash | NonFinite) => true,
        (FedBy::Anyone, WrongValue) => is_everyday || is_far_off(contract, case, outcome),
        (FedBy::Anyone, AcceptsInvalid) if contract.does == Does::Validate => {
            Features::of(&case.input, contract.domain()).has(Feature::NonFinite)
        }
        (FedBy::People, Crash) => is_everyday || is_slip(outcome),
        (FedBy::People, WrongValue) => is_everyday && !is_near_miss(contract, case, outcome),
        (FedBy::People, RefusesValid) => {
            let has_rare_input = case.values().any(|input| is_rare(contract, input));
            is_everyday && !(has_rare_input && is_clean_refusal(outcome))
        }
        _ => is_everyday,
    };
    if is_error { Severity::Error } else { Severity::Warning }
}

/// Whether a legal input gets a number that is wrong by more than a factor of two, and by more
/// than any rounding explains.
pub(crate) fn is_far_off(contract: &Settled, case: &Case, outcome: &Outcome) -> bool {
    let is_legal = contract.tier_of(case) == Tier::Legal;
    let sums = Sums::of(contract, case, outcome).filter(|_| is_legal);
    let (Some(sums), Some(value)) = (sums, right_value(contract, case)) else { return false };
    let is_far_from = |right: f64| {
        (sums.got - right).abs() > sums.slack && !(0.5..=2.0).contains(&(sums.got / right))
    };
    allowed(contract, value).iter().all(|right| is_far_from(right.to_f64()))
}

pub(super) fn is_slip(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Raised(exception) if SLIPS.iter().any(|class| exception.is(class)))
}

pub(super) fn is_near_miss(contract: &Settled, case: &Case, outcome: &Outcome) -> bool {
    let Some(sums) = Sums::of(contract, case, outcome) else { return false };
    let is_memory = match contract.measured() {
        // No everyday amount of CPU is larger.
        Resource::Any => sums.right > 1000.0 && !case.input.text.ends_with(['n', 'u']),
        resource => resource.has_memory(),
    };
    let error = (sums.got - sums.right).abs();
    // A float cuts a byte off `1.001k` as it does off `1.001G`, and some raise nothing to a byte.
    let one_byte = contract.in_answer_unit(1.into(), Default::default()).to_f64();
    let has_fraction =
        sums.number.fract() != 0.0 || case.is_mixed() || case.input.text.ends_with('m');
    let is_one_byte = error <= one_byte
        && (sums.right == 0.0 || (has_fraction && sums.right >= 100.0 * one_byte));
    let allotted = |amount: f64| (amount / one_byte / MEBIBYTE).ceil();
    let is_allotted_alike = contract.writes.is_some_and(|it| it.facts().allots_whole_mebibytes)
        && allotted(sums.got) == allotted(sums.right);
    is_memory && (error < sums.right * NEGLIGIBLE_SHARE || is_one_byte || is_allotted_alike)
}

fn is_rare(contract: &Settled, input: &Value) -> bool {
    let numeral = Numeral::scan(&input.text);
    numeral.exponent.is_some() || contract.dialect.is_rare_suffix(numeral.suffix)
}

/// A default number, NaN or an echo goes on into the caller's arithmetic, so it is not clean.
pub(super) fn is_clean_refusal(outcome: &Outcome) -> bool {
    outcome.value().is_none_or(|answer| {
        matches!(answer.tag, Tag::Null | Tag::Boolean) || answer.text.trim().is_empty()
    })
}

#[cfg(test)]
mod tests {
    use crate::contract::testing::{failure, returning};
    use crate::contract::{FedBy, Returns, Round, Severity, Term};
    use crate::dialect::Dialect;

    #[test]
    fn people_are_spared_what_they_never_meet() {
        let (error, warning) = (Severity::Error, Severity::Warning);
        let rows = [
            (Returns::Bytes, "1.5Gi", "raises ValueError", error),
            (Returns::Bytes, "1Ti", "raises ValueError", error),
            (Returns::Bytes, "NaN", "NaN", warning),
            (Returns::Bytes, "1e999999999", "Infinity", warning),
            (Returns::Bytes, "abc", "raises NameError", error),
            (Returns::Bytes, "1e999999999", "raises MemoryError", error),
            (Returns::Bytes, "1.001G", "1000999999", warning),
            (Returns::Bytes, "1.001G", "1000998000", error),
            (Returns::Millicores, "1.005", "1004", error),
            (Returns::Bytes, "129e6", "raises ValueError", warning),
            (Returns::Bytes, "1k", "raises ValueError", warning),
            (Returns::Bytes, "129e6", "129", error),
            (Returns::Bytes, "1k", "1", error),
        ];
        for (unit, input, reply, for_people) in rows {
            let severity = |fed_by| {
                failure(&returning(unit, &[Term::FedBy(fed_by)]), input, reply).fault.severity
            };
            assert_eq!(severity(FedBy::People), for_people, "{input} gives {reply}");
            assert_eq!(severity(FedBy::Anyone), error, "{input} gives {reply}");
        }
    }

    #[test]
    fn a_legal_input_is_an_error_past_a_factor_of_two() {
        let (error, warning) = (Severity::Error, Severity::Warning);
        let rows = [
            ("1Pi", "1", error),
            ("1P", "2000000000000001", error),
            ("1P", "2000000000000000", warning),
            ("1P", "500000000000000", warning),
            ("1P", "499999999999999", error),
            ("1P", "0", error),
            ("-1Gi", "1073741824", error),
            // A byte, which only its rounding has lost.
            ("0.5", "0", warning),
            // Beyond int64.
            ("10E", "1", warning),
        ];
        for (input, reply, expected) in rows {
            let severity = |fed_by| {
                let terms = [Term::FedBy(fed_by), Term::Round(Round::Ceil)];
                failure(&returning(Returns::Bytes, &terms), input, reply).fault.severity
            };
            assert_eq!(severity(FedBy::Anyone), expected, "{input} gives {reply}");
            assert_eq!(severity(FedBy::People), warning, "{input} gives {reply}");
        }
    }

    #[test]
    fn a_size_that_slurm_allots_alike_is_a_near_miss() {
        let severity = |dialect: Dialect, input| {
            let terms = [Term::FedBy(FedBy::People), Term::Writes(dialect.grammar())];
            failure(&returning(Returns::Bytes, &terms), input, "\"1K\"").fault.severity
        };
        assert_eq!(severity(Dialect::Slurm, "2500"), Severity::Warning);
        assert_eq!(severity(Dialect::Slurm, "2Mi"), Severity::Error);
        assert_eq!(severity(Dialect::Jvm, "2500"), Severity::Error);
    }
}
