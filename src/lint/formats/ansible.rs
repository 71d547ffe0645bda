//! The tasks of Ansible's ECS modules, in a playbook or a task file.

use super::ecs::{self, TaskKeys};
use crate::document::Shape;
use crate::lint::field::{Field, Platform};
use crate::lint::found::{Found, Judge};

const TASK_LISTS: [&str; 7] =
    ["tasks", "pre_tasks", "post_tasks", "handlers", "block", "rescue", "always"];
const MODULE_KEYS: TaskKeys =
    TaskKeys { containers: "containers", launch_types: "launch_type", runtime: "runtime_platform" };

/// Tells whether a document has any.
pub(super) fn find(document: &Field, judge: Judge) -> bool {
    find_in_tasks(&document.on(Platform::Ansible), &[], judge)
}

/// `defaults` are the entries of the `module_defaults` around the tasks, outermost first.
fn find_in_tasks<'a>(tasks: &Field<'a>, defaults: &[Field<'a>], judge: Judge) -> bool {
    if tasks.node.shape() != Shape::List {
        return false;
    }
    let mut has_module = false;
    for task in tasks.children_where(|it| it.is_map()) {
        let task = task.naming("task", task.node.text_of("name"));
        let defaults = [defaults, &defaults_of(&task)].concat();
        for field in task.children_where(|_| true) {
            let mut found = Found::default();
            match short_name(field.name()) {
                name if TASK_LISTS.contains(&name) => {
                    has_module |= find_in_tasks(&field, &defaults, judge);
                    continue;
                }
                "ecs_taskdefinition" => {
                    add_definition(&mut found, &options(&task, &field, &defaults))
                }
                "ecs_service" | "ecs_task" => {
                    for layer in options(&task, &field, &defaults) {
                        ecs::add_service(&mut found, &layer, "load_balancers");
                    }
                }
                _ => continue,
            }
            judge(found);
            has_module = true;
        }
    }
    has_module
}

/// `module_defaults` is a map or a list of them. Where it is a template, it stands for itself.
fn defaults_of<'a>(task: &Field<'a>) -> Vec<Field<'a>> {
    let Some(defaults) = task.get("module_defaults") else { return Vec::new() };
    let parts = defaults.items().chain([defaults.clone()]);
    let entries = |part: Field<'a>| part.values().chain(part.node.text().map(|_| part));
    parts
        .flat_map(entries)
        .filter(|it| it.node.text().is_some() || may_be_for_ecs(it.name()))
        .collect()
}

fn may_be_for_ecs(name: &str) -> bool {
    name.contains("ecs_") || (name.starts_with("group/") && name.ends_with("aws"))
}

/// The maps that a module takes its options from, weakest first.
fn options<'a>(task: &Field<'a>, module: &Field<'a>, defaults: &[Field<'a>]) -> Vec<Field<'a>> {
    let of_groups = defaults.iter().filter(|it| !it.name().contains("ecs_"));
    // An inner entry for a module takes the place of an outer one.
    let own = defaults.iter().rfind(|it| short_name(it.name()) == short_name(module.name()));
    of_groups.chain(own).cloned().chain(task.get("args")).chain([module.clone()]).collect()
}

fn add_definition<'a>(found: &mut Found<'a>, options: &[Field<'a>]) {
    if options.iter().rev().find_map(|it| it.node.text_of("state")) != Some("absent") {
        // A text here is a template or `key=value` pairs, which may hold any option.
        let is_whole = options.iter().all(|it| it.node.is_map() || it.is_null());
        ecs::add_task(found, options, &MODULE_KEYS, is_whole);
    }
}

fn short_name(module: &str) -> &str {
    module.trim_start_matches("community.aws.").trim_start_matches("amazon.aws.")
}
