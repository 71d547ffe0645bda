//! Settles a handler's contract: what its answers suggest, corrected by what its callers show.

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::manner::Manner;
use super::{feeding, holding, slices};
use crate::contract::infer::{Answers, Inference};
use crate::contract::{Draft, FedBy, Round, Term};
use crate::dialect::{Grammar, Resource};
use crate::error::Result;
use crate::finding::Flag;
use crate::harness::opening;
use crate::harness::trial::Trial;

/// The keys that say which inputs come.
const FEEDING: [&str; 4] = ["fed-by", "only", "literal", "takes"];

pub(super) struct Reading {
    pub inference: Inference,
    /// Whether `test` would come to another, or to none.
    pub is_corrected: bool,
}

/// `None` if no reading explains its answers. `has_selector` says that an argument names its resource,
/// and `named` is the one that the ends of a slice name.
pub(super) fn infer(
    trial: &mut Trial,
    evidence: &Evidence,
    has_selector: bool,
    named: Option<Resource>,
) -> Result<Option<Reading>> {
    let plain = trial.target.draft.clone();
    let first = opening::read(trial, &mut Answers::default())?;
    let contract = first.as_ref().map(|it| it.applied_to(&plain).settle());
    let written = contract.as_ref().and_then(|contract| holding::correction(evidence, contract));

    let mut stated = feeding::corrections(evidence, contract.as_ref());
    stated.retain(|term| !has_selector || !matches!(term, Term::Reads(_)));
    let is_misread =
        |it: &Resource| contract.as_ref().is_some_and(|own| !feeding::measures(own, *it));
    let is_open = stated.iter().all(|term| !matches!(term, Term::Reads(_)))
        && evidence.origins().all(|it| it.resource.is_none());
    stated.extend(named.filter(|it| is_open && is_misread(it)).map(Term::Reads));
    stated.extend(written.map(Term::Writes));
    // To name the dialect would otherwise forbid a formatter to round.
    let shows_digits = written.is_some() && contract.is_some_and(|it| it.round == Round::Shown);
    stated.extend(shows_digits.then_some(Term::Round(Round::Shown)));
    if stated.is_empty() {
        return Ok(first.map(|inference| Reading { inference, is_corrected: false }));
    }

    let dialects = stated.iter().filter(|term| matches!(term, Term::Dialect(_) | Term::Writes(_)));
    let dialects = Vec::from_iter(dialects.cloned());
    trial.target.draft = plain.with_all(stated);
    let second = opening::read(trial, &mut Answers::default());
    let corrected = std::mem::replace(&mut trial.target.draft, plain.clone());
    let (inference, full) = match (second?, first) {
        (Some(second), _) => (second.clone(), second.applied_to(&corrected)),
        // It is wrong throughout in the dialect that it is given, or must write.
        (None, Some(first)) => (first.clone(), first.applied_to(&plain).with_all(dialects)),
        (None, None) => return Ok(None),
    };
    Ok(Some(Reading { inference: inference.amended(&plain, &full), is_corrected: true }))
}

/// Gives a trial that has its reading the inputs and the duties that its callers show. Tells
/// whether inference, under the flags that it now has, might miss that reading.
pub(super) fn apply(trial: &mut Trial, candidate: &Candidate, evidence: &Evidence) -> bool {
    let read = trial.inference.applied_to(&trial.target.draft);
    let named = holding::as_named(&candidate.function.own_name, read.clone());
    let held = holding::held(evidence, named.with_all(feeding::resource(evidence, &read.settle())));
    let held = if held.settle().contradiction().is_none() { held } else { read.clone() };

    let mut terms = feeding::terms(evidence, &held, candidate.file.syntax);
    terms.extend(holding::screen(evidence, &held.settle(), Manner::of(candidate).rounds));
    let is_of_other_dialect = held.settle().dialect != Grammar::default();
    let bears_on_inference = |term: &Term| match term {
        Term::FedBy(_) => is_of_other_dialect,
        term => matches!(term, Term::Only(_) | Term::Takes(_)),
    };
    let may_be_missed =
        terms.iter().any(bears_on_inference) || !held.keys_that_differ(&read).is_empty();
    let inference = trial.inference.clone().amended(&trial.target.draft, &held);
    state(trial, terms);
    trial.adopt(inference);
    may_be_missed
}

/// Takes an entry's inputs from today's callers, so that a new one is not missed. Gives the keys that are out of date.
pub(super) fn trace_anew(
    trial: &mut Trial,
    candidate: &Candidate,
    evidence: &Evidence,
) -> Vec<&'static str> {
    let recorded = trial.target.draft.clone();
    // No trace leads to this, so its author has asked for it.
    if recorded.fed_by == FedBy::Anyone {
        return Vec::new();
    }
    let takes = recorded.takes.filter(|_| recorded.given.is_some());
    let open = Draft {
        fed_by: FedBy::People,
        only: None,
        literals: Vec::new(),
        takes,
        ..recorded.clone()
    };
    trial.target.flags.retain(|flag| !FEEDING.contains(&flag.key));
    trial
        .target
        .flags
        .extend(open.terms().iter().filter(|it| FEEDING.contains(&it.key())).map(Flag::from));

    let read = trial.inference.applied_to(&open);
    // The source of a pattern or of a writer states its inputs.
    let stated = candidate.slice.as_ref().map(|it| slices::shape(it, evidence).terms);
    let mut terms = stated.unwrap_or_default();
    if terms.is_empty() {
        terms = feeding::terms(evidence, &read, candidate.file.syntax);
        terms.extend(feeding::resource(evidence, &read.settle()));
    } else {
        terms.retain(|term| FEEDING.contains(&term.key()));
    }
    trial.target.draft = open;
    state(trial, terms);
    trial.adopt(trial.inference.clone());
    recorded.keys_that_differ(&trial.target.draft)
}

/// Adds terms as if they were flags, in place of any of the same key.
fn state(trial: &mut Trial, terms: Vec<Term>) {
    let target = &mut trial.target;
    target.flags.retain(|flag| terms.iter().all(|term| term.key() != flag.key));
    target.flags.extend(terms.iter().map(Flag::from));
    target.draft = target.draft.with_all(terms);
}
