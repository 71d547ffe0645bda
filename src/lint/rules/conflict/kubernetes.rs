//! Conflicts in a container and in a pod.

use crate::lint::field::Problem;
use crate::lint::found::{Block, BlockOf, Pod};
use crate::lint::places::{is_extended, is_huge_page};
use crate::quantity::Quantity;

pub(super) fn in_block(block: &Block) -> Vec<Problem> {
    if !matches!(block.of, BlockOf::Container { .. }) {
        return Vec::new();
    }
    let overcommitted = block.pairs().filter(|(name, request, limit)| {
        (is_extended(name) || is_huge_page(name)) && request.value < limit.value
    });
    let help =
        "this resource cannot be overcommitted: set only its limit, or both to the same value";
    overcommitted.map(|(_, request, limit)| request.unequal(limit, "the limit", help)).collect()
}

pub(super) fn in_pod(pod: &Pod) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (name, limit) in pod.own.limits.known() {
        let own_limits = pod.containers.iter().filter_map(|block| block.limits.get(name));
        problems.extend(own_limits.filter_map(|own| own.above(limit, "the pod's limit")));
    }
    // In a Pod, the containers' total stands in for a missing request, and must fit the limit.
    let stand_ins =
        pod.own.limits.known().filter(|(name, _)| pod.copies_limits && !pod.own.requests.has(name));
    for (name, ceiling) in pod.own.requests.known().chain(stand_ins) {
        let total = total_request(pod, name);
        if total > ceiling.value && ceiling.value >= Quantity::ZERO {
            let shown = ceiling.field.shown();
            problems.push(ceiling.field.error(
                format!("the containers request {total}, which is above the pod's {shown}"),
                format!("raise this to {total}, or lower the containers' requests"),
            ));
        }
    }
    problems
}

/// The most that the containers certainly request at any one time.
fn total_request(pod: &Pod, name: &str) -> Quantity {
    let request = |block: &Block| {
        let copies = pod.copies_limits && !block.requests.has(name);
        let amount = if copies { block.limits.get(name) } else { block.requests.get(name) };
        amount.filter(|it| !it.field.is_default()).map_or(Quantity::ZERO, |amount| amount.value)
    };
    // An init container runs beside the sidecars before it, and those run beside everything.
    let (mut sidecars, mut peak) = (Quantity::ZERO, Quantity::ZERO);
    for init in &pod.init_containers {
        let during = sidecars.checked_add(request(&init.block)).unwrap_or(sidecars);
        peak = peak.max(during);
        if init.is_sidecar {
            sidecars = during;
        }
    }
    let running = Quantity::checked_sum(pod.containers.iter().map(request).chain([sidecars]));
    peak.max(running.unwrap_or(peak))
}
