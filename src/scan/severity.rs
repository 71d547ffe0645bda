//! The one place where `scan` decides that a fault is not worth an error.

use super::choices::{
    comes_to_nothing, has_own_units, is_consistent, is_finer_than_milli, is_millibytes,
    is_more_than_a_machine, is_past_largest_unit, reads_milli_as_mega, refuses_by_choice,
};
use super::grounds::{Grounds, Standing};
use super::holding::must_be_exact;
use crate::contract::{AnswerRule, Failure, Outcome, Settled, Severity};
use crate::corpus::{Case, Tag};
use crate::dialect::Tier;
use crate::finding::Lowered;
use crate::flow::Reader;
use crate::quantity::Numeral;

/// In bytes. Nobody types or pastes a longer quantity.
const LONGEST_TYPED: usize = 10_000;

/// With the reason, if an error or a fault on an everyday input is made a warning.
pub(super) fn settle(grounds: Grounds, failure: &Failure) -> (Severity, Option<Lowered>) {
    match on_its_merits(grounds, failure) {
        (Severity::Error, _) if grounds.accepted.contains(&failure.case) => {
            (Severity::Warning, Some(Lowered::Accepted))
        }
        settled => settled,
    }
}

fn on_its_merits(grounds: Grounds, failure: &Failure) -> (Severity, Option<Lowered>) {
    let is_everyday = failure.tier == Tier::Everyday;
    let is_error = failure.fault.severity == Severity::Error;
    let has_whole_doubt = grounds.doubt.is_some_and(|doubt| doubt.rivals.is_empty());
    let lowered = if grounds.manner.silences.iter().any(|it| it.covers(failure.fault.rule.name())) {
        Some(Lowered::Silenced)
    } else if grounds.standing == Standing::Regressed && is_everyday {
        return (failure.fault.severity, None);
    } else if !is_error && !is_everyday {
        return (Severity::Warning, None);
    } else if has_whole_doubt {
        Some(Lowered::InDoubt)
    } else {
        let is_inferred = grounds.standing == Standing::Inferred;
        let slight =
            is_inferred.then(|| absence(grounds, failure).or(slightness(grounds, failure)));
        slight.flatten().or(by_contract(grounds, failure)).or_else(|| by_rival(grounds, failure))
    };
    (if lowered.is_some() { Severity::Warning } else { Severity::Error }, lowered)
}

/// Why the input does not get to the handler.
fn absence(grounds: Grounds, failure: &Failure) -> Option<Lowered> {
    let Failure { case, .. } = failure;
    let is_against_type = grounds.manner.takes_whole_number && case.input.tag == Tag::Float;
    let is_no_size = is_against_type || (failure.tier > Tier::Legal && !failure.is_slip());
    // Whether such a call ends within its budget also depends on the machine.
    if failure.fault.rule == AnswerRule::Hang && case.input.text.len() > LONGEST_TYPED {
        Some(Lowered::LongerThanTyped)
    } else if grounds.contract.given.is_some() && is_no_size {
        Some(Lowered::NoSuchSize)
    } else if is_more_than_a_machine(grounds, case) {
        Some(Lowered::LargerThanMachine)
    } else if is_millibytes(grounds.contract, case)
        && grounds.evidence.is_fed_only_by_people()
        && !grounds.contract.is_sent_by_program(case)
        && !failure.is_slip()
    {
        Some(Lowered::NotWrittenByPeople)
    } else {
        grounds.neighbours.shield(case).then_some(Lowered::CallerHandlesIt)
    }
}

