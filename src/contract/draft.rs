//! A contract as far as someone has stated it. What it leaves open is inferred or takes a default.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::{
    AnswerType, Does, FedBy, GoesTo, Habits, Number, Refusal, Returns, Round, Settled, Term,
};
use crate::corpus::Takes;
use crate::dialect::{Base, Grammar, Resource};

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub fed_by: FedBy,
    pub does: Option<Does>,
    pub dialect: Option<Grammar>,
    pub given: Option<Returns>,
    pub reads: Option<Resource>,
    pub returns: Option<Returns>,
    pub round: Option<Round>,
    pub within: Option<Number>,
    pub step: Option<Number>,
    pub scale: Option<Number>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub answer_type: AnswerType,
    pub writes: Option<Grammar>,
    pub takes: Option<Takes>,
    pub refusals: Vec<Refusal>,
    pub only: Option<Regex>,
    pub literals: Vec<String>,
    pub goes_to: Option<GoesTo>,
    pub habits: Habits,
}

impl Draft {
    /// A refusal or a literal joins those already stated. Any other term replaces its like.
    #[must_use]
    pub fn with(mut self, term: Term) -> Self {
        match term {
            Term::FedBy(source) => self.fed_by = source,
            Term::Does(does) => self.does = Some(does),
            Term::Dialect(dialect) => self.dialect = Some(dialect),
            Term::Given(unit) => self.given = Some(unit),
            Term::Reads(resource) => self.reads = Some(resource),
            Term::Returns(unit) => self.returns = Some(unit),
            Term::Round(round) => self.round = Some(round),
            Term::Within(share) => self.within = Some(share),
            Term::Step(step) => self.step = Some(step),
            Term::Scale(factor) => self.scale = Some(factor),
            Term::Min(least) => self.min = Some(least),
            Term::Max(most) => self.max = Some(most),
            Term::Type(answer_type) => self.answer_type = answer_type,
            Term::Writes(dialect) => self.writes = Some(dialect),
            Term::Takes(takes) => self.takes = Some(takes),
            Term::RefusesWith(refusal) => self.refusals.push(refusal),
            Term::Only(pattern) => self.only = Some(pattern),
            Term::Literal(text) => self.literals.push(text),
            Term::GoesTo(reader) => self.goes_to = Some(reader),
        }
        self
    }

    /// The keys of the terms that one draft states otherwise than the other, or alone.
    pub fn keys_that_differ(&self, other: &Self) -> Vec<&'static str> {
        let [ours, theirs] = [self, other].map(|draft| {
            let mut terms = draft.terms();
            terms.retain(|term| !term.goes_without_saying());
            terms
        });
        let unshared =
            ours.iter().chain(&theirs).filter(|it| !ours.contains(it) || !theirs.contains(it));
        Vec::from_iter(BTreeSet::from_iter(unshared.map(Term::key)))
    }

    /// Whether the unit of the answers is open. A formatter's answers name their own. A decision has
    /// none, so there it is the resource that may be open, or a validator's way of saying no.
    pub fn needs_inference(&self) -> bool {
        match self.does.unwrap_or_default() {
            does if does.gives_amount() => {
                self.returns.is_none() && (self.given.is_none() || self.writes.is_none())
            }
            Does::Validate => self.reads.is_none() || self.refusals.is_empty(),
            _ => self.reads.is_none(),
        }
    }

    #[must_use]
    pub fn with_all(&self, terms: impl IntoIterator<Item = Term>) -> Self {
        terms.into_iter().fold(self.clone(), Self::with)
    }

    pub fn terms(&self) -> Vec<Term> {
        let draft = self.clone();
        let stated = [
            Some(Term::FedBy(draft.fed_by)),
            draft.does.map(Term::Does),
            draft.dialect.map(Term::Dialect),
            draft.given.map(Term::Given),
            draft.reads.map(Term::Reads),
            draft.returns.map(Term::Returns),
            draft.round.map(Term::Round),
            draft.within.map(Term::Within),
            draft.step.map(Term::Step),
            draft.scale.map(Term::Scale),
            draft.min.map(Term::Min),
            draft.max.map(Term::Max),
            Some(Term::Type(draft.answer_type)),
            draft.writes.map(Term::Writes),
            draft.takes.map(Term::Takes),
            draft.only.map(Term::Only),
            draft.goes_to.map(Term::GoesTo),
        ];
        stated
            .into_iter()
            .flatten()
            .chain(draft.refusals.into_iter().map(Term::RefusesWith))
            .chain(draft.literals.into_iter().map(Term::Literal))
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
        let dialect = self.dialect.unwrap_or_default();
        let takes = if self.given.is_some() { Takes::Number } else { self.habits.takes };
        Settled {
            fed_by: self.fed_by,
            does: self.does.unwrap_or_default(),
            dialect: self.given.map_or(dialect, |unit| unit.counted(dialect.facts().base)),
            given: self.given,
            resource,
            unit,
            round: self.round.unwrap_or_else(|| self.default_round(unit, resource)),
            within: self.within.clone(),
            step: self.step.clone(),
            scale: self.scale.clone(),
            min: self.min.clone(),
            max: self.max.clone(),
            answer_type: self.answer_type,
            writes: self.writes,
            takes: self.takes.unwrap_or(takes),
            refusals,
            only: self.only.clone(),
            literals: self.literals.clone(),
            goes_to: self.goes_to.unwrap_or_default(),
            habits: self.habits,
        }
    }

    fn default_resource(&self, unit: Returns) -> Resource {
        let mut dialects = self.dialect.into_iter().chain(self.writes);
        if dialects.any(|dialect| dialect.facts().measures_only_memory) {
            Resource::Memory
        } else if unit == Returns::Base {
            self.given.unwrap_or(unit).resource()
        } else {
            unit.resource()
        }
    }

    /// Nobody cares which way a fraction of a byte goes, and a step implies some rounding.
    fn default_round(&self, unit: Returns, resource: Resource) -> Round {
        let base = self.writes.or(self.dialect).unwrap_or_default().facts().base;
        let is_bytes = match unit {
            Returns::Base => resource == Resource::Memory && base == Base::CoresAndBytes,
            unit => unit == Returns::Bytes,
        };
        if is_bytes || self.step.is_some() { Round::Any } else { Round::Exact }
    }
}
