//! The first step of every command: start the handler, and settle its contract.

use std::collections::HashSet;

use super::clues;
use super::inscrutable::inscrutable;
use super::snapshot::Snapshot;
use super::target::Target;
use super::trial::Trial;
use crate::contract::infer::{self, Answers, Inference};
use crate::contract::{Does, Outcome, Term, judge};
use crate::corpus::Case;
use crate::dialect::Tier;
use crate::error::{Error, Result, bail};
use crate::printable::printable;
use crate::worker::Skip;

/// Without a unit, the contract is the one that the snapshot has, or else is inferred.
pub(crate) fn open(target: &Target) -> Result<Trial> {
    settle(Trial::start(target)?)
}

/// The same for a handler that has started.
pub(crate) fn settle(trial: Trial) -> Result<Trial> {
    let kept = snapshot_to_keep(&trial.target).and_then(|it| kept_reading(&trial.target, &it));
    settle_with(trial, kept)
}

/// The same, unless the handler has changed so much that its snapshot's reading no longer fits.
pub(super) fn open_to_accept(target: &Target) -> Result<Trial> {
    let mut trial = Trial::start(target)?;
    let Some(snapshot) = snapshot_to_keep(target) else { return settle_with(trial, None) };
    let Some(kept) = kept_reading(target, &snapshot) else { return settle_with(trial, None) };

    let contract = kept.applied_to(&target.draft).settle();
    let were_right = snapshot.rows().filter(|(case, side)| {
        side.fault.is_none()
            && side.outcome.has_returned()
            && contract.tier_of(case) == Tier::Everyday
    });
    let mut answers = Answers::default();
    ask(&mut trial, were_right.map(|(case, _)| case.clone()).collect(), &mut answers)?;
    let is_as_it_was = |case: &Case, outcome: &Outcome| {
        snapshot.get(case).is_some_and(|side| side.outcome.stable() == outcome.stable())
            || judge(&contract, case, outcome).is_none()
    };
    let still_right =
        answers.0.iter().filter(|(case, outcome)| is_as_it_was(case, outcome)).count();
    settle_with(trial, Some(kept).filter(|_| 2 * still_right > answers.0.len()))
}

fn settle_with(mut trial: Trial, kept: Option<Inference>) -> Result<Trial> {
    let target = trial.target.clone();
    let inference = match kept {
        None if target.draft.needs_inference() => probe(&mut trial)?,
        kept => {
            let ask = |cases, answers: &mut Answers| ask(&mut trial, cases, answers);
            let Some(learnt) =
                infer::learn_own_spelling(&target.draft, kept.unwrap_or_default(), ask)?
            else {
                let why = "it reads no suffix such as M or GB, so it has no spelling of its own to be \
                           held to; name another --dialect";
                return Err(Error::unsuited(why).of_handler(&printable(&target.label)));
            };
            learnt
        }
    };
    trial.adopt(inference);
    if let Some(why) = trial.contract.contradiction() {
        bail!("{}: {why}", printable(&target.label));
    }
    Ok(trial)
}

/// A damaged snapshot is reported by the commands that hold the handler to it.
fn snapshot_to_keep(target: &Target) -> Option<Snapshot> {
    target.draft.needs_inference().then(|| Snapshot::of(target).ok()).flatten().flatten()
}

/// A better guess in a later release must not turn a gate red. `None` if the user has since
/// stated something that the snapshot's reading cannot go with.
fn kept_reading(target: &Target, snapshot: &Snapshot) -> Option<Inference> {
    let terms = match &snapshot.reading {
        Some(flags) => Term::parse_all(flags, &target.dialects)?,
        // The first release, which recorded no reading, had only conversions.
        None if target.draft.does.is_some_and(|does| does != Does::Convert) => Vec::new(),
        None => {
            let rows = Answers(
                snapshot.rows().map(|(case, side)| (case.clone(), side.outcome.clone())).collect(),
            );
            let severity = |case: &Case| Some(snapshot.get(case)?.fault?.severity);
            let configured = &target.records.as_ref()?.draft;
            infer::recover(configured, &rows, severity)?.terms(configured)
        }
    };
    let kept = Inference::kept(&target.draft, terms);
    let draft = kept.applied_to(&target.draft);
    log::debug!(
        "{}: its snapshot has {}",
        target.label,
        Term::spell_all(&kept.terms(&target.draft))
    );
    (!draft.needs_inference() && draft.settle().contradiction().is_none()).then_some(kept)
}

fn probe(trial: &mut Trial) -> Result<Inference> {
    let mut answers = Answers::default();
    let inference = read(trial, &mut answers)?;
    inference.ok_or_else(|| Error::unsuited(inscrutable(&trial.target, &answers)))
}

/// The reading that explains the handler's answers, if any does. They are added to `answers`.
pub(crate) fn read(trial: &mut Trial, answers: &mut Answers) -> Result<Option<Inference>> {
    let target = trial.target.clone();
    let clues = clues::of(trial);
    let ask = |cases, answers: &mut Answers| ask(trial, cases, answers);
    let Some(inference) = infer::infer(&target.draft, &clues, &target.dialects, answers, ask)?
    else {
        return Ok(None);
    };
    for score in &inference.scores {
        log::debug!("{}: {score}", target.label);
    }
    let (flags, doubt) = (Term::spell_all(&inference.terms(&target.draft)), inference.doubt.level);
    log::debug!("{}: inferred {flags}, with a doubt of {doubt:.2}", target.label);
    Ok(Some(inference))
}

/// The reading that the handler's name promises, whatever it answers.
pub(crate) fn read_name(trial: &Trial) -> Option<Inference> {
    infer::by_name(&trial.target.draft, &clues::of(trial))
}

/// These calls are not counted. They include what the platform would not send, so that a handler
/// is read alike whoever feeds it.
pub(crate) fn ask(trial: &mut Trial, mut cases: Vec<Case>, answers: &mut Answers) -> Result<()> {
    let mut seen = HashSet::new();
    cases.retain(|case| {
        trial.contract.passes_validator(case)
            && trial.target.handler.can_carry(case)
            && !answers.0.contains_key(case)
            && seen.insert(case.clone())
    });
    let outcomes = trial.runner.call_all(&cases, Skip::LikelyHangs)?;
    trial.runner.forget_calls();
    answers.0.extend(cases.into_iter().zip(outcomes));
    Ok(())
}
