//! The sizes of a Nomad task that do not go together.

use crate::lint::field::{Amount, Problem};
use crate::lint::found::{NomadResources, Size};
use crate::lint::places::FACTS;
use crate::quantity::Quantity;

pub(super) fn in_task(task: &NomadResources) -> Vec<Problem> {
    let above_memory = set(&task.secrets)
        .zip(set(&task.memory))
        .and_then(|(secrets, memory)| secrets.above(memory, "the memory"));
    [without_processor(task), above_memory, beside_default_memory(task)]
        .into_iter()
        .flatten()
        .collect()
}

fn set<'s, 'a>(size: &'s Size<'a>) -> Option<&'s Amount<'a>> {
    size.known().filter(|it| it.value > Quantity::ZERO)
}

/// A task needs one of the two, and `cpu` has its default only if neither is written.
fn without_processor(NomadResources { cpu, cores, .. }: &NomadResources) -> Option<Problem> {
    let is_nothing =
        |size: &Size| size.is_absent() || size.known().is_some_and(|it| it.value == Quantity::ZERO);
    let zero = cpu.known().or(cores.known()).filter(|_| is_nothing(cpu) && is_nothing(cores))?;
    Some(zero.field.error("the task has no CPU and no cores", "write 1 or more, or remove the key"))
}

fn beside_default_memory(task: &NomadResources) -> Option<Problem> {
    let default = Some(FACTS.nomad.default_memory).filter(|_| task.memory.is_absent())?;
    let too_low =
        set(&task.most_memory).filter(|it| it.value < default.into()).map(|it| (it, "below"));
    let too_high =
        set(&task.secrets).filter(|it| it.value > default.into()).map(|it| (it, "above"));
    let (Amount { field, .. }, relation) = too_low.or(too_high)?;
    let message =
        format!("{} is {relation} the task's memory, which is {default} by default", field.shown());
    Some(field.error(message, "give the task a memory size that suits it"))
}
