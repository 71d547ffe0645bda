//! Nomad jobs: in HCL, in the JSON that stands for HCL, and as the API takes them.

use super::heap::find_in_container;
use crate::document::Node;
use crate::lint::field::{Amount, Field, Platform};
use crate::lint::found::{Found, Judge, Keys, KnownMap, NomadResources, Pair, Size};
use crate::lint::places::{FACTS, NomadForm};
use crate::quantity::Quantity;

/// Tells whether a file has any.
pub(super) fn find(root: &Field, judge: Judge) -> bool {
    let jobs = labelled(root, "job");
    for job in &jobs {
        let job = job.naming("job", job.at_key().text().as_deref());
        // A task with no group stands for one of its own.
        for group in labelled(&job, "group").iter().chain([&job]) {
            let services = blocks(group, "service");
            let sidecars = services.iter().filter_map(|it| it.at(&["connect", "sidecar_task"]));
            let tasks = Vec::from_iter(labelled(group, "task").into_iter().chain(sidecars));
            find_in_group(group, &tasks, &FACTS.nomad.hcl, judge);
        }
    }
    !jobs.is_empty()
}

/// Tells whether a document of JSON is a job.
pub(super) fn find_in_json(root: &Field, judge: Judge) -> bool {
    if !root.node.raw().starts_with('{') || !root.node.has_any(&["job", "Job", "TaskGroups"]) {
        return false;
    }
    let payload = root.on(Platform::NomadApi);
    let job = payload.get("Job").unwrap_or(payload);
    if job.get("TaskGroups").is_none() {
        return ["\"task\"", "\"driver\""].iter().all(|key| root.node.raw().contains(key))
            && find(&root.on(Platform::Nomad), judge);
    }
    let job = job.naming("job", job.node.text_of("ID").or(job.node.text_of("Name")));
    for group in job.list("TaskGroups") {
        find_in_group(&group, &Vec::from_iter(group.list("Tasks")), &FACTS.nomad.api, judge);
    }
    true
}

/// JSON may have a list of them under one key.
fn blocks<'a>(parent: &Field<'a>, kind: &str) -> Vec<Field<'a>> {
    let all = parent.get_each(kind).into_iter().flat_map(|it| it.items().chain([it]));
    all.filter(|it| it.node.is_map()).collect()
}

/// The bodies of blocks such as `task "web" { ... }`.
fn labelled<'a>(parent: &Field<'a>, kind: &str) -> Vec<Field<'a>> {
    let bodies = blocks(parent, kind)
        .into_iter()
        .flat_map(|it| it.children_where(|it: Node| it.is_collection()));
    bodies.flat_map(|it| it.items().chain([it])).filter(|it| it.node.is_map()).collect()
}

fn find_in_group<'a>(group: &Field<'a>, tasks: &[Field<'a>], form: &'a NomadForm, judge: Judge) {
    let mut found = Found::default();
    found.add_places(group, &form.group_fields, |it| it.is_null());
    add_keys(&mut found, blocks(group, "ephemeral_disk"), &FACTS.nomad.disk_keys);
    for task in tasks {
        let resources = blocks(task, "resources");
        let mut limit = resources.first().and_then(|it| add_resources(&mut found, it, form));
        add_keys(&mut found, resources, &FACTS.nomad.resource_keys);

        let mut settings = blocks(task, "env");
        for config in blocks(task, "config") {
            limit.take_if(|_| config.node.has("memory_hard_limit"));
            let keys = ["entrypoint", "command", "jvm_options", "args"];
            settings.extend(keys.into_iter().filter_map(|key| config.get(key)));
        }
        find_in_container(&settings, limit.as_ref(), judge);
    }
    judge(found);
}

/// The API passes over a key that it does not know.
fn add_keys<'a>(found: &mut Found<'a>, blocks: Vec<Field<'a>>, keys: &'a [String]) {
    let strict = blocks.into_iter().filter(|it| it.platform == Platform::Nomad);
    found.maps.extend(strict.map(|field| KnownMap { field, keys: Keys::Nomad(keys) }));
}

/// Gives the most memory that the task may use, in bytes.
fn add_resources<'a>(
    found: &mut Found<'a>,
    resources: &Field<'a>,
    form: &'a NomadForm,
) -> Option<Amount<'a>> {
    let since = found.places.len();
    found.add_places(resources, &form.resource_fields, |it| it.is_null());
    let size = |key: &String| found.size_at(resources.get(key).filter(|it| !it.is_null()), since);
    let [cpu, cores, memory, most_memory, secrets] = form.sizes.each_ref().map(size);

    let set = |size: &Size<'a>| size.known().filter(|it| it.value > Quantity::ZERO).cloned();
    found.rivals.extend(set(&cores).zip(set(&cpu)).map(|(cores, cpu)| [cores.field, cpu.field]));
    let most = set(&most_memory);
    let pair =
        |(request, limit)| Pair { request, limit, limit_name: "the memory_max", tolerance: None };
    found.pairs.extend(memory.known().cloned().zip(most.clone()).map(pair));
    let has_no_most =
        most_memory.is_absent() || most_memory.known().is_some_and(|it| it.value == Quantity::ZERO);
    let limit = if has_no_most { memory.known().cloned() } else { most };
    found.nomad_tasks.push(NomadResources { cpu, cores, memory, most_memory, secrets });
    limit.and_then(|it| Some(Amount { value: it.value.checked_mul(1 << 20)?, ..it }))
}
