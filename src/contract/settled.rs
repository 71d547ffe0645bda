//! A contract with nothing left open, which is what answers are judged by.

use regex_lite::Regex;

use super::{AnswerType, Does, FedBy, GoesTo, Habits, Number, Refusal, Returns, Round};
use crate::corpus::{Case, Domain, Tag, Takes, Value, built_in, pair};
use crate::dialect::{Grammar, Resource, Tier};

#[derive(Clone, Debug)]
pub(crate) struct Settled {
    pub fed_by: FedBy,
    pub does: Does,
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
    pub literals: Vec<String>,
    pub goes_to: GoesTo,
    pub habits: Habits,
}

impl Settled {
    pub fn domain(&self) -> Domain {
        Domain { dialect: self.dialect, resource: self.resource, takes: self.takes }
    }

    pub fn tier(&self, input: &Value) -> Tier {
        self.domain().read(input).tier
    }

    /// That of its oddest input. Junk is odder than any size.
    pub fn tier_of(&self, case: &Case) -> Tier {
        self.tier(self.oddest_input(case))
    }

    pub(super) fn oddest_input<'a>(&self, case: &'a Case) -> &'a Value {
        let oddness = |input: &Value| {
            let tier = self.tier(input);
            (tier == Tier::Invalid, tier, input.text.contains('.'))
        };
        match case.other.as_deref() {
            Some(other) if oddness(other) > oddness(&case.input) => other,
            _ => &case.input,
        }
    }

    /// With its literals.
    pub fn built_in_cases(&self, edition: u32) -> Vec<Case> {
        let mut cases = if self.does.takes_pair() {
            pair::built_in(self.domain(), edition)
        } else {
            built_in::cases_of_edition(self.domain(), edition)
        };
        for case in self.literal_inputs().map(|input| self.case_of(input)) {
            if !cases.contains(&case) {
                cases.push(case);
            }
        }
        cases
    }

    /// The simplest case that has this input.
    pub fn case_of(&self, input: Value) -> Case {
        let case = Case::from(input);
        if self.does.takes_pair() { case.twinned() } else { case }
    }

    /// Whether a case can reach the handler, past the platform and any upstream validator.
    pub fn lets_through(&self, case: &Case) -> bool {
        let can_come = match self.fed_by {
            FedBy::Anyone | FedBy::People => self.passes_validator(case),
            FedBy::Platform => self.passes_validator(case) && self.is_from_platform(case),
            FedBy::Both => self.passes_validator(case) || self.is_from_platform(case),
            FedBy::Literals => false,
        };
        (can_come || self.is_literal(case)) && case.other.is_some() == self.does.takes_pair()
    }

    /// Whether a program sends a case, so that nobody can read a refusal and write it otherwise.
    pub fn is_sent_by_program(&self, case: &Case) -> bool {
        let has_platform = self.fed_by == FedBy::Platform
            || (self.fed_by == FedBy::Both && case.input.tag == Tag::String);
        (has_platform && self.is_from_platform(case)) || self.is_literal(case)
    }

    pub(super) fn is_literal(&self, case: &Case) -> bool {
        case.values().all(|input| self.literal_inputs().any(|literal| literal == *input))
    }

    fn literal_inputs(&self) -> impl Iterator<Item = Value> {
        self.literals.iter().filter_map(|text| self.domain().admit(Value::string(text)))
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
            (FedBy::Literals, _) => "--fed-by literals",
            _ => "--only",
        }
    }

    /// Whether the platform could have written it, whoever feeds this handler.
    pub fn is_from_platform(&self, case: &Case) -> bool {
        case.values().all(|input| self.is_canonical(input))
    }

    fn is_canonical(&self, input: &Value) -> bool {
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
        if let Some(flag) = self.flag_for_amounts().filter(|_| !self.does.gives_amount()) {
            let does = self.does;
            Some(format!("the answer of --does {does} is no amount: remove {flag}"))
        } else if let Some(given) = self.given.filter(is_other_resource) {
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
        } else if self.fed_by == FedBy::Literals && self.literal_inputs().next().is_none() {
            Some("--fed-by literals has no input: name each with --literal".to_owned())
        } else if matches!((&self.min, &self.max), (Some(min), Some(max)) if min > max) {
            Some("--min is above --max: swap them".to_owned())
        } else {
            None
        }
    }

    /// A flag that was given, of those that describe an amount in an answer.
    fn flag_for_amounts(&self) -> Option<&'static str> {
        let flags = [
            ("--returns", self.unit != Returns::Base),
            ("--writes", self.writes.is_some()),
            ("--scale", self.scale.is_some()),
            ("--step", self.step.is_some()),
            ("--within", self.within.is_some()),
            ("--min", self.min.is_some()),
            ("--max", self.max.is_some()),
        ];
        flags.into_iter().find(|(_, is_given)| *is_given).map(|(flag, _)| flag)
    }

    /// The unit of a number that a platform reads with this suffix after it.
    #[cfg(feature = "cli")]
    pub fn unit_before(&self, suffix: &str, platform: Grammar) -> Option<Returns> {
        let worth = Number::from_nanos(platform.worth(suffix, self.measured())?);
        let is_it = |unit: &Returns| {
            Self { unit: *unit, ..self.clone() }.in_answer_unit(worth.clone(), platform) == 1.into()
        };
        Returns::of_resource(self.measured()).into_iter().find(is_it)
    }

    /// The dialect whose base unit `Returns::Base` means.
    pub(super) fn answer_dialect(&self) -> Grammar {
        self.writes.unwrap_or(self.dialect)
    }

    /// The resource as narrowly as the contract tells it.
    pub(crate) fn measured(&self) -> Resource {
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
