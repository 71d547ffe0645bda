//! Decides between the resources, each with its best unit.

use super::evidence::{Observation, reads_usage};
use super::fit::Fit;
use super::inference::{Doubt, Inference};
use super::probes::possible_resources;
use super::refusal::refusal_value;
use crate::contract::{Draft, Returns, Settled};
use crate::dialect::{Base, Resource};

/// `name` breaks ties: a handler called `parse_cpu` probably does. `None` if no unit fits.
pub(crate) fn infer(draft: &Draft, name: &str, seen: &[Observation]) -> Option<Inference> {
    let refusal = refusal_value(draft, seen);
    let mut draft = draft.clone();
    draft.refusals.extend(refusal.clone());

    let named = resource_named(name);
    let resources = possible_resources(&draft).into_iter();
    let mut fits: Vec<Fit> = resources.filter_map(|it| Fit::best(&draft, it, seen)).collect();
    fits.sort_by_key(|fit| rank(fit, named));
    let best = fits.first()?;

    let (contract, second_reading) = match draft.reads {
        Some(_) => (best.contract.clone(), None),
        None => widen(&draft, best, fits.get(1), named, seen),
    };
    let others = second_reading.into_iter().chain(best.rival);
    Some(Inference {
        reads: draft.reads.is_none().then_some(contract.resource),
        returns: Some(contract.unit),
        round: draft.round.is_none().then_some(contract.round),
        refusal,
        doubts: others.map(|other| Doubt { chosen: contract.unit, other }).collect(),
    })
}

/// Lower is better. Arithmetic is the best evidence of a resource, and the name the next.
fn rank(fit: &Fit, named: Option<Resource>) -> (bool, bool, bool) {
    let resource = fit.contract.resource;
    // Bytes and cores are the same numbers, but only memory handlers know the large suffixes.
    // In ECS, a number that is passed on as it is mostly means MiB.
    let is_in_mebibytes = fit.contract.dialect.facts().base == Base::CpuUnitsAndMebibytes;
    let prefers_memory = fit.converts || is_in_mebibytes;
    (!fit.converts, named != Some(resource), resource.has_memory() != prefers_memory)
}

/// The best fit, held to more inputs if the handler shows that it is meant for them. Otherwise
/// the other resource's unit comes with it, if nothing rules that out.
fn widen(
    draft: &Draft,
    best: &Fit,
    second: Option<&Fit>,
    named: Option<Resource>,
    seen: &[Observation],
) -> (Settled, Option<Returns>) {
    let converts_both = second.is_some_and(|second| second.converts) && named.is_none();
    let general =
        Draft { returns: Some(Returns::Base), reads: Some(Resource::Any), ..draft.clone() }
            .settle();
    if converts_both && reads_usage(&general, seen) && general.contradiction().is_none() {
        return (general, None);
    }
    let contract = best.contract.clone();
    if contract.resource == Resource::Cpu && reads_usage(&contract, seen) {
        return (Settled { resource: Resource::CpuUsage, ..contract }, None);
    }
    let is_open = !best.converts || converts_both;
    (contract, second.filter(|_| is_open).map(|second| second.contract.unit))
}

/// The last word wins, since a function's name comes after its file's.
fn resource_named(name: &str) -> Option<Resource> {
    let name = name.to_lowercase();
    let last = |words: &[&str]| words.iter().filter_map(|word| name.rfind(word)).max();
    let (cpu, memory) = (last(&["cpu", "cores"]), last(&["mem", "byte", "heap", "storage"]));
    (cpu != memory).then_some(if cpu > memory { Resource::Cpu } else { Resource::Memory })
}
