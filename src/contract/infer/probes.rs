//! The inputs from whose answers a contract is inferred.

use std::collections::BTreeMap;

use crate::contract::{Draft, Settled};
use crate::corpus::{Case, Domain, Feature, Features, Value, built_in};
use crate::dialect::{Resource, Tier};

/// Texts that no lenient parser finds a number in.
pub(super) const JUNK: [&str; 3] = ["abc", "unlimited", "x.y"];
/// Of each shape, so many of the first cases are asked, and so many spread over the rest.
const PER_SHAPE: usize = 4;

/// A few cases of each shape, for each resource that the handler may read, and some junk.
pub(crate) fn probes(draft: &Draft) -> Vec<Case> {
    let contract = draft.settle();
    let mut probes = Vec::new();
    for resource in possible_resources(draft) {
        // A CPU handler may know nanocores, which only asking will show.
        let resource = if resource == Resource::Cpu { Resource::CpuUsage } else { resource };
        for cases in by_shape(&contract, resource).into_values() {
            let stride = cases.len().div_ceil(PER_SHAPE);
            for (index, case) in cases.into_iter().enumerate() {
                if index < PER_SHAPE || index % stride == 0 {
                    probes.push(case);
                }
            }
        }
    }
    let junk = JUNK.into_iter().filter_map(|junk| contract.domain().admit(Value::string(junk)));
    probes.extend(junk.map(Case::from));
    probes
}

pub(super) fn possible_resources(draft: &Draft) -> Vec<Resource> {
    match draft.settle().resource {
        Resource::Any if draft.reads.is_none() => vec![Resource::Cpu, Resource::Memory],
        resource => vec![resource],
    }
}

fn by_shape(contract: &Settled, resource: Resource) -> BTreeMap<(Tier, Features), Vec<Case>> {
    let domain = Domain { resource, ..contract.domain() };
    let mut shapes = BTreeMap::<_, Vec<Case>>::new();
    for case in built_in::cases(domain) {
        let (tier, features) = (domain.read(&case.input).tier, Features::of(&case.input, domain));
        if contract.lets_through(&case) && is_telling(tier, features, resource) {
            shapes.entry((tier, features)).or_default().push(case);
        }
    }
    shapes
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
