//! The inputs from whose answers a contract is inferred.

use std::collections::BTreeMap;

use super::answers::{Answers, contrasts};
use crate::contract::spelling::Spelling;
use crate::contract::{Draft, Settled};
use crate::corpus::{Case, Domain, Feature, Features, Value, built_in};
use crate::dialect::{Resource, Tier, own};

/// Texts that no lenient parser finds a number in.
pub(super) const JUNK: [&str; 3] = ["abc", "unlimited", "x.y"];
/// Of each spelling, so many of the first cases are asked, and so many spread over the rest.
const PER_SPELLING: usize = 3;
/// A count has few spellings, and its size is what matters.
const PER_SPELLING_OF_COUNT: usize = 16;

/// Puts cases to the handler, and adds what it says to the answers.
pub(crate) trait Ask<E>: FnMut(Vec<Case>, &mut Answers) -> Result<(), E> {}

impl<E, F: FnMut(Vec<Case>, &mut Answers) -> Result<(), E>> Ask<E> for F {}

/// What shows which suffixes a handler knows, and how it refuses.
pub(super) fn of_suffixes(contract: &Settled) -> Vec<Case> {
    let suffixes = own::SUFFIXES.iter().chain(&["n", "u", " vCPU"]);
    let mut texts: Vec<String> = suffixes.flat_map(|suffix| contrasts(suffix)).flatten().collect();
    texts.extend(JUNK.into_iter().chain(["64"]).map(String::from));
    let inputs = texts.into_iter().filter_map(|text| contract.domain().admit(Value::string(text)));
    inputs.map(Case::from).collect()
}

/// A few cases of each spelling, for each resource that the handler may read.
pub(super) fn of_draft(draft: &Draft) -> Vec<Case> {
    let contract = draft.settle();
    let most = if draft.given.is_some() { PER_SPELLING_OF_COUNT } else { PER_SPELLING };
    let mut probes = Vec::new();
    for resource in possible_resources(draft) {
        // A CPU handler may know nanocores, which only asking will show.
        let resource = if resource == Resource::Cpu { Resource::CpuUsage } else { resource };
        for ((_, spelling), cases) in by_spelling(&contract, resource) {
            // CPU has so few spellings that each can have more.
            let most = if resource.has_cpu() { 2 * most } else { most };
            let stride = cases.len().div_ceil(most);
            let is_chosen = |(index, _): &(usize, Case)| *index < most || index % stride == 0;
            probes.extend(cases.into_iter().enumerate().filter(is_chosen).map(|(_, case)| case));
            let contrasting = contrasts(&spelling.suffix).into_iter().flatten().map(Value::string);
            probes.extend(contrasting.filter_map(|it| contract.domain().admit(it)).map(Case::from));
        }
    }
    probes
}

pub(super) fn possible_resources(draft: &Draft) -> Vec<Resource> {
    match draft.settle().resource {
        Resource::Any if draft.reads.is_none() => vec![Resource::Cpu, Resource::Memory],
        resource => vec![resource],
    }
}

fn by_spelling(contract: &Settled, resource: Resource) -> BTreeMap<(Tier, Spelling), Vec<Case>> {
    let domain = Domain { resource, ..contract.domain() };
    let mut spellings = BTreeMap::<_, Vec<Case>>::new();
    for case in built_in::cases(domain) {
        let (tier, features) = (domain.read(&case.input).tier, Features::of(&case.input, domain));
        if contract.passes_validator(&case) && is_telling(tier, features, resource) {
            spellings.entry((tier, Spelling::of(&case.input))).or_default().push(case);
        }
    }
    spellings
}

fn is_telling(tier: Tier, features: Features, resource: Resource) -> bool {
    match tier {
        // Zero is the same in every unit.
        Tier::Everyday => !features.has(Feature::Zero),
        // Only a negative tells floor from trunc, and only `1500.5m` how millicores are rounded.
        Tier::Legal => {
            features.has(Feature::Negative)
                || (resource.has_cpu() && features.blamed() == Feature::Fraction)
        }
        Tier::Invalid | Tier::Extreme => false,
    }
}
