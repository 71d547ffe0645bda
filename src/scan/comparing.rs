//! Holds a handler that has changed to what it did at the base revision.

use super::base::Past;
use super::candidate::Candidate;
use super::control::reason_for;
use super::entry::Entry;
use super::judging::{self, Attempt};
use super::not_run::NotRun;
use super::plan::Plan;
use super::trying::{Reached, Tried};
use crate::error::Result;
use crate::harness::diff::diff;
use crate::harness::run::Detail;
use crate::harness::sides::Pairing;
use crate::harness::target::Target;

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
        let then = match now.iter().any(|attempt| attempt.target.store.is_some()) {
            true => {
                now.iter().enumerate().map(|it| self.as_configured(it)).collect::<Result<_>>()?
            }
            false => judging::attempts(&self.past.plan, self.old, language)?,
        };

        let (mut entries, mut now) = (Vec::new(), now.into_iter());
        for Attempt { target, tried } in then {
            let after = now.next();
            entries.extend(match (tried, after) {
                (Tried::Handler(before), after) => Some(self.compare(*before, after)?),
                // Without the old side, an old fault would pass for a new one.
                (Tried::NotRun(why), _) if why.is_of_machine() => {
                    Some(Entry::not_run(self.new, self.today.moved(&target, self.new), why))
                }
                (_, Some(after)) => judging::conclude(self.today, self.new, after)?,
                (_, None) => None,
            });
        }
        for after in now {
            entries.extend(judging::conclude(self.today, self.new, after)?);
        }
        entries.dedup_by(|a, b| a.judged().is_none() && b.judged().is_none());
        Ok(entries)
    }

    /// The old code under today's contract, called as the revision's entry says or else as today's.
    fn as_configured(&self, (index, after): (usize, &Attempt)) -> Result<Attempt> {
        let (plan, target) = (&self.past.plan, &after.target);
        let mut old = plan.moved(target, self.old);
        if let Some(entry) = plan.configured(self.old, target.handler.language).get(index) {
            old.options = entry.options.clone();
        }
        judging::attempt_configured(plan, old)
    }

    fn compare(&self, mut before: Reached, after: Option<Attempt>) -> Result<Entry> {
        let old = before.trial.target.clone();
        let target = match after {
            Some(after) if after.target.store.is_some() => after.target,
            Some(Attempt { tried: Tried::Handler(now), .. })
                if now.doubt.is_none() && old.store.is_none() =>
            {
                now.trial.target
            }
            // It may have stopped behaving as a handler, which is the worst of regressions.
            _ => self.today.moved(&old, self.new),
        };
        let target = Target { store: None, ..target };
        let revision = self.past.checkout.revision();
        let label = format!("{} at {revision}", target.label);
        let pairing = Pairing {
            old: vec![Target { label, draft: target.draft.clone(), ..old }],
            new: target.clone(),
            checkout: Some(&self.past.checkout),
            changed_keys: Vec::new(),
        };
        let run = match diff(&pairing, None) {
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
        before.trial.target = target;
        Ok(judging::judged(self.new, before, run, calls))
    }

    fn lost(&self, target: Target, why: NotRun) -> Entry {
        let mut entry = Entry::not_run(self.new, target, why);
        entry.fail(&format!("was judged at {}, and no longer is", self.past.checkout.revision()));
        entry
    }
}
