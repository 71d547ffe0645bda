//! Finds the resources that have quantities.

use std::slice;

use super::scenario::{self, Answers, HOLDS, Question, TooMany};
use super::template::{Loop, Template};
use crate::contract::Severity;
use crate::document::{Entry, Unreadable};
use crate::lint::field::{Field, Platform};
use crate::lint::formats::ecs::{self, API_KEYS};
use crate::lint::found::{Broken, Found, Judge};
use crate::lint::places::{FACTS, ResourceType, Role};

/// How many values a template's conditions, mappings and loops may come to, beyond a few for each byte.
const MOST_VALUES: usize = 1_000_000;

/// Tells whether a document is a template.
pub(in crate::lint::formats) fn find(document: &Field, judge: Judge) -> bool {
    // The Serverless Framework keeps one under `resources`.
    let nested = document.get("resources").filter(|inner| inner.node.has("Resources"));
    let root = nested.as_ref().unwrap_or(document).on(Platform::CloudFormation);
    let Some(resources) = root.get("Resources") else { return false };
    let source = root.node.source();
    let budget = MOST_VALUES + 4 * source.len();
    let mut search =
        Search { template: Template::new(root.node), budget, judge, is_template: false };
    if search.among(&resources, &Vec::new()).is_err() {
        let words =
            format!("conditions, mappings and loops come to more than {MOST_VALUES} values");
        let cause = Unreadable::Limit { at: resources.at_key().node.span().start, words };
        let broken = Broken { text: source, cause, severity: Severity::Warning };
        (search.judge)(Found { broken: Some(broken), ..Found::default() });
    }
    search.is_template
}

struct Search<'j, 'a> {
    template: Template<'a>,
    budget: usize,
    judge: Judge<'j>,
    is_template: bool,
}

impl<'a> Search<'_, 'a> {
    fn among(&mut self, resources: &Field<'a>, given: &Answers<'a>) -> Result<(), TooMany> {
        for resource in resources.children_where(|it| it.is_collection()) {
            let entry = resource.key.map(|key| Entry { key, value: resource.node, merges: 0 });
            match entry.as_ref().and_then(Loop::of) {
                Some(repeated) => self.in_loop(&resource, repeated, given)?,
                None => self.in_resource(&resource, given)?,
            }
        }
        Ok(())
    }

    fn in_loop(
        &mut self,
        field: &Field<'a>,
        repeated: Loop<'a>,
        given: &Answers<'a>,
    ) -> Result<(), TooMany> {
        let Some(body) = field.items().nth(2) else { return Ok(()) };
        let Some(items) = repeated.items else { return self.among(&body, given) };
        for item in items {
            self.budget = self.budget.checked_sub(body.node.raw().len()).ok_or(TooMany)?;
            self.among(
                &body,
                &[&given[..], &[(Question::LoopVariable(repeated.variable), item)]].concat(),
            )?;
        }
        Ok(())
    }

    fn in_resource(&mut self, resource: &Field<'a>, given: &Answers<'a>) -> Result<(), TooMany> {
        let kind = resource.node.text_of("Type").unwrap_or_default();
        self.is_template |= kind.contains("::");
        let Some(facts) = FACTS.cloudformation.types.get(kind) else { return Ok(()) };
        let Some(properties) = resource.naming(kind, Some(resource.name())).get("Properties")
        else {
            return Ok(());
        };
        let mut given = given.clone();
        given.extend(resource.node.text_of("Condition").map(|it| (Question::Condition(it), HOLDS)));
        scenario::each(
            &self.template,
            properties.node,
            given,
            &mut self.budget,
            &mut |worked_out| {
                (self.judge)(found_in(&properties.with_node(worked_out.root()), facts));
            },
        )
    }
}

fn found_in<'a>(properties: &Field<'a>, facts: &'a ResourceType) -> Found<'a> {
    let mut found = Found::default();
    found.add_places(properties, &facts.fields, |_| false);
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
            None => {}
        }
    }
    found
}
