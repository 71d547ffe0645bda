//! A contract with nothing left open, which is what answers are judged by.

use regex_lite::Regex;

use super::{AnswerType, FedBy, Habits, Number, Refusal, Returns, Round};
use crate::corpus::{Case, Domain, Tag, Takes, Value};
use crate::dialect::{Grammar, Resource, Tier};

#[derive(Clone, Debug)]
pub(crate) struct Settled {
    pub fed_by: FedBy,
    /// With `given`, the plain numbers of that unit.
    pub dialect: Grammar,
    pub given: Option<Returns>,
    pub resource: Resource,
    pub unit: Returns,
    pub round: Round,
    pub within: Option<Number>,
    pub step: Option<Number>,
    pub scale: Option<Number>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub answer_type: AnswerType,
    pub writes: Option<Grammar>,
    pub takes: Takes,
    pub refusals: Vec<Refusal>,
    pub only: Option<Regex>,
    pub habits: Habits,
}

impl Settled {
    pub fn domain(&self) -> Domain {
        Domain { dialect: self.dialect, resource: self.resource, takes: self.takes }
    }

    pub fn tier(&self, input: &Value) -> Tier {
        self.domain().read(input).tier
    }

    /// Whether a case can reach the handler, past the platform and any upstream validator.
    pub fn lets_through(&self, case: &Case) -> bool {
        self.passes_validator(case)
            && (self.fed_by != FedBy::Platform || case.values().all(|it| self.is_from_platform(it)))
    }

    pub fn passes_validator(&self, case: &Case) -> bool {
        let Some(pattern) = &self.only else { return true };
        case.values().all(|input| pattern.is_match(&input.text))
    }

    /// The flags by which some inputs are kept from the handler.
    pub fn filters(&self) -> &'static str {
        match (self.fed_by, &self.only) {
            (FedBy::Platform, Some(_)) => "--only with --fed-by platform",
            (FedBy::Platform, None) => "--fed-by platform",
            _ => "--only",
        }
    }

    fn is_from_platform(&self, input: &Value) -> bool {
        let reading = self.domain().read(input);
        let is_canonical = |value| {
            // A count has one spelling, and a handler's own has no canonical one.
            input.tag != Tag::String
                || self.given.is_some()
                || self.dialect.facts().is_handlers_own
                || self.dialect.print(value, self.measured()).as_ref() == Some(&input.text)
        };
        reading.tier == Tier::Everyday && reading.value.is_some_and(is_canonical)
    }

    /// Why the terms cannot all hold, if they cannot.
    pub fn contradiction(&self) -> Option<String> {
        let (resource, unit) = (self.resource, self.unit);
        let (read, written) = (self.dialect.facts(), self.answer_dialect().facts());
        let only_memory = [read, written].into_iter().find(|facts| facts.measures_only_memory);
        let clashes =
            unit != Returns::Base && resource.has_memory() != unit.resource().has_memory();
        let is_memory = self.measured().has_memory();
        let is_other_resource =
            |given: &Returns| *given != Returns::Base && given.resource().has_memory() != is_memory;
        if let Some(given) = self.given.filter(is_other_resource) {
            let resource = if is_memory { "memory" } else { "CPU" };
            Some(format!(
                "--given {given} cannot go with a contract for {resource}: change one of them"
            ))
        } else if let Some(facts) = only_memory.filter(|_| resource.has_cpu() || clashes) {
            let platform = facts.platform;
            Some(format!("{platform} sizes are memory: use --reads memory and a unit of bytes"))
        } else if resource != Resource::Any && clashes {
            Some(format!("--reads {resource} cannot go with --returns {unit}: change one of them"))
        } else if resource == Resource::Any && unit == Returns::Base && read.base != written.base {
            Some(
                "ECS has one unit for CPU and another for memory: add --reads cpu or memory".into(),
            )
        } else if self.round == Round::Shown && self.step.is_some() {
            Some("--round shown takes its step from each answer: remove --step".to_owned())
        } else if matches!((&self.min, &self.max), (Some(min), Some(max)) if min > max) {
            Some("--min is above --max: swap them".to_owned())
        } else {
            None
        }
    }

    /// The dialect whose base unit `Returns::Base` means.
    pub(super) fn answer_dialect(&self) -> Grammar {
        self.writes.unwrap_or(self.dialect)
    }

    /// The resource as narrowly as the contract tells it.
    pub(super) fn measured(&self) -> Resource {
        match self.resource {
            Resource::Any => self.unit.resource(),
            resource => resource,
        }
    }

    /// A value in a dialect's base unit, converted to the answer's unit.
    pub(super) fn in_answer_unit(&self, value: Number, dialect: Grammar) -> Number {
        let resource = self.measured();
        let base = (0, self.answer_dialect().base_power(resource));
        let (tens, twos) = self.unit.powers().unwrap_or(base);
        value.shifted(-tens, dialect.base_power(resource) - twos)
    }
}
