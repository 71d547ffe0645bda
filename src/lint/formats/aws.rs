//! One resource of AWS, whether CloudFormation, Terraform or a payload describes it.

use std::slice;

use super::batch;
use super::ecs::{self, API_KEYS};
use crate::lint::field::{Field, Platform};
use crate::lint::found::{Found, Judge};
use crate::lint::places::{FACTS, ResourceType, Role};

pub(super) fn found_in<'a>(properties: &Field<'a>, facts: &'a ResourceType) -> Found<'a> {
    let mut found = Found::default();
    found.add_places(properties, &facts.fields, |it| it.is_null());
    let parts =
        facts.at.as_ref().map_or(vec![properties.clone()], |at| at.select(properties).fields);
    for part in parts {
        // A transform, or a loop over a list that is not known, may supply anything.
        let is_whole = !part.node.entries().any(|entry| entry.name().starts_with("Fn::"));
        match facts.is {
            Some(Role::Task) => ecs::add_task(&mut found, &[part], &API_KEYS, is_whole),
            Some(Role::PartOfTask) => ecs::add_task(&mut found, &[part], &API_KEYS, false),
            Some(Role::FargateTask) => {
                ecs::add_task(&mut found, slice::from_ref(&part), &API_KEYS, false);
                found.tasks.iter_mut().for_each(|task| task.fargate = Some(part.clone()));
            }
            Some(Role::Service) => ecs::add_service(&mut found, &part, "loadBalancers"),
            Some(Role::Overrides) => ecs::add_overrides(&mut found, &part),
            Some(Role::Job) => batch::add_job(&mut found, &part),
            Some(Role::Function) => {
                found.add_places(&part, &FACTS.lambda.function_fields, |it| it.is_null())
            }
            None => {}
        }
    }
    found
}

/// Tells whether a document is a payload of Batch's or Lambda's API.
pub(super) fn find_payload(document: &Field, judge: Judge) -> bool {
    let (node, mut found) = (document.node, Found::default());
    if let Some(name) = node
        .text_of("jobDefinitionName")
        .or(node.text_of("jobDefinition").and(node.text_of("jobName")))
    {
        batch::add_job(&mut found, &document.on(Platform::AwsApi).naming("job", Some(name)));
    } else if let Some(name) = node.text_of("FunctionName") {
        let function = document.on(Platform::AwsApi).naming("function", Some(name));
        found.add_places(&function, &FACTS.lambda.function_fields, |it| it.is_null());
    } else {
        return false;
    }
    judge(found);
    true
}
