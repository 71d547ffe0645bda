//! A pair of CPU and memory that Fargate does not offer.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Amount, Problem};
use crate::lint::found::{Found, Task};
use crate::lint::places::{FACTS, FargateSize};
use crate::quantity::Quantity;

pub(super) static RULE: Rule = Rule {
    name: "fargate-size",
    text: RuleText {
        summary: "Fargate has no such task size",
        why: "It offers only certain pairs of CPU and memory.",
        help: "Use the nearest size, which the finding names.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found
        .tasks
        .iter()
        .filter_map(|task| Some(of_task(task)?.involving(task.fargate.as_ref()?)))
        .collect()
}

fn of_task(task: &Task) -> Option<Problem> {
    let cpu = task.cpu.known().filter(|_| task.fargate.is_some())?;
    let sizes: Vec<_> =
        FACTS.ecs.fargate.iter().filter(|it| it.windows || !task.is_windows).collect();
    let units = cpu.value.to_plain_string();
    let Some(size) = sizes.iter().find(|size| cpu.value == size.cpu.into()) else {
        let system = if task.is_windows { " for Windows" } else { "" };
        let cpus: Vec<_> = sizes.iter().map(|size| size.cpu).collect();
        let message = format!("Fargate has no size with {units} CPU units{system}");
        return Some(cpu.field.error(message, advice(&cpus, cpu, "vCPU")));
    };
    let memory = task.memory.known().filter(|memory| !fits(size, memory))?;
    let mut help = advice(&size.memories(), memory, "GB");
    let other_cpus: Vec<_> = sizes.iter().filter(|it| fits(it, memory)).map(|it| it.cpu).collect();
    if !other_cpus.is_empty() {
        help +=
            &format!(", or change `{}` to {}", cpu.field.name(), nearest(&other_cpus, cpu.value));
    }
    let mebibytes = memory.value.to_plain_string();
    let message = format!("Fargate has no size with {mebibytes} MiB for {units} CPU units");
    Some(memory.field.error(message, help).involving(&cpu.field))
}

fn fits(size: &FargateSize, memory: &Amount) -> bool {
    size.memories().into_iter().any(|mebibytes| memory.value == mebibytes.into())
}

/// A size that is valid in the larger unit has probably lost that unit.
fn advice(sizes: &[i64], amount: &Amount, unit: &str) -> String {
    match sizes.iter().find(|size| amount.value.checked_mul(1024) == Some((**size).into())) {
        Some(size) => format!("did you mean \"{} {unit}\", which is \"{size}\"?", amount.value),
        None => format!("write {}", nearest(sizes, amount.value)),
    }
}

/// The valid sizes on either side of a value.
fn nearest(sizes: &[i64], value: Quantity) -> String {
    let below = sizes.iter().filter(|size| Quantity::from(**size) < value).max();
    let above = sizes.iter().filter(|size| Quantity::from(**size) > value).min();
    let quoted: Vec<_> = below.into_iter().chain(above).map(|size| format!("\"{size}\"")).collect();
    quoted.join(" or ")
}
