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
    let (per_written, unit) = if task.counts_vcpus { (1024.0, "vCPU") } else { (1.0, "CPU units") };
    let written = format!("{} {unit}", cpu.value.nanos() as f64 / 1e9 / per_written);
    let Some(size) = sizes.iter().find(|size| cpu.value == size.cpu.into()) else {
        let system = if task.is_windows { " for Windows" } else { "" };
        let cpus: Vec<_> = sizes.iter().map(|size| size.cpu).collect();
        let guess = lost_unit(&cpus, cpu, "vCPU").filter(|_| !task.counts_vcpus);
        let help = guess.unwrap_or(format!("write {}", nearest(&cpus, cpu.value, per_written)));
        return Some(cpu.field.error(format!("Fargate has no size with {written}{system}"), help));
    };
    let (memory, memories) =
        (task.memory.known().filter(|memory| !fits(size, memory))?, size.memories());
    let guess = lost_unit(&memories, memory, "GB").filter(|_| !task.counts_vcpus);
    let mut help = guess.unwrap_or(format!("write {}", nearest(&memories, memory.value, 1.0)));
    let other_cpus: Vec<_> = sizes.iter().filter(|it| fits(it, memory)).map(|it| it.cpu).collect();
    if !other_cpus.is_empty() {
        let name = if task.counts_vcpus { "VCPU" } else { cpu.field.name() };
        help +=
            &format!(", or change `{name}` to {}", nearest(&other_cpus, cpu.value, per_written));
    }
    let message =
        format!("Fargate has no size with {} MiB for {written}", memory.value.to_plain_string());
    Some(memory.field.error(message, help).involving(&cpu.field))
}

fn fits(size: &FargateSize, memory: &Amount) -> bool {
    size.memories().into_iter().any(|mebibytes| memory.value == mebibytes.into())
}

/// A size that is valid in the larger unit has probably lost that unit.
fn lost_unit(sizes: &[i64], amount: &Amount, unit: &str) -> Option<String> {
    let size = sizes.iter().find(|size| amount.value.checked_mul(1024) == Some((**size).into()))?;
    Some(format!("did you mean \"{} {unit}\", which is \"{size}\"?", amount.value))
}

/// The valid sizes on either side of a value, in a unit that is `per_written` of theirs.
fn nearest(sizes: &[i64], value: Quantity, per_written: f64) -> String {
    let below = sizes.iter().filter(|size| Quantity::from(**size) < value).max();
    let above = sizes.iter().filter(|size| Quantity::from(**size) > value).min();
    let quoted =
        below.into_iter().chain(above).map(|size| format!("\"{}\"", *size as f64 / per_written));
    quoted.collect::<Vec<_>>().join(" or ")
}
