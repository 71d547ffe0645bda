//! `--base`: holds each handler to what it was at a revision, so that only the change is judged.

use super::candidate::Candidate;
use super::entry::Entry;
use super::judging::{self, Attempt};
use super::plan::Plan;
use super::trying::{Reached, Tried};
use super::{files, find};
use crate::error::Result;
use crate::exclusion::is_excluded;
use crate::harness::base::Checkout;
use crate::harness::diff::diff;
use crate::harness::run::Detail;
use crate::harness::sides::Pairing;
use crate::harness::target::Target;
use crate::source;

/// The repository as it was.
pub(super) struct Base {
    checkout: Checkout,
    plan: Plan,
    candidates: Vec<Candidate>,
}

impl Base {
    pub fn open(today: &Plan, revision: &str) -> Result<Self> {
        let checkout = Checkout::new(&today.place.directory, revision)?;
        let place = checkout.old_place(&today.place)?;
        // All of it is searched, since a handler may have moved into the folders that were named.
        let roots = vec![checkout.top().to_owned()];
        let plan = Plan {
            roots,
            place,
            excluded: ignore::gitignore::Gitignore::empty(),
            configured: Vec::new(),
            ..today.clone()
        };
        let mut files = files::collect(&plan.roots, &plan.excluded, &mut Vec::new());
        let named: Vec<_> = today
            .roots
            .iter()
            .map(|root| plan.place.resolve(root))
            .filter(|it| it.exists() && *it != plan.roots[0])
            .collect();
        files.extend(files::collect(&named, &plan.excluded, &mut Vec::new()));
        files.sort_by(|a, b| (&a.path, !a.is_named).cmp(&(&b.path, !b.is_named)));
        files.dedup_by(|a, b| a.path == b.path);
        let candidates = find::candidates(&files, &mut Vec::new());
        Ok(Self { checkout, plan, candidates })
    }

    pub fn revision(&self) -> &str {
        self.checkout.revision()
    }

    /// Today's functions that were candidates and have lost their signs, as a bad change may.
    pub fn add_former(&self, today: &Plan, candidates: &mut Vec<Candidate>) {
        for old in &self.candidates {
            let Some(file) = self.checkout.in_tree(&old.function.file) else { continue };
            let is_there = candidates
                .iter()
                .any(|it| it.function.file == file && it.function.name == old.function.name);
            if is_there
                || !today.roots.iter().any(|root| file.starts_with(root))
                || is_excluded(&today.excluded, &file)
            {
                continue;
            }
            let Ok(text) = source::read(&file) else { continue };
            candidates.extend(find::by_name(old, &file, &text));
        }
    }

    pub fn entries(&self, today: &Plan, candidate: &Candidate) -> Result<Vec<Entry>> {
        let (Some(language), Some(old)) = (judging::runnable(candidate), self.former(candidate))
        else {
            return judging::entries(today, candidate);
        };
        let new_attempts = judging::attempts(today, candidate, language)?;
        let mut old_attempts = judging::attempts(&self.plan, old, language)?.into_iter();
        let mut entries = Vec::new();
        for new in new_attempts {
            let before = old_attempts.next().and_then(|attempt| match attempt.tried {
                Tried::Handler(reached) => Some(*reached),
                _ => None,
            });
            entries.extend(match before {
                Some(before) => self.compare(today, candidate, before, new)?,
                None => judging::conclude(candidate, new)?,
            });
        }
        Ok(entries)
    }

    fn compare(
        &self,
        today: &Plan,
        candidate: &Candidate,
        before: Reached,
        new: Attempt,
    ) -> Result<Option<Entry>> {
        let old = before.trial.target.clone();
        let target = match &new.tried {
            _ if new.target.store.is_some() => Target { store: None, ..new.target },
            Tried::Handler(now) if now.doubt.is_none() => now.trial.target.clone(),
            // It may have stopped behaving as a handler, which is the worst of regressions.
            _ => today.target(candidate, old.handler.language, &before.shape),
        };
        let old = Target {
            label: format!("{} at {}", target.label, self.revision()),
            draft: target.draft.clone(),
            ..old
        };
        let pairing = Pairing {
            old: vec![old],
            new: target.clone(),
            checkout: Some(&self.checkout),
            changed_keys: Vec::new(),
        };
        let run = match diff(&pairing, None) {
            Ok(run) => run,
            Err(error) => {
                let tried = match judging::not_run(error, &target)? {
                    Tried::NotRun(why) => {
                        Tried::NotRun(format!("it ran at {}, and now {why}", self.revision()))
                    }
                    tried => tried,
                };
                return judging::conclude(candidate, Attempt { tried, target });
            }
        };
        let calls = match &run.detail {
            Detail::Compared { rows, .. } => {
                rows.iter().map(|row| (row.case.clone(), row.after.outcome.clone())).collect()
            }
            _ => Vec::new(),
        };
        let mut reached = before;
        reached.trial.target = target;
        Ok(Some(judging::judged(candidate, reached, run, calls)))
    }

    /// The same function at the revision. If it has moved or was renamed, that one is gone today.
    fn former(&self, candidate: &Candidate) -> Option<&Candidate> {
        let Candidate { function, .. } = candidate;
        let file_today = |old: &Candidate| self.checkout.in_tree(&old.function.file);
        let is_in_place = |old: &&Candidate| file_today(old).as_ref() == Some(&function.file);
        let has_name = |old: &&Candidate| old.function.name == function.name;
        let is_gone = |old: &&Candidate| {
            let text = file_today(old).and_then(|file| Some((source::read(&file).ok()?, file)));
            text.is_none_or(|(text, file)| find::by_name(old, &file, &text).is_none())
        };
        let has_code = |old: &&Candidate| {
            let renamed = old.code.replace(old.function.own_name(), function.own_name());
            renamed.split_whitespace().eq(candidate.code.split_whitespace())
        };
        let all = || {
            self.candidates.iter().filter(|old| {
                judging::runnable(old).is_some_and(|it| Some(it) == judging::runnable(candidate))
            })
        };
        all()
            .filter(has_name)
            .find(is_in_place)
            .or_else(|| all().filter(|old| has_name(old) || has_code(old)).find(is_gone))
    }
}
