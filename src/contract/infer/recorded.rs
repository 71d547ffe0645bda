//! Recovers the reading that a snapshot was judged by, where the snapshot does not state it.

use super::answers::Answers;
use super::inference::Inference;
use super::parsers::possible_units;
use super::refusal::refusal_value;
use crate::contract::{Draft, Fault, Round, Settled, Severity, Term, is_far_off, judge};
use crate::corpus::{Case, built_in};
use crate::dialect::{Resource, Tier};

/// Such snapshots come from the first release, whose inference chose among these, widest first.
const RESOURCES: [Resource; 4] =
    [Resource::Any, Resource::Memory, Resource::CpuUsage, Resource::Cpu];
const ROUNDINGS: [Round; 4] = [Round::Floor, Round::Ceil, Round::Trunc, Round::Nearest];

/// The first reading that has no everyday input beyond `rows`, and gives each of their answers
/// the severity that `recorded` has for it.
pub(crate) fn recover(
    stated: &Draft,
    rows: &Answers,
    recorded: impl Fn(&Case) -> Option<Severity>,
) -> Option<Inference> {
    let draft = stated.with_all(refusal_value(stated, rows).map(Term::RefusesWith));
    let agrees = |candidate: &Draft| {
        let contract = candidate.settle();
        // A snapshot has too little of an exception to judge it again.
        let mut answered = rows.0.iter().filter(|(_, outcome)| outcome.value().is_some());
        contract.contradiction().is_none()
            && answered.all(|(case, it)| {
                // That release made no error of a wrong number on a legal input.
                let was_warning = is_far_off(&contract, case, it);
                let as_then = |it: Fault| if was_warning { Severity::Warning } else { it.severity };
                judge(&contract, case, it).map(as_then) == recorded(case)
            })
    };
    for resource in stated.reads.map_or(RESOURCES.to_vec(), |resource| vec![resource]) {
        let of_resource = draft.with_all([Term::Reads(resource)]);
        if !has_everyday_rows(&of_resource.settle(), rows) {
            continue;
        }
        for unit in possible_units(stated.writes, resource) {
            let in_unit = of_resource.with_all([Term::Returns(unit)]);
            let others = ROUNDINGS.into_iter().filter(|_| stated.round.is_none());
            let rounds = [in_unit.settle().round].into_iter().chain(others);
            if let Some(found) = rounds.map(|it| in_unit.with_all([Term::Round(it)])).find(agrees) {
                return Some(Inference::between(stated, &found));
            }
        }
    }
    None
}

fn has_everyday_rows(contract: &Settled, rows: &Answers) -> bool {
    let cases = built_in::cases_of_edition(contract.domain(), 1);
    let is_owed =
        |case: &&Case| contract.tier(&case.input) == Tier::Everyday && contract.lets_through(case);
    cases.iter().filter(is_owed).all(|case| rows.0.contains_key(case))
}
