//! What inference found.

use crate::contract::{Draft, Term};

/// From this level on, a doubt is worth a note.
const WORTH_A_NOTE: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inference {
    /// The terms that were not stated, and any `own` spelling as it was learnt.
    pub(super) terms: Vec<Term>,
    pub doubt: Doubt,
    /// The suffixes that the handler was seen to read or write rightly.
    pub known: Vec<String>,
    /// The best readings with their points, for those who ask why.
    pub scores: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Doubt {
    /// From 0, where one reading stands alone on good evidence, to 1, where another is as good or
    /// there is next to no evidence.
    pub level: f64,
    /// The part of that level which comes from a want of evidence.
    pub(super) weakness: f64,
    /// The terms of each reading that comes close.
    pub rivals: Vec<Vec<Term>>,
    /// What sets the next best reading apart.
    pub(super) rival: Option<Term>,
}

impl Inference {
    /// A reading that was recorded, without the terms that the draft has stated since.
    pub fn kept(draft: &Draft, mut terms: Vec<Term>) -> Self {
        let stated = draft.terms();
        let is_open = |term: &Term| match term {
            Term::RefusesWith(_) => draft.refusals.iter().all(|refusal| refusal.class().is_some()),
            _ => stated.iter().all(|own| own.key() != term.key()),
        };
        terms.retain(is_open);
        Self { terms, ..Self::default() }
    }

    /// What `full` states beyond `stated`.
    pub(super) fn between(stated: &Draft, full: &Draft) -> Self {
        let (stated, mut terms) = (stated.terms(), full.terms());
        terms.retain(|term| !stated.contains(term) || is_own(term));
        Self { terms, ..Self::default() }
    }

    /// The same, with the terms by which `full` goes beyond `stated`.
    #[cfg(feature = "cli")]
    #[must_use]
    pub fn amended(self, stated: &Draft, full: &Draft) -> Self {
        Self { terms: Self::between(stated, full).terms, ..self }
    }

    pub fn applied_to(&self, draft: &Draft) -> Draft {
        draft.with_all(self.terms.iter().cloned())
    }

    /// The terms that `draft` does not state.
    pub fn terms(&self, draft: &Draft) -> Vec<Term> {
        let stated = draft.terms();
        let is_stated =
            |term: &Term| is_own(term) && stated.iter().any(|own| own.key() == term.key());
        self.terms.iter().filter(|term| !is_stated(term)).cloned().collect()
    }

    /// The same, without those that `draft` would then have by default.
    pub fn needed_terms(&self, draft: &Draft) -> Vec<Term> {
        let full = self.applied_to(draft);
        let mut terms = self.terms(draft);
        terms.retain(|term| match term {
            Term::Reads(resource) => {
                Draft { reads: None, ..full.clone() }.settle().resource != *resource
            }
            Term::Round(round) => Draft { round: None, ..full.clone() }.settle().round != *round,
            term => !term.goes_without_saying(),
        });
        terms
    }
}

impl Doubt {
    pub fn is_real(&self) -> bool {
        self.level >= WORTH_A_NOTE
    }

    /// Whether so few answers fit that it may be no handler at all.
    #[cfg(feature = "cli")]
    pub fn lacks_evidence(&self) -> bool {
        self.weakness >= WORTH_A_NOTE
    }

    pub fn note(&self) -> Option<String> {
        self.is_real().then(|| match &self.rival {
            Some(rival) => {
                let flag = Term::spell_all(std::slice::from_ref(rival));
                format!(
                    "the answers fit {} about as well; if that is meant, use {flag}",
                    rival.text()
                )
            }
            None => {
                "few answers bear out the inferred contract; if it is wrong, use --returns".into()
            }
        })
    }
}

fn is_own(term: &Term) -> bool {
    matches!(term, Term::Dialect(dialect) | Term::Writes(dialect) if dialect.facts().is_handlers_own)
}
