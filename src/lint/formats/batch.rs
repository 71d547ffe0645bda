//! AWS Batch job definitions.

use crate::dialect::Resource;
use crate::lint::field::{Amount, Field};
use crate::lint::found::{Found, Size, Task};
use crate::lint::places::FACTS;
use crate::lint::read::read;

pub(super) fn add_job<'a>(found: &mut Found<'a>, job: &Field<'a>) {
    let fargate = job.list("platformCapabilities").find(|it| it.node.text() == Some("FARGATE"));
    // Only here is one container the whole task.
    if let Some(container) = job.get("containerProperties") {
        let [cpu, memory] = add_container(found, &container.encoded());
        found.tasks.extend(fargate.map(|fargate| Task::of_job(in_cpu_units(cpu), memory, fargate)));
    }
    let parts = ["nodeProperties", "ecsProperties"].into_iter().filter_map(|key| job.get(key));
    for part in parts.map(|part| part.encoded()) {
        for container in
            FACTS.batch.other_containers.iter().flat_map(|path| path.select(&part).fields)
        {
            add_container(found, &container);
        }
    }
    if let Some(overrides) = job.get("containerOverrides") {
        add_container(found, &overrides);
    }
}

/// Gives its vCPUs and its memory.
fn add_container<'a>(found: &mut Found<'a>, container: &Field<'a>) -> [Size<'a>; 2] {
    found.add_places(container, &FACTS.batch.container_fields, |it| it.is_null());
    let [mut cpu, mut memory] = [Size::Unknown, Size::Unknown];
    for requirement in container.list("resourceRequirements") {
        let spec =
            requirement.get("type").and_then(|it| FACTS.batch.requirements.get(it.node.text()?));
        let Some((value, spec)) = requirement.get("value").zip(spec) else { continue };
        let place = read(&value, spec);
        match (place.resource, place.amount()) {
            (Resource::Cpu, Some(amount)) => cpu = Size::Known(amount),
            (Resource::Memory, Some(amount)) => memory = Size::Known(amount),
            _ => {}
        }
        found.places.push(place);
    }
    [cpu, memory]
}

fn in_cpu_units(vcpus: Size) -> Size {
    let units = vcpus
        .known()
        .and_then(|it| Some(Amount { value: it.value.checked_mul(1024)?, ..it.clone() }));
    units.map_or(Size::Unknown, Size::Known)
}
