//! The unit and rounding that explain most answers, for one resource.

use std::cmp::Reverse;

use super::evidence::{self, Observation};
use crate::contract::{Draft, Number, Returns, Round, Settled};
use crate::dialect::{Base, Dialect, Resource};

/// A second unit that scores this share of the best is worth a mention.
const CLOSE: f64 = 0.9;

pub(super) struct Fit {
    pub contract: Settled,
    /// Whether the handler does arithmetic that only this resource calls for.
    pub converts: bool,
    /// Another unit that explains nearly as much.
    pub rival: Option<Returns>,
}

impl Fit {
    pub fn best(draft: &Draft, resource: Resource, seen: &[Observation]) -> Option<Self> {
        let roundings = other_roundings(draft, seen);
        let mut ranked = Vec::new();
        for unit in possible_units(draft.writes, resource) {
            let default = Draft { returns: Some(unit), ..draft.clone() }.settle();
            let candidates = [default.round].into_iter().chain(roundings.iter().copied());
            let candidates = candidates.map(|round| Settled { resource, round, ..default.clone() });
            // Of equals the first is kept, so the default needs no more than a tie.
            let right = |contract: &Settled| Reverse(evidence::right_answers(contract, seen).len());
            let best = candidates.min_by_key(right)?;
            ranked.push((evidence::score(&best, seen), best));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut ranked = ranked.into_iter();
        let (score, contract) = ranked.next().filter(|(score, _)| *score > 0.0)?;
        // A formatter's units differ only in coarseness, so they always score alike.
        let is_rival = |(other, _): &(f64, _)| *other >= score * CLOSE && draft.writes.is_none();
        let rival = ranked.next().filter(is_rival).map(|(_, rival)| rival.unit);
        Some(Self { converts: evidence::converts(&contract, seen), contract, rival })
    }
}

/// What to try beside the default. A handler that answers with fractions does not round to whole
/// numbers, unless they are fractions of a written unit or of a step.
fn other_roundings(draft: &Draft, seen: &[Observation]) -> &'static [Round] {
    let is_whole = |answer: &Number| answer.neighbours(&1.into()).below == *answer;
    let may_round = draft.writes.is_some()
        || draft.step.is_some()
        || evidence::everyday_answers(&draft.settle(), seen).iter().all(is_whole);
    if draft.round.is_none() && may_round {
        &[Round::Floor, Round::Ceil, Round::Trunc, Round::Nearest]
    } else {
        &[]
    }
}

pub(super) fn possible_units(writes: Option<Dialect>, resource: Resource) -> Vec<Returns> {
    // A written quantity has its own unit, so `returns` says only how coarsely it is rounded.
    // A formatter that drops more than a millicore or a MiB has a fault, not a contract.
    match (resource, writes.map(|dialect| dialect.facts().base)) {
        (Resource::Any, _) => vec![Returns::Base],
        (Resource::Memory, Some(Base::CpuUnitsAndMebibytes)) => vec![Returns::Mebibytes],
        (Resource::Memory, Some(Base::CoresAndBytes)) => {
            vec![Returns::Bytes, Returns::Kibibytes, Returns::Mebibytes]
        }
        (_, Some(Base::CpuUnitsAndMebibytes)) => vec![Returns::CpuUnits],
        (_, Some(Base::CoresAndBytes)) => vec![Returns::Millicores],
        (_, None) => {
            let suits = |unit: &Returns| {
                *unit != Returns::Base && unit.resource().has_memory() == resource.has_memory()
            };
            Returns::ALL.iter().copied().filter(suits).collect()
        }
    }
}
