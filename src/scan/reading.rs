//! Settles a handler's contract: what its answers suggest, corrected by what its callers show.

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::manner::Manner;
use super::{feeding, holding};
use crate::contract::infer::{Answers, Inference};
use crate::contract::{Draft, FedBy, Round, Term};
use crate::error::Result;
use crate::finding::Flag;
use crate::harness::opening;
use crate::harness::trial::Trial;

/// The keys that say which inputs come.
const FEEDING: [&str; 4] = ["fed-by", "only", "literal", "takes"];

/// `None` if no reading explains its answers. A selector's handler keeps the resource that it was
/// told, as `has_selector` says.
pub(super) fn infer(
    trial: &mut Trial,
    evidence: &Evidence,
    has_selector: bool,
) -> Result<Option<Inference>> {
    let plain = trial.target.draft.clone();
    let mut found = opening::read(trial, &mut Answers::default())?;

    let reading = found.as_ref().map(|it| it.applied_to(&plain).settle());
    let mut stated = feeding::corrections(evidence, reading.as_ref());
    stated.retain(|term| !has_selector || !matches!(term, Term::Reads(_)));
    let written = reading.as_ref().and_then(|reading| holding::correction(evidence, reading));
    stated.extend(written.map(Term::Writes));
    // To name the dialect would otherwise forbid a formatter to round.
    let shows_digits = written.is_some() && reading.is_some_and(|it| it.round == Round::Shown);
    stated.extend(shows_digits.then_some(Term::Round(Round::Shown)));
    if stated.is_empty() {
        return Ok(found);
    }

    let corrected = plain.with_all(stated);
    trial.target.draft = corrected.clone();
    let again = opening::read(trial, &mut Answers::default());
    trial.target.draft = plain.clone();
    if let Some(inference) = again? {
        let full = inference.applied_to(&corrected);
        found = Some(inference.amended(&plain, &full));
    } else if let Some((inference, dialect)) = found.as_mut().zip(written) {
        let full = inference.applied_to(&plain).with(Term::Writes(dialect));
        *inference = inference.clone().amended(&plain, &full);
    }
    Ok(found)
}

/// Gives a trial that has its reading the inputs and the duties that its callers show.
pub(super) fn apply(trial: &mut Trial, candidate: &Candidate, evidence: &Evidence) {
    let read = trial.inference.applied_to(&trial.target.draft);
    let held = holding::held(evidence, read.with_all(feeding::resource(evidence, &read.settle())));
    let held = if held.settle().contradiction().is_none() { held } else { read };

    let mut terms = feeding::terms(evidence, &held, candidate.file.syntax);
    terms.extend(holding::screen(evidence, &held.settle(), Manner::of(candidate).rounds));
    let inference = trial.inference.clone().amended(&trial.target.draft, &held);
    state(trial, terms);
    trial.adopt(inference);
}

/// For an entry whose inputs were narrowed by its callers, and still are: takes them from today's
/// callers, so that a new one is not missed. Gives the keys that are out of date.
pub(super) fn trace_anew(
    trial: &mut Trial,
    candidate: &Candidate,
    evidence: &Evidence,
) -> Vec<&'static str> {
    let recorded = trial.target.draft.clone();
    if !is_narrowed(&recorded) {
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
    let mut terms = feeding::terms(evidence, &read, candidate.file.syntax);
    terms.extend(feeding::resource(evidence, &read.settle()));
    trial.target.draft = open;
    state(trial, terms);
    trial.adopt(trial.inference.clone());
    recorded.keys_that_differ(&trial.target.draft)
}

/// Whether it is tried on less than all that people write.
pub(crate) fn is_narrowed(draft: &Draft) -> bool {
    matches!(draft.fed_by, FedBy::Platform | FedBy::Literals) || draft.only.is_some()
}

/// Adds terms as if they were flags, in place of any of the same key.
fn state(trial: &mut Trial, terms: Vec<Term>) {
    let target = &mut trial.target;
    target.flags.retain(|flag| terms.iter().all(|term| term.key() != flag.key));
    target.flags.extend(terms.iter().map(Flag::from));
    target.draft = target.draft.with_all(terms);
}
