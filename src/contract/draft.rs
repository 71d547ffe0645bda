//! A contract as far as someone has stated it. What it leaves open is inferred or takes a default.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::{AnswerType, Habits, Number, Refusal, Returns, Round, Settled};
use crate::corpus::Takes;
use crate::dialect::{Base, Dialect, Resource};

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub dialect: Dialect,
    pub reads: Option<Resource>,
    pub returns: Option<Returns>,
    pub round: Option<Round>,
    pub step: Option<Number>,
    pub scale: Option<Number>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub answer_type: AnswerType,
    pub writes: Option<Dialect>,
    pub takes: Option<Takes>,
    pub refusals: Vec<Refusal>,
    pub only: Option<Regex>,
    pub habits: Habits,
}

/// One statement about a handler, from a flag, a key or inference.
#[derive(Clone, Debug)]
pub(crate) enum Term {
    Dialect(Dialect),
    Reads(Resource),
    Returns(Returns),
    Round(Round),
    Step(Number),
    Scale(Number),
    Min(Number),
    Max(Number),
    Type(AnswerType),
    Writes(Dialect),
    Takes(Takes),
    RefusesWith(Refusal),
    Only(Regex),
}

impl Draft {
    /// A refusal joins those already stated. Any other term replaces its like.
    #[must_use]
    pub fn with(mut self, term: Term) -> Self {
        match term {
            Term::Dialect(dialect) => self.dialect = dialect,
            Term::Reads(resource) => self.reads = Some(resource),
            Term::Returns(unit) => self.returns = Some(unit),
            Term::Round(round) => self.round = Some(round),
            Term::Step(step) => self.step = Some(step),
            Term::Scale(factor) => self.scale = Some(factor),
            Term::Min(least) => self.min = Some(least),
            Term::Max(most) => self.max = Some(most),
            Term::Type(answer_type) => self.answer_type = answer_type,
            Term::Writes(dialect) => self.writes = Some(dialect),
            Term::Takes(takes) => self.takes = Some(takes),
            Term::RefusesWith(refusal) => self.refusals.push(refusal),
            Term::Only(pattern) => self.only = Some(pattern),
        }
        self
    }

    /// The keys of the terms that one draft states otherwise than the other, or alone.
    pub fn keys_that_differ(&self, other: &Self) -> Vec<&'static str> {
        let [ours, theirs] = [self, other].map(|draft| {
            BTreeSet::from_iter(draft.terms().iter().map(|term| (term.key(), term.text())))
        });
        let mut keys: Vec<_> = ours.symmetric_difference(&theirs).map(|(key, _)| *key).collect();
        keys.dedup();
        keys
    }

    fn terms(&self) -> Vec<Term> {
        let draft = self.clone();
        let stated = [
            Some(Term::Dialect(draft.dialect)),
            draft.reads.map(Term::Reads),
            draft.returns.map(Term::Returns),
            draft.round.map(Term::Round),
            draft.step.map(Term::Step),
            draft.scale.map(Term::Scale),
            draft.min.map(Term::Min),
            draft.max.map(Term::Max),
            Some(Term::Type(draft.answer_type)),
            draft.writes.map(Term::Writes),
            draft.takes.map(Term::Takes),
            draft.only.map(Term::Only),
        ];
        stated
            .into_iter()
            .flatten()
            .chain(draft.refusals.into_iter().map(Term::RefusesWith))
            .collect()
    }

    /// Gives every open term its default.
    pub fn settle(&self) -> Settled {
        let unit = self.returns.unwrap_or(Returns::Base);
        let resource = self.reads.unwrap_or_else(|| self.default_resource(unit));
        let mut refusals = self.refusals.clone();
        if refusals.iter().all(|refusal| refusal.class().is_none()) {
            refusals.extend(self.habits.refusal_class.map(|name| Refusal::Class(name.into())));
        }
        Settled {
            dialect: self.dialect,
            resource,
            unit,
            round: self.round.unwrap_or_else(|| self.default_round(unit, resource)),
            step: self.step.clone(),
            scale: self.scale.clone(),
            min: self.min.clone(),
            max: self.max.clone(),
            answer_type: self.answer_type,
            writes: self.writes,
            takes: self.takes.unwrap_or(self.habits.takes),
            refusals,
            only: self.only.clone(),
            habits: self.habits,
        }
    }

    fn default_resource(&self, unit: Returns) -> Resource {
        let mut dialects = [self.dialect].into_iter().chain(self.writes);
        if dialects.any(|dialect| dialect.facts().measures_only_memory) {
            Resource::Memory
        } else {
            unit.resource()
        }
    }

    /// Nobody cares which way a fraction of a byte goes, and a step implies some rounding.
    fn default_round(&self, unit: Returns, resource: Resource) -> Round {
        let base = self.writes.unwrap_or(self.dialect).facts().base;
        let is_bytes = match unit {
            Returns::Base => resource == Resource::Memory && base == Base::CoresAndBytes,
            unit => unit == Returns::Bytes,
        };
        if is_bytes || self.step.is_some() { Round::Any } else { Round::Exact }
    }
}

impl Term {
    /// Its name as a flag and as a key.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Dialect(_) => "dialect",
            Self::Reads(_) => "reads",
            Self::Returns(_) => "returns",
            Self::Round(_) => "round",
            Self::Step(_) => "step",
            Self::Scale(_) => "scale",
            Self::Min(_) => "min",
            Self::Max(_) => "max",
            Self::Type(_) => "type",
            Self::Writes(_) => "writes",
            Self::Takes(_) => "takes",
            Self::RefusesWith(_) => "refuses-with",
            Self::Only(_) => "only",
        }
    }

    /// Its value as the flag takes it.
    pub fn text(&self) -> String {
        match self {
            Self::Dialect(dialect) | Self::Writes(dialect) => dialect.to_string(),
            Self::Reads(resource) => resource.to_string(),
            Self::Returns(unit) => unit.to_string(),
            Self::Round(round) => round.to_string(),
            Self::Step(number) | Self::Scale(number) | Self::Min(number) | Self::Max(number) => {
                number.to_string()
            }
            Self::Type(answer_type) => answer_type.to_string(),
            Self::Takes(takes) => takes.to_string(),
            Self::RefusesWith(refusal) => refusal.to_string(),
            Self::Only(pattern) => pattern.to_string(),
        }
    }

    /// Terms as one would type them, for a message.
    pub fn spell_all(terms: &[Self]) -> String {
        let flags: Vec<_> =
            terms.iter().map(|term| format!("--{} {}", term.key(), term.text())).collect();
        flags.join(" ")
    }
}
