//! A null quantity, a GPU request with no limit, and a task with no size.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Field, Held, Problem};
use crate::lint::found::{Block, BlockOf, Found, LimitRange, Task};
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
    let claims = found.blocks.iter().filter_map(of_claim);
    let ranges = found.limit_ranges.iter().filter_map(of_limit_range);
    let tasks = found.tasks.iter().flat_map(of_task);
    nulls.chain(blocks).chain(claims).chain(ranges).chain(tasks).collect()
}

fn of_claim(block: &Block) -> Option<Problem> {
    let is_whole = block.of == BlockOf::Claim { is_patch: false };
    let is_known = |field: &Field| {
        field.value() == Held::Map && field.values().all(|it| it.at_key().value() != Held::Unknown)
    };
    let lacks_storage = is_whole
        && is_known(&block.field)
        && block.field.get("requests").is_none_or(|it| is_known(&it) && !it.node.has("storage"));
    let help = "give it a size under `requests.storage`";
    lacks_storage.then(|| block.field.at_key().error("the claim requests no `storage`", help))
}

fn of_limit_range(range: &LimitRange) -> Option<Problem> {
    let may_have_storage = |key| {
        range.field.get(key).is_some_and(|it| it.value() == Held::Unknown || it.node.has("storage"))
    };
    let is_empty = range.kind? == "PersistentVolumeClaim"
        && !may_have_storage("min")
        && !may_have_storage("max");
    let kind = range.field.get("type").filter(|_| is_empty)?;
    Some(kind.error("a limit for claims needs `storage`", "add `storage` under `min` or `max`"))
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
