//! Makes the findings of each handler, once all have been run and can speak for their helpers.

use std::collections::{BTreeMap, HashMap};

use super::candidate::Identity;
use super::entry::{Entry, Judged, Status};
use super::grounds::{Alone, Grounds, Neighbours, Standing};
use super::severity;
use crate::contract::cause::{self, Cause};
use crate::contract::{AnswerRule, Failure, Severity};
use crate::corpus::Case;
use crate::dialect::Tier;
use crate::finding::{Finding, Lowered, Subject};
use crate::harness::change::{Change, Row};
use crate::harness::run::Detail;

type Verdict = (Severity, Option<Lowered>);

/// One handler among all that were judged.
struct Among<'a> {
    own: &'a Judged,
    helpers: &'a [Identity],
    others: &'a HashMap<&'a Identity, Vec<&'a Judged>>,
}

impl Among<'_> {
    fn uses_of(&self, function: &Identity) -> &[&Judged] {
        self.others.get(function).map_or(&[], Vec::as_slice)
    }
}

impl Neighbours for Among<'_> {
    fn shield(&self, case: &Case) -> bool {
        let copes = |caller: &Identity| {
            let uses = self.uses_of(caller);
            uses.iter().any(|it| it.copes_with(case, &self.own.contract))
                && !uses.iter().any(|it| it.is_wrong_on(case))
        };
        self.own.basis.evidence.is_shielded(&self.own.contract, case, copes)
    }

    fn failure_of_helper(&self, case: &Case) -> Option<&Failure> {
        let helpers = self.helpers.iter().flat_map(|helper| self.uses_of(helper));
        helpers.flat_map(|helper| &helper.basis.failures).find(|it| it.case == *case)
    }
}

pub(super) fn settle(entries: &mut [Entry]) {
    let mut by_identity = HashMap::<&Identity, Vec<&Judged>>::new();
    for entry in entries.iter() {
        by_identity.entry(&entry.identity).or_default().extend(entry.judged());
    }
    let of_entry = |entry: &Entry| {
        let own = entry.judged()?;
        let settled = settled(own, &Among { own, helpers: &entry.helpers, others: &by_identity });
        Some((findings(own, settled.clone()), settled))
    };
    let all = Vec::from_iter(entries.iter().map(of_entry));
    for (entry, found) in entries.iter_mut().zip(all) {
        if let (Status::Judged(judged), Some((findings, settled))) = (&mut entry.status, found) {
            let is_waived = |it: &Finding| it.lowered.is_some_and(Lowered::is_waiver);
            (judged.waived, judged.run.findings) = findings.into_iter().partition(is_waived);
            let lowered = |((_, reason), failures): (Verdict, _)| Some((reason?, failures));
            judged.basis.lowered = settled.into_iter().filter_map(lowered).collect();
        }
    }
}

fn findings(judged: &Judged, settled: Vec<(Verdict, Vec<Failure>)>) -> Vec<Finding> {
    let Judged { contract, basis, run, .. } = judged;
    let mut findings = Vec::new();
    for finding in &run.findings {
        findings.push(regression(judged, finding.clone()));
    }
    let mut causes: Vec<Cause> = Vec::new();
    let mut verdicts = Vec::new();
    // Errors come first. They take in the slighter faults that are of the same cause.
    for ((severity, lowered), mut failures) in settled {
        if lowered.is_none_or(|reason| !reason.is_waiver() && !reason.is_of_absent_input()) {
            let is_grave = |(own, reason): &Verdict| {
                *own == Severity::Error || *reason == Some(Lowered::Accepted)
            };
            let errors = verdicts.partition_point(is_grave);
            let open = if lowered.is_some() { &mut causes[..errors] } else { &mut causes[..] };
            failures = failures.into_iter().filter_map(|it| cause::absorb(open, it)).collect();
        }
        if severity == Severity::Error || !basis.reports_only_errors {
            causes.extend(cause::group(contract, failures));
            verdicts.resize(causes.len(), (severity, lowered));
        }
    }
    for (cause, (severity, lowered)) in causes.iter().zip(verdicts) {
        findings.push(Finding { severity, lowered, ..basis.reporter.finding(&run.grid, cause) });
    }
    for finding in &mut findings {
        if let Subject::Handler { case, .. } = &finding.subject {
            finding.trace = basis.evidence.trace_for(contract, case);
        }
    }
    findings.sort_by_key(|finding| (finding.severity, finding.is_hostile()));
    findings
}

/// Errors first, then the accepted ones, then the faults that were lowered, and then the warnings on odd inputs.
fn settled(judged: &Judged, neighbours: &dyn Neighbours) -> Vec<(Verdict, Vec<Failure>)> {
    let grounds = grounds(judged, judged.basis.standing, neighbours);
    let mut settled = BTreeMap::<_, Vec<Failure>>::new();
    for failure in &judged.basis.failures {
        settled.entry(severity::settle(grounds, failure)).or_default().push(failure.clone());
    }
    let mut settled = Vec::from_iter(settled);
    settled.sort_by_key(|((severity, lowered), _)| {
        (*severity, *lowered != Some(Lowered::Accepted), lowered.is_none())
    });
    settled
}

/// A finding of the comparison with the base, which has made an error of each everyday loss.
fn regression(judged: &Judged, finding: Finding) -> Finding {
    let Subject::Handler { case, .. } = &finding.subject else { return finding };
    let call = judged.basis.calls.iter().find(|(own, _)| own == case);
    let Some(mut failure) = call.and_then(|(_, it)| Failure::of(&judged.contract, case, it)) else {
        return finding;
    };
    failure.fault.severity = finding.severity;
    let is_excused =
        failure.tier == Tier::Everyday && is_only_as_its_author_meant(judged, failure.fault.rule);
    let standing = if is_excused { judged.basis.standing } else { Standing::Regressed };
    let (severity, lowered) = severity::settle(grounds(judged, standing, &Alone), &failure);
    Finding { severity, lowered, ..finding }
}

/// A fix may turn a crash into the refusal or the rounding that the source spells out. This tells
/// whether each input that has regressed to a rule is of that kind.
fn is_only_as_its_author_meant(judged: &Judged, rule: AnswerRule) -> bool {
    let Detail::Compared { rows, .. } = &judged.run.detail else { return false };
    let plain = grounds(judged, judged.basis.standing, &Alone);
    let is_meant = |row: &Row| {
        let failure = Failure::of(&judged.contract, &row.case, &row.after.outcome);
        let Some(failure) = failure.filter(|it| it.fault.rule == rule) else { return true };
        let reason = severity::settle(plain, &failure).1;
        let is_excused = match rule {
            AnswerRule::RefusesValid => reason.is_some(),
            _ => matches!(reason, Some(Lowered::RoundsOnPurpose | Lowered::NearMiss)),
        };
        row.before.fault.is_some() && is_excused
    };
    let is_everyday = |row: &&Row| judged.contract.tier_of(&row.case) == Tier::Everyday;
    rows.iter().filter(|row| row.change == Change::Regressed).filter(is_everyday).all(is_meant)
}

pub(super) fn grounds<'a>(
    judged: &'a Judged,
    standing: Standing,
    neighbours: &'a dyn Neighbours,
) -> Grounds<'a> {
    let Judged { contract, doubt, basis, .. } = judged;
    let (evidence, manner, calls) = (&basis.evidence, &basis.manner, &basis.calls[..]);
    let (doubt, accepted) = (doubt.as_ref(), &basis.accepted);
    Grounds { contract, evidence, manner, doubt, standing, calls, accepted, neighbours }
}
