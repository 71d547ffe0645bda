//! Finds ECS task definitions and services: as API payloads, in CloudFormation and in Ansible.

mod fields;
mod task;

use super::field::{Field, Platform};
use super::platforms::FACTS;
use task::Task;

/// Checks a document if it is a payload of the ECS API, and tells whether it was.
pub(super) fn check_payload(document: &Field) -> bool {
    let document = document.on(Platform::EcsApi);
    let has = |field: &Field, keys: &[&str]| keys.iter().any(|key| field.node.get(key).is_some());
    // `describe-task-definition` and `describe-services` wrap what they print.
    let wrapped =
        ["taskDefinition", "service", "services[]"].iter().flat_map(|path| document.select(path));
    let mut is_payload = false;
    for payload in wrapped.chain([document.clone()]) {
        if let Some(containers) = payload.get("containerDefinitions") {
            let is_whole = has(&payload, &["family"]);
            Task::of_definition(&payload, Some(containers), is_whole).check();
        } else if has(&payload, &["family"])
            && has(&payload, &["requiresCompatibilities", "networkMode"])
        {
            Task::of_definition(&payload, None, false).check();
        } else if has(&payload, &["serviceName", "taskDefinition", "cluster"])
            && has(
                &payload,
                &[
                    "loadBalancers",
                    "desiredCount",
                    "volumeConfigurations",
                    "overrides",
                    "launchType",
                ],
            )
        {
            check_service(&payload, "loadBalancers[]");
        } else if has(&payload, &["containerOverrides"]) {
            task::check_overrides(&payload);
        } else {
            continue;
        }
        is_payload = true;
    }
    let is_container = |item: &Field| {
        // What `describe-tasks` prints has the same keys, with other types.
        !has(item, &["containerArn"])
            && has(item, &["name"])
            && has(item, &["image"])
            && has(
                item,
                &[
                    "essential",
                    "portMappings",
                    "cpu",
                    "memory",
                    "memoryReservation",
                    "logConfiguration",
                ],
            )
    };
    if document.items().any(|item| is_container(&item)) {
        document.items().for_each(|item| drop(task::check_container(&item, false)));
        is_payload = true;
    }
    is_payload
}

/// Checks a document if it is a CloudFormation template, and tells whether it was.
pub(super) fn check_template(document: &Field) -> bool {
    // The Serverless Framework keeps one under `resources`.
    let nested = document.get("resources").filter(|inner| inner.node.get("Resources").is_some());
    let resources =
        nested.as_ref().unwrap_or(document).on(Platform::CloudFormation).get("Resources");
    let mut is_template = false;
    for resource in resources.iter().flat_map(Field::values_in_passing) {
        let kind = resource.node.get("Type").and_then(|kind| kind.text()).unwrap_or_default();
        is_template |= kind.contains("::");
        match (kind, || resource.get("Properties")) {
            ("AWS::ECS::TaskDefinition", properties) => {
                properties().inspect(|task| {
                    Task::of_definition(
                        task,
                        task.get("containerDefinitions"),
                        task.node.get("Fn::Transform").is_none(),
                    )
                    .check()
                });
            }
            ("AWS::ECS::Service" | "AWS::ECS::TaskSet", properties) => {
                properties().inspect(|service| check_service(service, "loadBalancers[]"));
            }
            _ => {}
        }
    }
    is_template
}

/// Checks the ECS modules' tasks in a playbook or a task file, and tells whether it has any.
pub(super) fn check_ansible(list: &Field) -> bool {
    let mut has_module = false;
    for field in list.on(Platform::Ansible).items().flat_map(|item| item.values_in_passing()) {
        let is_absent = || field.get("state").and_then(|state| state.text()) == Some("absent");
        match field.name().trim_start_matches("community.aws.").trim_start_matches("amazon.aws.") {
            "tasks" | "pre_tasks" | "post_tasks" | "handlers" | "block" | "rescue" | "always" => {
                has_module |= check_ansible(&field);
                continue;
            }
            "ecs_taskdefinition" if is_absent() => {}
            "ecs_taskdefinition" => Task::of_module(&field).check(),
            "ecs_service" | "ecs_task" => check_service(&field, "load_balancers[]"),
            _ => continue,
        }
        has_module = true;
    }
    has_module
}

/// A service, or a call that runs a task.
fn check_service(service: &Field, load_balancers: &str) {
    fields::check_all(service, &FACTS.ecs.service_fields, false);
    for balancer in service.select(load_balancers) {
        fields::check_all(&balancer, &FACTS.ecs.load_balancer_fields, false);
    }
    // No module converts anything in the overrides.
    for overrides in service.select("overrides") {
        task::check_overrides(&overrides);
    }
}
