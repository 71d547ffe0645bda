//! Nomad jobs.

use crate::document::Node;
use crate::lint::field::Field;
use crate::lint::found::{Found, Judge, Pair};
use crate::lint::places::FACTS;
use crate::quantity::Quantity;

/// Tells whether a file has any.
pub(super) fn find(root: &Field, judge: Judge) -> bool {
    let jobs = labelled(root, "job");
    for job in &jobs {
        let job = job.naming("job", Some(job.name()));
        // A task with no group stands for one of its own.
        for group in labelled(&job, "group").iter().chain([&job]) {
            let mut found = Found::default();
            found.add_places(group, &FACTS.nomad.group_fields, |it| it.is_null());
            let sidecars = group
                .get_each("service")
                .into_iter()
                .filter_map(|it| it.at(&["connect", "sidecar_task"]));
            let tasks = labelled(group, "task").into_iter().chain(sidecars);
            tasks
                .filter_map(|task| task.get("resources"))
                .for_each(|it| add_resources(&mut found, &it));
            judge(found);
        }
    }
    !jobs.is_empty()
}

/// The bodies of blocks such as `task "web" { ... }`.
fn labelled<'a>(parent: &Field<'a>, kind: &str) -> Vec<Field<'a>> {
    parent.get_each(kind).iter().flat_map(|it| it.children_where(|it: Node| it.is_map())).collect()
}

fn add_resources<'a>(found: &mut Found<'a>, resources: &Field<'a>) {
    let since = found.places.len();
    found.add_places(resources, &FACTS.nomad.resource_fields, |it| it.is_null());
    // Zero means that a size is not set, and -1 that there is no limit.
    let amount = |key| {
        found
            .size_at(resources.get(key), since)
            .known()
            .filter(|it| it.value > Quantity::ZERO)
            .cloned()
    };
    let [cpu, cores, memory, most] = ["cpu", "cores", "memory", "memory_max"].map(amount);
    found.rivals.extend(cores.zip(cpu).map(|(cores, cpu)| [cores.field, cpu.field]));
    let pair =
        |(request, limit)| Pair { request, limit, limit_name: "the memory_max", tolerance: None };
    found.pairs.extend(memory.zip(most).map(pair));
}
