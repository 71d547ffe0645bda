//! AWS Batch job definitions.

use crate::dialect::Resource;
use crate::lint::field::{Amount, Field, Selector};
use crate::lint::found::{Found, Pair, Size, Task};
use crate::lint::places::FACTS;
use crate::lint::read::read;

pub(super) fn add_job<'a>(found: &mut Found<'a>, job: &Field<'a>) {
    let fargate = job.list("platformCapabilities").find(|it| it.node.text() == Some("FARGATE"));
    let facts = &FACTS.batch;
    // EC2 is the default. A job that is submitted runs where its definition says.
    let capabilities = job.get("platformCapabilities");
    let is_on_ec2 =
        capabilities.is_none_or(|it| it.items().any(|it| it.node.text() == Some("EC2")));
    // Only here is one container the whole task.
    if let Some(container) = job.get("containerProperties") {
        let [cpu, memory] = add_container(found, &container.encoded(), is_on_ec2);
        found.tasks.extend(fargate.map(|fargate| Task::of_job(in_cpu_units(cpu), memory, fargate)));
    }
    for key in &facts.parts {
        let Some(part) = job.get(key) else { continue };
        // Terraform has blocks for EKS, and texts of JSON for the others.
        let part = if key.starts_with("eks") { part } else { part.encoded() };
        let select = |paths: &[Selector]| {
            Vec::from_iter(paths.iter().flat_map(|path| path.select(&part).fields))
        };
        for container in select(&facts.containers) {
            add_container(found, &container, is_on_ec2 && key.ends_with("Properties"));
        }
        found.add_places(&part, &facts.part_fields, |it| it.is_null());
        select(&facts.eks_resources).iter().for_each(|it| add_eks_resources(found, it));
    }
    if let Some(overrides) = job.get("containerOverrides") {
        add_container(found, &overrides, false);
    }
}

fn add_eks_resources<'a>(found: &mut Found<'a>, resources: &Field<'a>) {
    // These keys are in lower case even in CloudFormation.
    for (name, spec) in [("cpu", &FACTS.batch.eks_cpu), ("memory", &FACTS.batch.eks_memory)] {
        let [request, limit] = ["requests", "limits"].map(|list| {
            let field =
                resources.get(list)?.values().find(|it| it.name() == name && !it.is_null())?;
            found.places.push(read(&field, spec));
            found.places.last()?.amount()
        });
        let pair =
            |(request, limit)| Pair { request, limit, limit_name: "the limit", tolerance: None };
        found.pairs.extend(request.zip(limit).map(pair));
    }
}

/// Gives its vCPUs and its memory.
fn add_container<'a>(
    found: &mut Found<'a>,
    container: &Field<'a>,
    is_on_ec2: bool,
) -> [Size<'a>; 2] {
    found.add_places(container, &FACTS.batch.container_fields, |it| it.is_null());
    let [mut cpu, mut memory] = [Size::Unknown, Size::Unknown];
    for requirement in container.list("resourceRequirements") {
        let spec = match requirement.get("type").and_then(|it| it.node.text()) {
            Some("VCPU") if is_on_ec2 => Some(&FACTS.batch.vcpus_on_ec2),
            kind => kind.and_then(|kind| FACTS.batch.requirements.get(kind)),
        };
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
