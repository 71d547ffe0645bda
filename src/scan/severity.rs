//! The one place where `scan` decides that a fault is not worth an error.

use super::doubt::Doubt;
use super::evidence::Evidence;
use super::holding::must_be_exact;
use super::manner::Manner;
use crate::contract::{AnswerRule, Does, Failure, Number, Outcome, Right, Settled, Severity};
use crate::corpus::{Case, Feature, Features, Tag};
use crate::dialect::{Grammar, Tier};
use crate::finding::Lowered;
use crate::flow::Reader;
use crate::quantity::Numeral;
use crate::vocabulary::ACCIDENTS;

/// In bytes. A formatter of uploads or of a container's memory has no need of `TB`.
const TERABYTE: f64 = 1e12;
/// In bytes. Nobody types or pastes a longer quantity.
const LONGEST_TYPED: usize = 10_000;

/// All that bears on the faults of one handler.
#[derive(Clone, Copy)]
pub(super) struct Grounds<'a> {
    pub contract: &'a Settled,
    pub evidence: &'a Evidence,
    pub manner: &'a Manner,
    pub doubt: Option<&'a Doubt>,
    pub standing: Standing,
    /// What came of each case.
    pub calls: &'a [(Case, Outcome)],
    pub neighbours: &'a dyn Neighbours,
}

/// What the other handlers of a scan say about a case of one.
pub(super) trait Neighbours {
    /// Whether its callers keep the case from doing harm.
    fn shield(&self, _: &Case) -> bool {
        false
    }

    /// Whether a helper that it calls refuses the case.
    fn refuse(&self, _: &Case) -> bool {
        false
    }
}

/// For a handler that is looked at by itself.
pub(super) struct Alone;

impl Neighbours for Alone {}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// Nobody has stated its contract.
    Inferred,
    Stated,
    /// The faults are those that are new since the base.
    Regressed,
}

/// With the reason, if an error or a fault on an everyday input is made a warning.
pub(super) fn settle(grounds: Grounds, failure: &Failure) -> (Severity, Option<Lowered>) {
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
    let is_millibytes =
        Features::of(&case.input, grounds.contract.domain()).has(Feature::Millibytes);
    // Whether such a call ends within its budget also depends on the machine.
    if failure.fault.rule == AnswerRule::Hang && case.input.text.len() > LONGEST_TYPED {
        Some(Lowered::LongerThanTyped)
    } else if grounds.contract.given.is_some() && failure.tier > Tier::Legal && !failure.is_slip() {
        Some(Lowered::NoSuchSize)
    } else if is_millibytes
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
    let is_for_platform = evidence.goes_to(Reader::Platform);
    let may_round = !must_be_exact(evidence, contract);
    let is_spelt_freely = !is_for_platform && !manner.names_platform;
    let is_for_people =
        failure.is_misspelt() || (contract.writes.is_some() && manner.has_peoples_suffix);
    // Someone who is told of a refusal can write the amount otherwise, unless it was promised.
    let can_be_respelt = !contract.is_sent_by_program(case) && contract.only.is_none();
    Some(match failure.fault.rule {
        WrongValue if failure.is_near_miss(contract) => Lowered::NearMiss,
        WrongValue if may_round && failure.is_float_rounding() => Lowered::FloatRounding,
        WrongValue if may_round && manner.rounds && failure.is_rounded(contract) => {
            Lowered::RoundsOnPurpose
        }
        WrongValue if is_spelt_freely && is_for_people && failure.shows_amount(contract) => {
            Lowered::ClearSpelling
        }
        _ if has_own_units(grounds) && is_consistent(contract, failure) => Lowered::OwnUnits,
        RefusesValid if failure.fault.severity == Severity::Warning => return None,
        // The API server writes an exponent only for someone who has written one.
        RefusesValid
            if has_exponent
                && contract.is_sent_by_program(case)
                && !contract.literals.contains(&case.input.text) =>
        {
            Lowered::RareSpelling
        }
        RefusesValid | WrongValue if has_exponent && grounds.neighbours.refuse(case) => {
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
            .is_some_and(|it| settle(plain, &it).0 == Severity::Error)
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

fn has_own_units(Grounds { contract, evidence, manner, .. }: Grounds) -> bool {
    let dialect = contract.writes.filter(|_| contract.given.is_some()).unwrap_or(contract.dialect);
    let is_kubernetes = dialect == Grammar::default() && !manner.has_peoples_suffix;
    // What comes back from a form must be read as it was written there.
    let is_from_form = evidence.origins().any(|it| it.row().is_some_and(|row| row.is_form));
    let has_platform =
        evidence.has_cluster || evidence.goes_to(Reader::Platform) || manner.names_platform;
    !has_platform && !is_kubernetes && !is_from_form && !evidence.has_platforms_quantity()
}

/// `MB` may be either power, and nobody need read what only Kubernetes writes.
fn is_consistent(contract: &Settled, failure: &Failure) -> bool {
    let input = &failure.case.input;
    let numeral = Numeral::scan(&input.text);
    let is_kubernetes_own = numeral.exponent.is_some()
        || Features::of(input, contract.domain()).has(Feature::Millibytes);
    let is_other_base = match contract.writes {
        Some(_) => failure.shows_amount(contract),
        None => failure.mixes_bases() && !numeral.suffix.contains(['i', 'I']),
    };
    is_other_base || (is_kubernetes_own && failure.tier == Tier::Everyday && !failure.is_slip())
}

/// A default or a refusal may well be meant for whatever rounds to zero. A handler may also leave
/// its place empty for zero, or say that it is never given that.
fn comes_to_nothing(contract: &Settled, failure: &Failure) -> bool {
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

fn is_past_largest_unit(contract: &Settled, failure: &Failure) -> bool {
    let bytes = contract.domain().read(&failure.case.input).value.map(Number::from);
    let has_no_unit = failure.is_misspelt() || failure.fault.rule == AnswerRule::Crash;
    contract.given.is_some() && has_no_unit && bytes.is_some_and(|it| it.to_f64() >= TERABYTE)
}

/// Its author has chosen not to read a suffix, and says so. A handler may well be meant for fewer
/// spellings than its dialect has. It then need not read a fraction before that suffix, or a number
/// whose digits it refuses as a text.
fn refuses_by_choice(grounds: Grounds, failure: &Failure) -> bool {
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
    is_refusal && fractions.all(|it| is_refused_too(Case::text(format!("2{}", it.suffix))))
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

fn reads_milli_as_mega(contract: &Settled, failure: &Failure) -> bool {
    !contract.resource.has_cpu() && failure.case.input.text.ends_with('m')
}
