//! From a candidate to its entries: its shapes are tried, and the harness judges what they reach.

use std::collections::HashSet;

use super::candidate::Candidate;
use super::control::reason_for;
use super::doubt::{self, Doubt, Suspicion};
use super::entry::{Basis, Entry, Judged, Status};
use super::evidence::input_of;
use super::grounds::{Alone, Grounds, Standing};
use super::manner::Manner;
use super::not_run::NotRun;
use super::plan::Plan;
use super::reading;
use super::severity;
use super::signs::Naming;
use super::trying::{Reached, Tried, try_shapes};
use crate::adapter::Language;
use crate::contract::{Failure, Outcome, Severity};
use crate::corpus::Case;
use crate::error::Result;
use crate::finding::Flag;
use crate::harness::findings::Reporter;
use crate::harness::run::Run;
use crate::harness::target::Target;
use crate::harness::{opening, test};
use crate::silence::Silence;

/// In bytes. A longer input that it gets right says nothing of a helper or of a rival reading.
const LONGEST_KEPT: usize = 100;

/// One way in which a candidate is used, with the target that is likeliest to suit it.
pub(super) struct Attempt {
    pub target: Target,
    pub tried: Tried,
}

/// None if it is dismissed, and two if an argument chooses between CPU and memory.
pub(super) fn entries(plan: &Plan, candidate: &Candidate) -> Result<Vec<Entry>> {
    let Some(language) = runnable(candidate) else {
        let Naming { has_measure, has_verb, times, .. } = candidate.naming;
        let is_real = candidate.language().is_some() || has_measure || (has_verb && !times);
        let entry = listed(plan, candidate);
        return Ok(vec![if is_real {
            entry
        } else {
            Entry { status: Status::Unconfirmed, ..entry }
        }]);
    };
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
    let gravity = |entry: &Entry| {
        (entry.is_machines_fault(), entry.failure.is_some(), !entry.is_unconfirmed())
    };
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
    let shape = plan.shapes(candidate, language).concat().into_iter().next().unwrap_or_default();
    plan.target(candidate, language, &shape)
}

pub(super) fn attempts(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
) -> Result<Vec<Attempt>> {
    let mut attempts = Vec::new();
    for target in plan.configured(candidate, language) {
        attempts.push(attempt_configured(plan, candidate, target)?);
    }
    if attempts.is_empty() {
        for shapes in plan.shapes(candidate, language) {
            let target =
                plan.target(candidate, language, &shapes.first().cloned().unwrap_or_default());
            attempts
                .push(Attempt { target, tried: try_shapes(plan, candidate, language, shapes)? });
        }
    }
    Ok(attempts)
}

pub(super) fn attempt_configured(
    plan: &Plan,
    candidate: &Candidate,
    target: Target,
) -> Result<Attempt> {
    let mut trial = match opening::open(&target) {
        Ok(trial) => trial,
        Err(error) => {
            let why = reason_for(error, target.handler.language, plan)?;
            return Ok(Attempt { target, tried: Tried::NotRun(why) });
        }
    };
    let language = target.handler.language;
    let shapes = plan.shapes(candidate, language).concat();
    let shape = shapes
        .iter()
        .find(|shape| plan.target(candidate, language, shape).options == target.options);
    let evidence = match shape {
        Some(shape) => plan.evidence(candidate, &input_of(shape)),
        None => plan.evidence_for_any_input(candidate),
    };
    let leniency = target.records.as_ref().map(|it| it.leniency.clone()).unwrap_or_default();
    let stale_keys = match leniency.is_traced {
        true => reading::trace_anew(&mut trial, candidate, &evidence),
        false => Vec::new(),
    };
    let recorded = leniency.doubt.map(|words| Suspicion { words, rivals: leniency.rivals });
    let doubt = recorded.or_else(|| doubt::of_inference(&trial.inference, true));
    let target = trial.target.clone();
    let reached = Reached { trial, doubt, evidence, is_pinned: false, stale_keys };
    Ok(Attempt { target, tried: Tried::Handler(Box::new(reached)) })
}

