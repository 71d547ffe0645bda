//! The signs that a wrong answer is what its author chose.

use super::grounds::Grounds;
use crate::contract::{AnswerRule, Does, Failure, FedBy, Number, Outcome, Right, Settled};
use crate::corpus::{Case, Feature, Features, Tag};
use crate::dialect::{Grammar, Tier};
use crate::flow::{OriginKind, Reader};
use crate::quantity::{Numeral, Quantity};
use crate::vocabulary::{ACCIDENTS, WHOLE_NUMBERS};
use crate::words::Words;

/// In bytes. A formatter of uploads or of a container's memory has no need of `TB`.
const TERABYTE: f64 = 1e12;
const NANOS_IN_MILLI: i128 = 1_000_000;

pub(super) fn has_own_units(Grounds { contract, evidence, manner, .. }: Grounds) -> bool {
    let dialect = contract.writes.filter(|_| contract.given.is_some()).unwrap_or(contract.dialect);
    let is_kubernetes = dialect == Grammar::default() && !manner.has_peoples_suffix;
    // What comes back from a form must be read as it was written there.
    let is_from_form = evidence.origins().any(|it| it.row().is_some_and(|row| row.is_form));
    let has_platform = evidence.goes_to(Reader::Platform)
        || evidence.has_platforms_quantity()
        || manner.names_platform;
    // Beside a cluster too, `K`, `M` and `G` alone may be what some other program prints.
    let reads_other_program = contract.given.is_none()
        && !contract.resource.has_cpu()
        && manner.has_only_letters
        && evidence.origins().all(|it| it.row().is_none());
    let is_far_from_cluster = !evidence.has_cluster && !is_kubernetes;
    !has_platform && !is_from_form && (is_far_from_cluster || reads_other_program)
}

/// `MB` may be either power, and nobody need read what only Kubernetes writes.
pub(super) fn is_consistent(Grounds { contract, manner, .. }: Grounds, failure: &Failure) -> bool {
    let numeral = Numeral::scan(&failure.case.input.text);
    let is_kubernetes_own = numeral.exponent.is_some()
        || is_millibytes(contract, &failure.case)
        || (numeral.suffix == "k" && manner.has_only_letters);
    let is_other_base = match contract.writes {
        Some(_) => failure.shows_amount(contract),
        None => failure.mixes_bases() && !numeral.suffix.contains(['i', 'I']),
    };
    is_other_base || (is_kubernetes_own && failure.tier == Tier::Everyday && !failure.is_slip())
}

pub(super) fn is_millibytes(contract: &Settled, case: &Case) -> bool {
    Features::of(&case.input, contract.domain()).has(Feature::Millibytes)
}

pub(super) fn is_finer_than_milli(case: &Case) -> bool {
    case.input.text.parse::<Quantity>().is_ok_and(|it| it.nanos() % NANOS_IN_MILLI != 0)
}

/// A thousand cores are written `1k`. A quota may have so many, and no container or node does.
pub(super) fn is_more_than_a_machine(
    Grounds { contract, evidence, .. }: Grounds,
    case: &Case,
) -> bool {
    let mut origins = evidence.origins().filter(|it| !matches!(it.kind, OriginKind::Literal(_)));
    !contract.resource.has_memory()
        && contract.fed_by == FedBy::Platform
        && case.input.text.ends_with('k')
        && origins.all(|origin| origin.row().is_some_and(|row| row.is_of_one_machine))
}

/// A default or a refusal may well be meant for whatever rounds to zero. A handler may also leave
/// its place empty for zero, or say that it is never given that.
pub(super) fn comes_to_nothing(contract: &Settled, failure: &Failure) -> bool {
    let Failure { case, outcome, fault, .. } = failure;
    let is_zero = Numeral::scan(&case.input.text).is_zero();
    let rounds_to_zero =
        matches!(Right::of(contract, case), Some(Right::Between(_, most)) if most == 0.0);
    let is_refusal = fault.rule == AnswerRule::RefusesValid && (is_zero || rounds_to_zero);
    match outcome {
        Outcome::Raised(_) if contract.is_sent_by_program(case) && !is_zero => false,
        // In Go and Rust, a panic is how a precondition is stated.
        Outcome::Raised(exception) => {
            is_refusal || (is_zero && exception.is_panic() && is_meant(contract, outcome))
        }
        Outcome::Answer(reply) => {
            is_refusal
                || (is_zero && (reply.value.tag == Tag::Null || reply.value.text.trim().is_empty()))
        }
        _ => false,
    }
}

pub(super) fn is_past_largest_unit(contract: &Settled, failure: &Failure) -> bool {
    let bytes = contract.domain().read(&failure.case.input).value.map(Number::from);
    let has_no_unit = failure.is_misspelt() || failure.fault.rule == AnswerRule::Crash;
    contract.given.is_some() && has_no_unit && bytes.is_some_and(|it| it.to_f64() >= TERABYTE)
}

/// Its author has chosen not to read a suffix, and says so. A handler may well be meant for fewer
/// spellings than its dialect has. It then need not read a fraction before that suffix, or a number
/// whose digits it refuses as a text. Nor need it read any fraction if it asks for a whole number.
pub(super) fn refuses_by_choice(grounds: Grounds, failure: &Failure) -> bool {
    let Failure { case, outcome, fault, .. } = failure;
    let is_refusal = fault.rule == AnswerRule::RefusesValid && is_meant(grounds.contract, outcome);
    let is_refused_too = |plainer: Case| {
        let own = grounds.calls.iter().find(|(other, _)| *other == plainer);
        let failed = own.and_then(|(case, outcome)| Failure::of(grounds.contract, case, outcome));
        failed.is_some_and(|it| refuses_by_choice(grounds, &it))
    };
    if case.input.is_number() && grounds.contract.given.is_none() {
        return is_refusal || (!failure.is_slip() && is_refused_too(Case::text(&case.input.text)));
    }
    let mut fractions = case.values().map(|input| Numeral::scan(&input.text)).filter(|it| it.point);
    let asks_for_whole = matches!(outcome, Outcome::Raised(it) if WHOLE_NUMBERS.has_word_of(&Words::of(&it.message)));
    is_refusal
        && (asks_for_whole
            || fractions.all(|it| is_refused_too(Case::text(format!("2{}", it.suffix)))))
}

/// Whether it says no in words of its own.
fn is_meant(contract: &Settled, outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Raised(exception) => {
            !ACCIDENTS.iter().any(|words| exception.message.contains(words) || exception.is(words))
        }
        Outcome::Answer(_) => contract.does == Does::Validate,
        _ => false,
    }
}

pub(super) fn reads_milli_as_mega(contract: &Settled, failure: &Failure) -> bool {
    !contract.resource.has_cpu() && failure.case.input.text.ends_with('m')
}
