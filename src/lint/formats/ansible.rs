//! The tasks of Ansible's ECS modules, in a playbook or a task file.

use super::ecs::{self, TaskKeys};
use crate::lint::field::{Field, Platform};
use crate::lint::found::Found;

const TASK_LISTS: [&str; 7] =
    ["tasks", "pre_tasks", "post_tasks", "handlers", "block", "rescue", "always"];
const MODULE_KEYS: TaskKeys =
    TaskKeys { containers: "containers", launch_types: "launch_type", runtime: "runtime_platform" };

/// Tells whether a document has any.
pub(super) fn add<'a>(found: &mut Found<'a>, list: &Field<'a>) -> bool {
    let mut has_module = false;
    for task in list.on(Platform::Ansible).items().filter(|it| it.node.is_map()) {
        for field in task.naming("task", task.node.text_of("name")).values_in_passing() {
            match short_name(field.name()) {
                name if TASK_LISTS.contains(&name) => {
                    has_module |= add(found, &field);
                    continue;
                }
                "ecs_taskdefinition" if field.node.text_of("state") == Some("absent") => {}
                "ecs_taskdefinition" => ecs::add_task(found, &[field], &MODULE_KEYS, true),
                "ecs_service" | "ecs_task" => ecs::add_service(found, &field, "load_balancers"),
                _ => continue,
            }
            has_module = true;
        }
    }
    has_module
}

fn short_name(module: &str) -> &str {
    module.trim_start_matches("community.aws.").trim_start_matches("amazon.aws.")
}
