//! ECS task definitions and services, and the API's payloads that hold them.

use crate::document::Node;
use crate::lint::field::{Field, Platform};
use crate::lint::found::{Container, Found, Judge, Pair, Task};
use crate::lint::places::{FACTS, Spec};

/// What a client calls the parts of a task.
pub(super) struct TaskKeys {
    pub containers: &'static str,
    pub launch_types: &'static str,
    pub runtime: &'static str,
}

pub(super) const API_KEYS: TaskKeys = TaskKeys {
    containers: "containerDefinitions",
    launch_types: "requiresCompatibilities",
    runtime: "runtimePlatform",
};

/// Tells whether a document is a payload of the ECS API.
pub(super) fn find_payload(document: &Field, judge: Judge) -> bool {
    let document = document.on(Platform::EcsApi);
    // `describe-task-definition` and `describe-services` wrap what they print.
    let wrapped = ["taskDefinition", "service"].into_iter().filter_map(|key| document.get(key));
    let mut is_payload = false;
    for payload in wrapped.chain(document.list("services")).chain([document.clone()]) {
        let mut found = Found::default();
        is_payload |= add_request(&mut found, &payload);
        judge(found);
    }
    if !document.node.items().any(is_container) {
        return is_payload;
    }
    for container in document.items() {
        let mut found = Found::default();
        add_container(&mut found, &container, &FACTS.ecs.container_fields);
        judge(found);
    }
    true
}

fn add_request<'a>(found: &mut Found<'a>, payload: &Field<'a>) -> bool {
    let node = payload.node;
    let service_keys =
        ["loadBalancers", "desiredCount", "volumeConfigurations", "overrides", "launchType"];
    let (has_containers, has_family) = (node.has("containerDefinitions"), node.has("family"));
    if has_containers || (has_family && node.has_any(&["requiresCompatibilities", "networkMode"])) {
        let task = payload.naming("task definition", node.text_of("family"));
        add_task(found, &[task], &API_KEYS, has_containers && has_family);
    } else if node.has_any(&["serviceName", "taskDefinition", "cluster"])
        && node.has_any(&service_keys)
    {
        let service = match node.text_of("serviceName").or(node.text_of("service")) {
            Some(name) => payload.naming("service", Some(name)),
            None => payload.clone(),
        };
        add_service(found, &service, "loadBalancers");
    } else if node.has("containerOverrides") {
        add_overrides(found, payload);
    } else {
        return false;
    }
    true
}

fn is_container(item: Node) -> bool {
    let signs =
        ["essential", "portMappings", "cpu", "memory", "memoryReservation", "logConfiguration"];
    // What `describe-tasks` prints has the same keys, with other types.
    item.has("name") && item.has("image") && item.has_any(&signs) && !item.has("containerArn")
}

/// Whether the client leaves a field of a task definition out of its request.
fn is_not_sent(field: &Field) -> bool {
    let is_empty = || field.is_null() || field.node.text() == Some("");
    match field.platform {
        // AWS's deploy action removes nulls and empty texts before it registers a file.
        Platform::EcsApi => is_empty(),
        // The module sends only those of its own options that have a value.
        Platform::Ansible => is_empty() && field.keys().nth(1).is_some_and(is_options),
        Platform::Terraform => is_empty(),
        _ => field.is_null(),
    }
}

fn is_unset(field: &Field) -> bool {
    field.platform == Platform::Terraform && field.is_null()
}

fn is_options(key: &str) -> bool {
    key == "args" || key.ends_with("ecs_taskdefinition") || key.starts_with("group/")
}

/// Of the `layers`, the last that has a key gives its value.
pub(super) fn add_task<'a>(
    found: &mut Found<'a>,
    layers: &[Field<'a>],
    keys: &TaskKeys,
    is_whole: bool,
) {
    let get = |key| layers.iter().rev().find_map(|it| it.get(key)).filter(|it| !is_not_sent(it));
    let since = found.places.len();
    layers.iter().for_each(|layer| found.add_places(layer, &FACTS.ecs.task_fields, is_not_sent));
    let [cpu, memory] = ["cpu", "memory"].map(|key| found.size_at(get(key), since));

    let container_list = get(keys.containers).map(|list| list.encoded());
    let containers = container_list.iter().flat_map(Field::items);
    let containers =
        containers.map(|it| add_container(found, &it, &FACTS.ecs.container_fields)).collect();
    let mut launch_types = get(keys.launch_types).into_iter().flat_map(|it| it.items().chain([it]));
    let fargate = launch_types.find(|it| it.node.text() == Some("FARGATE"));
    let system = get(keys.runtime).and_then(|it| it.get("operatingSystemFamily")?.node.text());
    let is_windows = system.is_some_and(|name| name.starts_with("WINDOWS_SERVER"));
    found.tasks.push(Task {
        cpu,
        memory,
        container_list,
        containers,
        fargate,
        is_windows,
        counts_vcpus: false,
        is_whole,
    });
}

fn add_container<'a>(found: &mut Found<'a>, field: &Field<'a>, specs: &'a [Spec]) -> Container<'a> {
    let since = found.places.len();
    found.add_places(field, specs, is_not_sent);
    let [cpu, memory, reservation] = ["cpu", "memory", "memoryReservation"]
        .map(|key| found.size_at(field.get(key).filter(|it| !is_not_sent(it)), since));
    if let (Some(request), Some(limit)) = (reservation.known().cloned(), memory.known().cloned()) {
        found.pairs.push(Pair {
            request,
            limit,
            limit_name: "the container's memory",
            tolerance: None,
        });
    }
    Container { field: field.clone(), cpu, memory, reservation }
}

/// A service, or a call that runs a task.
pub(super) fn add_service<'a>(found: &mut Found<'a>, service: &Field<'a>, balancers_key: &str) {
    found.add_places(service, &FACTS.ecs.service_fields, is_unset);
    // Terraform has a block for each.
    let blocks = service
        .get_each("loadBalancer")
        .into_iter()
        .filter(|it| it.platform == Platform::Terraform);
    for balancer in service.list(balancers_key).chain(blocks) {
        found.add_places(&balancer, &FACTS.ecs.load_balancer_fields, is_unset);
    }
    if let Some(overrides) = service.get("overrides") {
        add_overrides(found, &overrides);
    }
}

/// What `RunTask` may change.
pub(super) fn add_overrides<'a>(found: &mut Found<'a>, overrides: &Field<'a>) {
    found.add_places(overrides, &FACTS.ecs.task_fields, |_| false);
    for container in overrides.list("containerOverrides") {
        add_container(found, &container, &FACTS.ecs.container_override_fields);
    }
}
