//! What inference found.

use std::fmt;

use crate::contract::{Draft, Refusal, Returns, Round, Term};
use crate::dialect::Resource;

/// The terms that were not given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inference {
    pub(super) reads: Option<Resource>,
    pub(super) returns: Option<Returns>,
    pub(super) round: Option<Round>,
    pub(super) refusal: Option<Refusal>,
    pub doubts: Vec<Doubt>,
}

/// A second unit that explains the answers about as well as the chosen one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Doubt {
    pub chosen: Returns,
    pub other: Returns,
}

impl Inference {
    /// The draft with its open terms filled in. What it states itself stays.
    pub fn applied_to(&self, draft: &Draft) -> Draft {
        let mut draft = draft.clone();
        draft.reads = draft.reads.or(self.reads);
        draft.returns = draft.returns.or(self.returns);
        draft.round = draft.round.or(self.round);
        draft.refusals.extend(self.refusal.clone());
        draft
    }

    pub fn terms(&self) -> Vec<Term> {
        let terms = [
            self.reads.map(Term::Reads),
            self.returns.map(Term::Returns),
            self.round.map(Term::Round),
            self.refusal.clone().map(Term::RefusesWith),
        ];
        terms.into_iter().flatten().collect()
    }

    /// The same, without the terms that `draft` would then have by default.
    pub fn needed_terms(&self, draft: &Draft) -> Vec<Term> {
        let draft = self.applied_to(draft);
        let default_resource = Draft { reads: None, ..draft.clone() }.settle().resource;
        let default_round = Draft { round: None, ..draft }.settle().round;
        let reads = self.reads.filter(|resource| *resource != default_resource);
        let round = self.round.filter(|round| *round != default_round);
        Self { reads, round, ..self.clone() }.terms()
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { chosen, other } = self;
        write!(
            f,
            "the answers fit {other} as well as {chosen}; if that is meant, use --returns {other}"
        )
    }
}
