//! Rules between the sizes of a task and of its containers.

use super::fields::{self, branches, task_size};
use crate::dialect::Resource;
use crate::lint::Rule;
use crate::lint::amount::{Amount, total};
use crate::lint::field::{Field, Platform};
use crate::lint::platforms::{FACTS, Holds, Spec};
use crate::lint::value::Held;
use crate::quantity::Quantity;

pub(super) struct Task<'a> {
    definition: Field<'a>,
    containers: Option<Field<'a>>,
    /// Where it asks for Fargate, if it does.
    fargate: Option<Field<'a>>,
    is_windows: bool,
    /// Whether what is not here is really missing, and not merged in later.
    is_whole: bool,
}

pub(super) struct Container<'a> {
    field: Field<'a>,
    cpu: Option<Amount<'a>>,
    memory: Option<Amount<'a>>,
    reservation: Option<Amount<'a>>,
}

impl<'a> Task<'a> {
    pub fn of_definition(
        definition: &Field<'a>,
        containers: Option<Field<'a>>,
        is_whole: bool,
    ) -> Self {
        Self::new(
            definition,
            containers,
            ["requiresCompatibilities[]", "runtimePlatform"],
            is_whole,
        )
    }

    pub fn of_module(options: &Field<'a>) -> Self {
        Self::new(options, options.get("containers"), ["launch_type", "runtime_platform"], true)
    }

    fn new(
        definition: &Field<'a>,
        containers: Option<Field<'a>>,
        [launch, runtime]: [&str; 2],
        is_whole: bool,
    ) -> Self {
        let fargate = definition
            .select(launch)
            .into_iter()
            .find(|field| field.node.text() == Some("FARGATE"));
        let system = definition.select(&format!("{runtime}.operatingSystemFamily"));
        let is_windows = system
            .iter()
            .any(|field| field.node.text().is_some_and(|name| name.starts_with("WINDOWS_SERVER")));
        Self { definition: definition.clone(), containers, fargate, is_windows, is_whole }
    }

    pub fn check(&self) {
        let is_on_fargate = self.fargate.is_some();
        fields::check_all(&self.definition, &FACTS.ecs.task_fields, is_on_fargate);
        let is_option = self.definition.platform == Platform::Ansible;
        let [cpu, memory] = sizes(&self.definition, is_option);
        let containers: Vec<_> = self
            .containers
            .iter()
            .flat_map(Field::items)
            .map(|item| check_container(&item, is_on_fargate))
            .collect();

        if let Some(launch) = &self.fargate {
            self.check_fargate(launch, cpu.as_ref(), memory.as_ref());
        } else if let Some(cpu) = &cpu {
            let [least, most] = FACTS.ecs.task_cpu_range;
            if !(Quantity::from(least)..=most.into()).contains(&cpu.value) {
                let message = format!(
                    "a task has from {least} to {most} CPU units, not {}",
                    cpu.value.to_plain_string()
                );
                cpu.field.error(
                    Rule::OutOfRange,
                    message,
                    "write CPU units, of which 1024 make a vCPU, or add ` vCPU`",
                );
            }
        }
        self.check_sum(
            cpu.as_ref(),
            containers.iter().filter_map(|container| container.cpu.as_ref()),
            "cpu",
        );
        self.check_sum(
            memory.as_ref(),
            containers.iter().filter_map(|container| container.reservation.as_ref()),
            "memoryReservation",
        );
        for container in &containers {
            if let (Some(own), Some(memory)) = (&container.memory, &memory) {
                own.must_not_exceed(memory, "the task's memory", Rule::Conflict);
            }
            let has_size = |field: &Field| {
                ["memory", "memoryReservation"].iter().any(|key| field.get(key).is_some())
            };
            if self.is_whole
                && !is_on_fargate
                && container.field.value() == Held::Map
                && !has_size(&self.definition)
                && !has_size(&container.field)
            {
                let name = container.field.get("name").unwrap_or(container.field.clone());
                name.error(
                    Rule::MissingValue,
                    "neither this container nor its task has a memory size",
                    "give the task `memory`, or the container `memory` or `memoryReservation`",
                );
            }
        }
    }