pub(super) fn conclude(
    plan: &Plan,
    candidate: &Candidate,
    Attempt { target, tried }: Attempt,
) -> Result<Option<Entry>> {
    let mut reached = match tried {
        Tried::Handler(reached) => reached,
        Tried::NotRun(why) => return Ok(Some(Entry::not_run(candidate, target, why))),
        Tried::Unconfirmed => {
            return Ok(Some(Entry::new(
                candidate,
                target.label,
                target.flags,
                Status::Unconfirmed,
            )));
        }
        Tried::Dismissed => return Ok(None),
    };
    Ok(Some(match test::judge(&mut reached.trial, None, &[]) {
        // Its findings are made anew, once each fault has its severity.
        Ok((run, calls)) => judged(candidate, *reached, Run { findings: Vec::new(), ..run }, calls),
        Err(error) => {
            let why = reason_for(error, target.handler.language, plan)?;
            Entry::not_run(candidate, reached.trial.target, why)
        }
    }))
}

pub(super) fn judged(
    candidate: &Candidate,
    Reached { trial, doubt, evidence, is_pinned, stale_keys }: Reached,
    run: Run,
    mut calls: Vec<(Case, Outcome)>,
) -> Entry {
    let failures: Vec<Failure> =
        calls.iter().filter_map(|(case, it)| Failure::of(&trial.contract, case, it)).collect();
    let wrong: HashSet<Case> = failures.iter().map(|failure| failure.case.clone()).collect();
    calls.retain(|(case, _)| case.input.text.len() < LONGEST_KEPT || wrong.contains(case));
    let (reporter, target) = (Reporter::of(&trial), trial.target);
    let standing = standing_of(&target);
    let (trace, manner) = (evidence.trace(), Manner::of(candidate));
    let pinned = if is_pinned { trial.inference.needed_terms(&target.draft) } else { Vec::new() };
    let judged = Judged {
        run,
        contract: trial.contract,
        doubt: doubt.map(|suspicion| Doubt::new(suspicion, &target.draft)),
        waived: Vec::new(),
        inherits_from: Vec::new(),
        is_configured: target.records.is_some(),
        pinned: pinned.iter().map(Flag::from).collect(),
        stale_keys,
        basis: Basis {
            target: target.clone(),
            inference: trial.inference,
            reporter,
            evidence,
            manner,
            standing,
            calls,
            failures,
            lowered: Vec::new(),
            reports_only_errors: false,
            wrong,
            accepted: HashSet::new(),
        },
    };
    let entry = Entry::new(candidate, target.label, target.flags, Status::Judged(Box::new(judged)));
    Entry { trace, ..entry }
}

/// The cases on which a handler has an error, as far as it shows alone.
pub(super) fn erring_cases(
    candidate: &Candidate,
    reached: &Reached,
    calls: &[(Case, Outcome)],
) -> HashSet<Case> {
    let Reached { trial, evidence, .. } = reached;
    let doubt = reached.doubt.clone().map(|suspicion| Doubt::new(suspicion, &trial.target.draft));
    let grounds = Grounds {
        contract: &trial.contract,
        evidence,
        manner: &Manner::of(candidate),
        doubt: doubt.as_ref(),
        standing: standing_of(&trial.target),
        calls,
        accepted: &HashSet::new(),
        neighbours: &Alone,
    };
    let failures = calls.iter().filter_map(|(case, it)| Failure::of(&trial.contract, case, it));
    let errors = failures.filter(|it| severity::settle(grounds, it).0 == Severity::Error);
    errors.map(|failure| failure.case).collect()
}

fn standing_of(target: &Target) -> Standing {
    let is_stated = target.records.as_ref().is_some_and(|records| !records.leniency.is_granted);
    if is_stated { Standing::Stated } else { Standing::Inferred }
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