/// Why a maintainer would leave the fault as it is.
fn slightness(grounds: Grounds, failure: &Failure) -> Option<Lowered> {
    use AnswerRule::{Crash, RefusesValid, WrongValue};
    let Grounds { contract, evidence, manner, .. } = grounds;
    let case = &failure.case;
    let has_exponent = Numeral::scan(&case.input.text).exponent.is_some();
    let of_helper = grounds.neighbours.failure_of_helper(case);
    let gives_null = failure.is_clean_refusal() && failure.outcome.value().is_some();
    let is_for_platform = evidence.goes_to(Reader::Platform);
    let may_round = !must_be_exact(evidence, contract);
    let is_spelt_freely = !is_for_platform && !manner.names_platform;
    let is_for_people =
        failure.is_misspelt() || (contract.writes.is_some() && manner.has_peoples_suffix);
    // Someone who is told of a refusal can write the amount otherwise, unless it was promised.
    let can_be_respelt = !contract.is_sent_by_program(case) && contract.only.is_none();
    Some(match failure.fault.rule {
        _ if manner.is_pattern && !contract.is_sent_by_program(case) => Lowered::NotOffered,
        WrongValue if failure.is_near_miss(contract) => Lowered::NearMiss,
        WrongValue
            if may_round
                && of_helper.into_iter().chain([failure]).any(Failure::is_float_rounding) =>
        {
            Lowered::FloatRounding
        }
        WrongValue if may_round && manner.rounds && failure.is_rounded(contract) => {
            Lowered::RoundsOnPurpose
        }
        WrongValue if manner.counts_millicores && is_finer_than_milli(case) => {
            Lowered::RoundsOnPurpose
        }
        // What an inline expression is kept from, by the code that calls its function, is unknown.
        AnswerRule::Hang if manner.is_slice && has_exponent => Lowered::RareSpelling,
        WrongValue if is_spelt_freely && is_for_people && failure.shows_amount(contract) => {
            Lowered::ClearSpelling
        }
        _ if has_own_units(grounds) && is_consistent(grounds, failure) => Lowered::OwnUnits,
        WrongValue if can_be_respelt && failure.has_default_unit(contract) => Lowered::DefaultUnit,
        RefusesValid if failure.fault.severity == Severity::Warning => return None,
        RefusesValid if can_be_respelt && gives_null && is_millibytes(contract, case) => {
            Lowered::RareSpelling
        }
        // The API server writes an exponent only for someone who has written one.
        RefusesValid
            if has_exponent
                && contract.is_sent_by_program(case)
                && !contract.literals.contains(&case.input.text) =>
        {
            Lowered::RareSpelling
        }
        RefusesValid | WrongValue
            if has_exponent && of_helper.is_some_and(|it| it.fault.rule == RefusesValid) =>
        {
            Lowered::RareSpelling
        }
        _ if comes_to_nothing(contract, failure) => Lowered::ComesToNothing,
        WrongValue | Crash if !is_for_platform && is_past_largest_unit(contract, failure) => {
            Lowered::PastLargestUnit
        }
        _ if failure.fault.severity == Severity::Warning => return None,
        RefusesValid | Crash if can_be_respelt && refuses_by_choice(grounds, failure) => {
            Lowered::RefusesByChoice
        }
        WrongValue
            if can_be_respelt && manner.ignores_case && reads_milli_as_mega(contract, failure) =>
        {
            Lowered::MegaByChoice
        }
        _ => return None,
    })
}

/// The two everyday faults that `--fed-by people` spares.
fn by_contract(grounds: Grounds, failure: &Failure) -> Option<Lowered> {
    let is_near = failure.is_near_miss(grounds.contract);
    let reason = if is_near { Lowered::NearMiss } else { Lowered::RareSpelling };
    (failure.fault.severity == Severity::Warning).then_some(reason)
}

/// A doubt between readings excuses only what one of them gets right. A handler that has an error
/// under every reading keeps one.
fn by_rival(grounds: Grounds, failure: &Failure) -> Option<Lowered> {
    let rivals = &grounds.doubt?.rivals;
    let is_error = |contract: &Settled, case: &Case, outcome: &Outcome| {
        let plain = Grounds { contract, doubt: None, ..grounds };
        Failure::of(contract, case, outcome)
            .is_some_and(|it| on_its_merits(plain, &it).0 == Severity::Error)
    };
    if rivals.iter().all(|rival| is_error(rival, &failure.case, &failure.outcome)) {
        return None;
    }
    let is_sound =
        |rival| !grounds.calls.iter().any(|(case, outcome)| is_error(rival, case, outcome));
    let is_error_under_all = |(case, outcome): &(Case, Outcome)| {
        rivals.iter().chain([grounds.contract]).all(|contract| is_error(contract, case, outcome))
    };
    (rivals.iter().any(is_sound) || grounds.calls.iter().any(is_error_under_all))
        .then_some(Lowered::OtherReading)
}