    fn check_sum<'b>(
        &self,
        most: Option<&Amount>,
        parts: impl Iterator<Item = &'b Amount<'a>> + Clone,
        key: &str,
    ) where
        'a: 'b,
    {
        let (Some(most), Some(containers), Some((sum, has_default))) =
            (most, &self.containers, total(parts))
        else {
            return;
        };
        if sum > most.value {
            let message = format!(
                "the containers' `{key}` adds up to {}, and the task has {}",
                sum.to_plain_string(),
                most.value.to_plain_string()
            );
            containers
                .at_key()
                .error(
                    Rule::Conflict,
                    message,
                    format!("lower them, or raise the task's `{}`", most.field.name()),
                )
                .assuming_default(has_default || most.field.is_default());
        }
    }

    fn check_fargate(&self, launch: &Field, cpu: Option<&Amount>, memory: Option<&Amount>) {
        for key in ["cpu", "memory"]
            .into_iter()
            .filter(|key| self.is_whole && self.definition.get(key).is_none())
        {
            launch.error(
                Rule::MissingValue,
                format!("a Fargate task needs its own `{key}`"),
                "the smallest size is cpu \"256\" with memory \"512\"",
            );
        }
        let Some(cpu) = cpu else { return };
        let sizes: Vec<_> =
            FACTS.ecs.fargate.iter().filter(|size| size.windows || !self.is_windows).collect();
        let units = cpu.value.to_plain_string();
        let Some(size) = sizes.iter().find(|size| cpu.value == size.cpu.into()) else {
            let system = if self.is_windows { " for Windows" } else { "" };
            let help = advice(sizes.iter().map(|size| size.cpu), cpu, "vCPU");
            cpu.field.error(
                Rule::FargateSize,
                format!("Fargate has no size with {units} CPU units{system}"),
                help,
            );
            return;
        };
        let fits = |memories: &[i64], memory: &Amount| {
            memories.iter().any(|mebibytes| memory.value == (*mebibytes).into())
        };
        let Some(memory) = memory.filter(|memory| !fits(&size.memories(), memory)) else { return };
        let other_cpus: Vec<_> = sizes
            .iter()
            .filter(|size| fits(&size.memories(), memory))
            .map(|size| size.cpu)
            .collect();
        let mut help = advice(size.memories().into_iter(), memory, "GB");
        if !other_cpus.is_empty() {
            help += &format!(
                ", or change `{}` to {}",
                cpu.field.name(),
                nearest(other_cpus.into_iter(), cpu.value)
            );
        }
        let message = format!(
            "Fargate has no size with {} MiB for {units} CPU units",
            memory.value.to_plain_string()
        );
        memory
            .field
            .error(Rule::FargateSize, message, help)
            .assuming_default(cpu.field.is_default());
    }
}

pub(super) fn check_container<'a>(field: &Field<'a>, is_on_fargate: bool) -> Container<'a> {
    fields::check_all(field, &FACTS.ecs.container_fields, is_on_fargate);
    check_sizes(field, true)
}

/// What `RunTask` may change.
pub(super) fn check_overrides(overrides: &Field) {
    sizes(overrides, false);
    fields::check_all(overrides, &FACTS.ecs.task_fields, false);
    overrides
        .select("containerOverrides[]")
        .iter()
        .for_each(|container| drop(check_sizes(container, false)));
}

fn sizes<'a>(task: &Field<'a>, is_option: bool) -> [Option<Amount<'a>>; 2] {
    [Resource::Cpu, Resource::Memory].map(|resource| {
        let field = task.get(resource.name())?;
        for branch in branches(&field) {
            task_size(&branch, resource, is_option);
        }
        task_size(&field, resource, is_option)
    })
}

fn check_sizes<'a>(field: &Field<'a>, coerced: bool) -> Container<'a> {
    let read =
        |key, holds| fields::integer(&field.get(key)?, &Spec { holds, coerced, ..Spec::default() });
    let (memory, reservation) =
        (read("memory", Holds::Mebibytes), read("memoryReservation", Holds::Mebibytes));
    if let (Some(reservation), Some(memory)) = (&reservation, &memory) {
        reservation.must_not_exceed(memory, "the container's memory", Rule::RequestAboveLimit);
    }
    let least = FACTS.ecs.least_advised_memory;
    for amount in memory
        .iter()
        .chain(&reservation)
        .filter(|amount| (Quantity::ZERO..least.into()).contains(&amount.value))
    {
        let why = format!("The size is in MiB, and Docker needs {least} or more.");
        amount.field.warning(
            Rule::MissingUnit,
            format!("{} is only {} MiB", amount.field.shown(), amount.value),
            why,
            "for GB, multiply it by 1024",
        );
    }
    Container { field: field.clone(), cpu: read("cpu", Holds::CpuUnits), memory, reservation }
}

/// A size that is valid in the larger unit has probably lost that unit.
fn advice(mut sizes: impl Iterator<Item = i64> + Clone, amount: &Amount, unit: &str) -> String {
    let neighbours = nearest(sizes.clone(), amount.value);
    match sizes.find(|size| amount.value.checked_mul(1024) == Some((*size).into())) {
        Some(size) => format!("did you mean \"{} {unit}\", which is \"{size}\"?", amount.value),
        None => format!("write {neighbours}"),
    }
}

/// The valid sizes on either side of a value.
fn nearest(sizes: impl Iterator<Item = i64> + Clone, value: Quantity) -> String {
    let below = sizes.clone().filter(|size| Quantity::from(*size) < value).max();
    let above = sizes.filter(|size| Quantity::from(*size) > value).min();
    below
        .into_iter()
        .chain(above)
        .map(|size| format!("\"{size}\""))
        .collect::<Vec<_>>()
        .join(" or ")
}
