//! Holds a handler that has changed to what it did at the base revision.

use super::base::Past;
use super::candidate::Candidate;
use super::control::reason_for;
use super::entry::{Entry, Status};
use super::judging::{self, Attempt};
use super::not_run::NotRun;
use super::plan::Plan;
use super::trying::{Reached, Tried};
use crate::corpus::Case;
use crate::error::Result;
use crate::finding::Flag;
use crate::harness::change::Change;
use crate::harness::diff::{changed_contract, diff};
use crate::harness::run::Detail;
use crate::harness::sides::Pairing;
use crate::harness::target::Target;
use crate::harness::test;

pub(super) struct Comparison<'a> {
    pub past: &'a Past,
    pub old: &'a Candidate,
    pub today: &'a Plan,
    pub new: &'a Candidate,
}

impl Comparison<'_> {
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let (Some(language), Some(_)) = (judging::runnable(self.new), judging::runnable(self.old))
        else {
            return judging::entries(self.today, self.new);
        };
        let now = judging::attempts(self.today, self.new, language)?;
        let mut entries = Vec::new();
        if now.iter().any(|attempt| attempt.target.records.is_some()) {
            for after in now {
                let before = self.as_configured(&after.target)?;
                entries.extend(self.entry(Some(before), Some(after))?);
            }
        } else {
            // Both sides try their likely calls in the same order.
            let mut now = now.into_iter();
            for before in judging::attempts(&self.past.plan, self.old, language)? {
                entries.extend(self.entry(Some(before), now.next())?);
            }
            for after in now {
                entries.extend(self.entry(None, Some(after))?);
            }
        }
        Ok(judging::with_one_not_run(entries))
    }

    fn entry(&self, before: Option<Attempt>, after: Option<Attempt>) -> Result<Option<Entry>> {
        match (before, after) {
            (Some(Attempt { tried: Tried::Handler(before), .. }), after) => {
                self.compare(*before, after).map(Some)
            }
            // Without the old side, an old fault would pass for a new one.
            (Some(Attempt { tried: Tried::NotRun(NotRun::Machine(cause)), target }), _) => {
                let why = NotRun::Machine(format!("at {}: {cause}", self.past.checkout.revision()));
                Ok(Some(Entry::not_run(self.new, self.today.moved(&target, self.new), why)))
            }
            (_, Some(after)) => judging::conclude(self.today, self.new, after),
            (_, None) => Ok(None),
        }
    }

    /// The old code under the contract of today's entry, and called as suits the old code.
    fn as_configured(&self, today: &Target) -> Result<Attempt> {
        let plan = &self.past.plan;
        let called_as = |call: &Target| {
            let old = Target { options: call.options.clone(), ..plan.moved(today, self.old) };
            judging::attempt_configured(plan, self.old, old)
        };
        if let Some(entry) = self.old_entry(today) {
            return called_as(&entry);
        }
        // A new entry may be wrong, or be written for new parameters.
        let as_today = called_as(today)?;
        let count = |it: &Candidate| it.function.parameters.len();
        if matches!(as_today.tried, Tried::Handler(_)) && count(self.old) == count(self.new) {
            return Ok(as_today);
        }
        let resource = today.draft.settle().unit.resource();
        let found = judging::attempts(plan, self.old, today.handler.language)?;
        let reached = found.into_iter().filter_map(|attempt| match attempt.tried {
            Tried::Handler(reached) => Some(reached.trial),
            _ => None,
        });
        match reached.min_by_key(|trial| trial.contract.unit.resource() != resource) {
            Some(trial) => called_as(&trial.target),
            None => Ok(as_today),
        }
    }

    /// The revision's entry of the same name, or else its only one for this handler.
    fn old_entry(&self, today: &Target) -> Option<Target> {
        let name = |it: &Target| Some(it.records.as_ref()?.snapshot.file_name()?.to_owned());
        let mut entries = self.past.plan.configured(self.old, today.handler.language);
        if entries.len() > 1 || self.today.configured(self.new, today.handler.language).len() > 1 {
            entries.retain(|entry| name(entry) == name(today));
        }
        entries.pop()
    }

    fn compare(&self, mut before: Reached, after: Option<Attempt>) -> Result<Entry> {
        let old = before.trial.target.clone();
        let (target, now) = match after {
            Some(Attempt { tried: Tried::Handler(now), .. })
                if now.trial.target.records.is_some()
                    || (now.doubt.is_none() && old.records.is_none()) =>
            {
                (now.trial.target.clone(), Some(now))
            }
            Some(after) if after.target.records.is_some() => (after.target, None),
            // It may have stopped behaving as a handler, which is the worst of regressions.
            _ => (self.today.moved(&old, self.new), None),
        };
        let evidence = match &now {
            Some(now) => now.evidence.clone(),
            None => self.today.evidence_for_any_input(self.new),
        };
        let exposed = match now.filter(|now| now.evidence.gist() != before.evidence.gist()) {
            Some(now) => self.exposed(&mut before, *now)?,
            None => None,
        };
        let changed_contract = self.old_entry(&target).and_then(|then| {
            let keys = then.draft.keys_that_differ(&target.draft);
            changed_contract(&target, self.past.checkout.revision(), &keys)
        });
        let is_configured = target.records.is_some();
        let mut target = Target { records: None, ..target };
        if before.is_pinned && !is_configured {
            // Inference alone would not come to the reading that the callers corrected.
            let reading = before.trial.inference.needed_terms(&old.draft);
            target.flags.extend(reading.iter().map(Flag::from));
            (target.draft, before.is_pinned) = (target.draft.with_all(reading), false);
        }
        let revision = self.past.checkout.revision();
        let label = format!("{} at {revision}", target.label);
        let pairing = Pairing {
            old: vec![Target { label, draft: target.draft.clone(), ..old }],
            new: target.clone(),
            checkout: Some(&self.past.checkout),
            changed_keys: Vec::new(),
        };
        let mut run = match diff(&pairing, None) {
            Ok(run) => run,
            Err(error) => {
                let why = reason_for(error, target.handler.language, self.today)?;
                return Ok(self.lost(target, why));
            }
        };
        let Detail::Compared { rows, .. } = &run.detail else {
            return Ok(self.lost(target, NotRun::NotFound));
        };
        let calls = rows.iter().map(|row| (row.case.clone(), row.after.outcome.clone())).collect();
        let regressions = rows.iter().filter(|row| row.change == Change::Regressed);
        let regressed: Vec<Case> = regressions.map(|row| row.case.clone()).collect();
        run.findings.extend(changed_contract);
        (before.trial.target, before.evidence) = (target, evidence);
        before.trial.adopt(before.trial.inference.clone());
        let mut entry = judging::judged(self.new, before, run, calls);
        let Status::Judged(compared) = &mut entry.status else { return Ok(entry) };
        // The faults that it already had pass.
        compared.basis.failures.clear();
        let Some(mut exposed) = exposed else { return Ok(entry) };
        if let Status::Judged(judged) = &mut exposed.status {
            judged.basis.failures.retain(|failure| !regressed.contains(&failure.case));
            std::mem::swap(&mut judged.run, &mut compared.run);
        }
        Ok(exposed)
    }

    /// Today's entry, with only the errors that a change of its callers may have brought out.
    fn exposed(&self, before: &mut Reached, now: Reached) -> Result<Option<Entry>> {
        let old_errors = match test::judge(&mut before.trial, None, &[]) {
            Ok((_, calls)) => judging::erring_cases(self.old, before, &calls),
            Err(error) => {
                let why = reason_for(error, now.trial.target.handler.language, self.today)?;
                return Ok(Some(Entry::not_run(self.new, now.trial.target, why)));
            }
        };
        let attempt =
            Attempt { target: now.trial.target.clone(), tried: Tried::Handler(Box::new(now)) };
        let mut entry = judging::conclude(self.today, self.new, attempt)?;
        if let Some(Entry { status: Status::Judged(judged), .. }) = &mut entry {
            judged.basis.failures.retain(|failure| !old_errors.contains(&failure.case));
            judged.basis.reports_only_errors = true;
        }
        Ok(entry)
    }

    fn lost(&self, target: Target, why: NotRun) -> Entry {
        let mut entry = Entry::not_run(self.new, target, why);
        entry.fail(&format!("was judged at {}, and no longer is", self.past.checkout.revision()));
        entry
    }
}
