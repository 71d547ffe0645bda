//! Amounts that cannot all hold. Each platform's are in a file of their own.

mod compose;
mod ecs;
mod kubernetes;
mod nomad;
mod policy;

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Field, Problem};
use crate::lint::found::{Found, Pair};

pub(super) static RULE: Rule = Rule {
    name: "conflict",
    text: RuleText {
        summary: "Two amounts contradict each other",
        why: "They cannot both hold.",
        help: "Change one of the amounts that the message names.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let mut problems = Vec::new();
    problems.extend(found.blocks.iter().flat_map(kubernetes::in_block));
    problems.extend(found.pods.iter().flat_map(kubernetes::in_pod));
    problems.extend(policy::in_limit_ranges(&found.limit_ranges));
    problems.extend(found.quotas.iter().flat_map(policy::in_quota));
    problems.extend(found.autoscalers.iter().flat_map(policy::in_autoscaler));
    problems.extend(found.tasks.iter().flat_map(ecs::in_task));
    problems.extend(found.services.iter().flat_map(compose::in_service));
    problems.extend(found.rivals.iter().map(between_rivals));
    problems.extend(found.nomad_tasks.iter().flat_map(nomad::in_task));
    problems.extend(found.initial_heaps.iter().filter_map(in_heap));
    problems
}

fn between_rivals([one, other]: &[Field; 2]) -> Problem {
    let message = format!("`{}` cannot go with `{}`", one.name(), other.name());
    one.at_key().error(message, "remove one of them").involving(one).involving(other)
}

fn in_heap(Pair { request, limit, limit_name, tolerance }: &Pair) -> Option<Problem> {
    let why = "the JVM does not start when its first heap is above its largest.";
    Some(request.above(limit, limit_name)?.because(why).tolerated(*tolerance))
}
