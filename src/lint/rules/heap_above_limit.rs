//! A heap that leaves its container no room for anything else.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::{Found, Heap};

pub(super) static RULE: Rule = Rule {
    name: "heap-above-limit",
    text: RuleText {
        summary: "A heap does not fit its container",
        why: "The container is killed for lack of memory before the runtime collects in earnest.",
        help: "Keep the heap well below the container's memory limit.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.heaps.iter().filter(|heap| heap.size.value >= heap.limit.value).map(problem).collect()
}

fn problem(Heap { name, size, limit }: &Heap) -> Problem {
    let relation = if size.value == limit.value { "equals" } else { "is above" };
    let (shown, limit_shown) = (size.field.shown(), limit.field.shown());
    let problem = size.field.warning(
        format!("`{name}` of {shown} {relation} the container's memory limit of {limit_shown}"),
        "A process needs more than its heap, so it is killed before the heap is full.",
        "lower it to about three quarters of the limit, or raise the limit",
    );
    problem.involving(&limit.field)
}
