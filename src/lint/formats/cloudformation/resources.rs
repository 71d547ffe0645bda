//! Finds the resources that have quantities.

use super::scenario::{self, Answers, HOLDS, Question, TooMany};
use super::template::{Loop, Template};
use crate::contract::Severity;
use crate::document::{Entry, Unreadable};
use crate::lint::field::{Field, Platform};
use crate::lint::formats::aws::found_in;
use crate::lint::found::{Broken, Found, Judge};
use crate::lint::places::{FACTS, ResourceType};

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
    // The Serverless Application Model has defaults for all functions.
    let globals = root
        .at(&["Globals", "Function"])
        .zip(FACTS.cloudformation.types.get("AWS::Serverless::Function"));
    let searched = search.among(&resources, &Vec::new()).and_then(|()| {
        globals
            .map_or(Ok(()), |(defaults, facts)| search.in_properties(&defaults, facts, Vec::new()))
    });
    if searched.is_err() {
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
        self.in_properties(&properties, facts, given)
    }

    fn in_properties(
        &mut self,
        properties: &Field<'a>,
        facts: &ResourceType,
        given: Answers<'a>,
    ) -> Result<(), TooMany> {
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
