//! From a candidate to its entries: its shapes are tried, and the harness judges what they reach.

use super::candidate::Candidate;
use super::control::reason_for;
use super::entry::{Entry, Judged, Status};
use super::leniency;
use super::not_run::NotRun;
use super::plan::Plan;
use super::trying::{Reached, Tried, try_shapes};
use crate::adapter::Language;
use crate::contract::{Failure, Outcome, Severity, judge};
use crate::corpus::Case;
use crate::dialect::Tier;
use crate::error::Result;
use crate::finding::{Flag, Subject};
use crate::harness::run::{Detail, Run};
use crate::harness::target::Target;
use crate::harness::{opening, test};
use crate::silence::Silence;

/// One way in which a candidate is used, with the target that is likeliest to suit it.
pub(super) struct Attempt {
    pub target: Target,
    pub tried: Tried,
}

/// None if it is dismissed, and two if an argument chooses between CPU and memory.
pub(super) fn entries(plan: &Plan, candidate: &Candidate) -> Result<Vec<Entry>> {
    let Some(language) = runnable(candidate) else { return Ok(vec![listed(plan, candidate)]) };
    let mut entries = Vec::new();
    for attempt in attempts(plan, candidate, language)? {
        entries.extend(conclude(plan, candidate, attempt)?);
    }
    Ok(with_one_not_run(entries))
}

/// Of the uses of one candidate that were not run, the gravest stands for all.
pub(super) fn with_one_not_run(entries: Vec<Entry>) -> Vec<Entry> {
    let (mut judged, not_run): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|it| it.judged().is_some());
    let gravity = |entry: &Entry| (entry.is_machines_fault(), entry.failure.is_some());
    judged.extend(not_run.into_iter().rev().max_by_key(gravity));
    judged
}

/// Its language, unless it is not to be run.
pub(super) fn runnable(candidate: &Candidate) -> Option<&'static Language> {
    candidate.language().filter(|_| !candidate.silences().contains(&Silence::Everything))
}

/// The entry of a candidate of which nothing has been asked.
pub(super) fn listed(plan: &Plan, candidate: &Candidate) -> Entry {
    let Some(language) = candidate.language() else { return foreign(plan, candidate) };
    let target = likeliest_target(plan, candidate, language);
    let status =
        runnable(candidate).map_or(Status::NotRun(NotRun::Silenced), |_| Status::Candidate);
    Entry::new(candidate, target.label, target.flags, status)
}

pub(super) fn likeliest_target(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
) -> Target {
    let shape = language
        .shapes(&candidate.file, &candidate.function)
        .concat()
        .into_iter()
        .next()
        .unwrap_or_default();
    plan.target(candidate, language, &shape)
}

pub(super) fn attempts(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
) -> Result<Vec<Attempt>> {
    let mut attempts = Vec::new();
    for target in plan.configured(candidate, language) {
        attempts.push(attempt_configured(plan, target)?);
    }
    if attempts.is_empty() {
        for shapes in language.shapes(&candidate.file, &candidate.function) {
            let target =
                plan.target(candidate, language, &shapes.first().cloned().unwrap_or_default());
            attempts
                .push(Attempt { target, tried: try_shapes(plan, candidate, language, shapes)? });
        }
    }
    Ok(attempts)
}

pub(super) fn attempt_configured(plan: &Plan, target: Target) -> Result<Attempt> {
    let tried = match opening::open(&target) {
        Ok(trial) => {
            let recorded =
                target.records.as_ref().and_then(|records| records.leniency.doubt.clone());
            let doubt = recorded.or(trial.inference.doubt.note());
            Tried::Handler(Box::new(Reached { trial, doubt }))
        }
        Err(error) => Tried::NotRun(reason_for(error, target.handler.language, plan)?),
    };
    Ok(Attempt { target, tried })
}

pub(super) fn conclude(
    plan: &Plan,
    candidate: &Candidate,
    Attempt { target, tried }: Attempt,
) -> Result<Option<Entry>> {
    let mut reached = match tried {
        Tried::Handler(reached) => reached,
        Tried::NotRun(why) => return Ok(Some(Entry::not_run(candidate, target, why))),
        Tried::Dismissed => return Ok(None),
    };
    let (mut run, calls) = match test::judge(&mut reached.trial, None, &[]) {
        Ok(judged) => judged,
        Err(error) => {
            let why = reason_for(error, target.handler.language, plan)?;
            return Ok(Some(Entry::not_run(candidate, reached.trial.target, why)));
        }
    };
    if !is_vouched_for(&reached.trial.target) {
        let contract = &reached.trial.contract;
        for finding in &mut run.findings {
            let Subject::Handler { case, .. } = &finding.subject else { continue };
            let outcome = calls.iter().find(|(own, _)| own == case).map(|(_, outcome)| outcome);
            let failure = outcome.and_then(|outcome| Failure::of(contract, case, outcome));
            if let Some(excuse) =
                failure.and_then(|failure| leniency::excuse(candidate.code(), contract, &failure))
            {
                log::debug!("{} is excused on {case}: {excuse}", candidate.name());
                finding.severity = Severity::Warning;
            }
        }
    }
    Ok(Some(judged(candidate, *reached, run, calls)))
}

pub(super) fn judged(
    candidate: &Candidate,
    reached: Reached,
    mut run: Run,
    calls: Vec<(Case, Outcome)>,
) -> Entry {
    let Reached { trial, doubt } = reached;
    run.findings.retain(|finding| !candidate.is_silenced(finding.rule()));
    // Whatever the reading, an everyday input that has got worse since the base is a regression.
    let is_compared = matches!(run.detail, Detail::Compared { .. });
    for finding in run.findings.iter_mut().filter(|_| doubt.is_some()) {
        if !(is_compared
            && matches!(finding.subject, Subject::Handler { tier: Tier::Everyday, .. }))
        {
            finding.severity = Severity::Warning;
        }
    }
    let mut right = Vec::new();
    let mut wrong = Vec::new();
    for (case, outcome) in calls.into_iter().filter(|(case, _)| case.input.text.len() < 100) {
        match judge(&trial.contract, &case, &outcome) {
            None if outcome.has_returned() => right.push(case),
            None => {}
            Some(_) => wrong.push(case),
        }
    }
    let target = trial.target;
    let contract = trial.contract;
    let is_configured = target.records.is_some();
    let inherits_from = Vec::new();
    let is_vouched_for = is_vouched_for(&target);
    let judged =
        Judged { run, contract, doubt, inherits_from, is_configured, is_vouched_for, right, wrong };
    Entry::new(candidate, target.label, target.flags, Status::Judged(Box::new(judged)))
}

fn is_vouched_for(target: &Target) -> bool {
    target.records.as_ref().is_some_and(|records| !records.leniency.is_granted)
}

fn foreign(plan: &Plan, candidate: &Candidate) -> Entry {
    let (name, is_on_jvm) = candidate.file.syntax.foreign_name().unwrap_or_default();
    if !is_on_jvm {
        let why = NotRun::Foreign(name);
        return Entry::new(candidate, "exec:WORKER".to_owned(), Vec::new(), Status::NotRun(why));
    }
    let file = candidate.home().strip_prefix(&plan.place.directory).unwrap_or(candidate.home());
    let spelling = format!("java:{}:{}", file.display(), candidate.name());
    let flags = vec![Flag { key: "classpath", value: Some("CLASSES".to_owned()) }];
    Entry::new(candidate, spelling, flags, Status::NotRun(NotRun::Unbuilt(name)))
}
