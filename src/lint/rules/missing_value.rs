//! A null quantity, a GPU request with no limit, and a task with no size.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Held, Problem};
use crate::lint::found::{Block, BlockOf, Found, Task};
use crate::lint::places::{is_extended, is_huge_page};
use crate::lint::read::{Flaw, Place};

pub(super) static RULE: Rule = Rule {
    name: "missing-value",
    text: RuleText {
        summary: "An amount is missing",
        why: "The platform needs a value here.",
        help: "Give the field a value.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let nulls = found.flaws().filter_map(|(place, flaw)| of_null(place, flaw));
    let blocks = found.blocks.iter().flat_map(of_block);
    nulls.chain(blocks).chain(found.tasks.iter().flat_map(of_task)).collect()
}

fn of_null(Place { field, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    matches!(flaw, Flaw::Null).then(|| {
        field.warning(
            format!("`{}` has no value", field.name()),
            "Client-side apply drops the key. Create and server-side apply store 0.",
            "give it one, or remove the key",
        )
    })
}

fn of_block(block: &Block) -> Vec<Problem> {
    let mut problems = Vec::new();
    if block.of != (BlockOf::Container { is_patch: false }) {
        return problems;
    }
    for (name, request) in block.requests.known() {
        if (is_extended(name) || is_huge_page(name)) && !block.limits.has(name) {
            problems.push(request.field.error(
                format!("`{name}` has a request and no limit"),
                "this resource cannot be overcommitted: set only its limit, or both to the same value",
            ));
        }
    }
    let names = || block.limits.0.keys().chain(block.requests.0.keys());
    if names().any(|name| is_huge_page(name)) && !names().any(|it| matches!(*it, "cpu" | "memory"))
    {
        let message = "huge pages need `cpu` or `memory` beside them";
        problems.push(block.field.at_key().error(message, "add a memory limit"));
    }
    problems
}

fn of_task(task: &Task) -> Vec<Problem> {
    if !task.is_whole {
        return Vec::new();
    }
    if let Some(launch) = &task.fargate {
        let sizes = [("cpu", &task.cpu), ("memory", &task.memory)];
        let missing = sizes.into_iter().filter(|(_, size)| size.is_absent());
        let help = "the smallest size is cpu \"256\" with memory \"512\"";
        let problem =
            |(key, _)| launch.error(format!("a Fargate task needs its own `{key}`"), help);
        return missing.map(problem).collect();
    }
    let sizeless = task.containers.iter().filter(|container| {
        let sizes = [&task.memory, &container.memory, &container.reservation];
        container.field.value() == Held::Map && sizes.iter().all(|size| size.is_absent())
    });
    let names = sizeless.map(|it| it.field.get("name").unwrap_or(it.field.clone()));
    let message = "neither this container nor its task has a memory size";
    let help = "give the task `memory`, or the container `memory` or `memoryReservation`";
    names.map(|name| name.error(message, help)).collect()
}
