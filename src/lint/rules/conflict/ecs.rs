//! Conflicts between an ECS task and its containers.

use crate::lint::field::{Amount, Held, Problem};
use crate::lint::found::{Size, Task};
use crate::lint::places::FACTS;
use crate::quantity::Quantity;

pub(super) fn in_task(task: &Task) -> Vec<Problem> {
    let containers = || task.containers.iter();
    let cpus: Vec<_> = containers().filter_map(|it| it.cpu.known()).collect();
    let reservations: Vec<_> = containers().filter_map(|it| it.reservation.known()).collect();
    let mut problems = Vec::new();
    problems.extend(sum_above(task, &task.cpu, &cpus, "cpu"));
    problems.extend(sum_above(task, &task.memory, &reservations, "memoryReservation"));
    if let Some(memory) = task.memory.known() {
        let limits = containers().filter_map(|container| container.memory.known());
        problems.extend(limits.filter_map(|own| own.above(memory, "the task's memory")));
    }
    if let Some(launch) = &task.fargate {
        let fields = containers().flat_map(|it| FACTS.ecs.not_on_fargate.select(&it.field).fields);
        for field in fields.filter(|field| !matches!(field.value(), Held::Unknown | Held::Null)) {
            let message = format!("Fargate does not support `{}`", field.name());
            let problem = field.at_key().error(message, "remove it, or run the task on EC2");
            problems.push(problem.involving(launch).involving(&field));
        }
    }
    problems
}

fn sum_above(task: &Task, most: &Size, parts: &[&Amount], key: &str) -> Option<Problem> {
    let most = most.known()?;
    let sum =
        Quantity::checked_sum(parts.iter().map(|part| part.value)).filter(|it| *it > most.value)?;
    let (sum, allowed) = (sum.to_plain_string(), most.value.to_plain_string());
    let problem = task.container_list.as_ref()?.at_key().error(
        format!("the containers' `{key}` adds up to {sum}, and the task has {allowed}"),
        format!("lower them, or raise the task's `{}`", most.field.name()),
    );
    Some(parts.iter().chain([&most]).fold(problem, |problem, it| problem.involving(&it.field)))
}
