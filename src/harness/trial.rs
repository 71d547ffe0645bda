//! A handler whose worker is running, with the contract that it is held to.

use std::path::PathBuf;

use super::run::{Detail, Run};
use super::target::Target;
use crate::adapter::{Definition, Prepared};
use crate::contract::infer::Inference;
use crate::contract::{Grid, Settled};
use crate::corpus::Case;
use crate::error::{Error, Obstacle, Result, bail};
use crate::finding::Finding;
use crate::printable::printable;
use crate::worker::Runner;

pub(crate) struct Trial {
    pub target: Target,
    pub runner: Runner,
    pub contract: Settled,
    pub inference: Inference,
    pub prepared: Prepared,
}

impl Trial {
    /// Starts the handler. Whatever its draft leaves open has its default, until `adopt`.
    pub fn start(target: &Target) -> Result<Self> {
        let contract = target.draft.settle();
        let start = || {
            let (calling, limit) = (target.calling(), target.budgets.startup);
            let prepared =
                target.handler.prepare(&target.options, &target.place, calling, limit)?;
            Ok((Runner::start(&prepared.launch, target.budgets)?, prepared))
        };
        let (runner, prepared) = start().map_err(|error| match error {
            Error::Obstructed(_, Obstacle::DoesNotLoad(_) | Obstacle::Unsuited(_)) => error
                .reworded(|why| {
                    Vec::from_iter([why].into_iter().chain(target.call_to_try())).join("\n")
                }),
            error => error,
        })?;
        if contract.does.takes_pair() && !runner.greeting().pairs {
            bail!(
                "{}: --does {} needs a worker that reads `other`, and says so with \"pairs\":true in \
                 its greeting",
                printable(&target.label),
                contract.does
            );
        }
        Ok(Self {
            target: target.clone(),
            runner,
            contract,
            inference: Inference::default(),
            prepared,
        })
    }

    pub fn adopt(&mut self, inference: Inference) {
        self.contract = inference.applied_to(&self.target.draft).settle();
        self.inference = inference;
    }

    /// Whether a built-in or generated case is one for this handler.
    pub fn accepts(&self, case: &Case) -> bool {
        self.contract.lets_through(case) && self.target.handler.can_carry(case)
    }

    pub fn usable(&self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.retain(|case| self.accepts(case));
        cases
    }

    /// The worker's word counts before the adapter's guess, unless its code is a stranger's or a slice.
    pub fn definition(&self) -> Option<Definition> {
        let greeting = self.runner.greeting();
        let is_trusted = self.target.place.sandbox.is_none() && self.prepared.cut.is_none();
        let Some(file) = greeting.file.as_ref().filter(|_| is_trusted) else {
            return self.prepared.definition.clone();
        };
        Some(Definition {
            file: self.target.place.directory.join(file),
            line: greeting.line.unwrap_or(1),
        })
    }

    /// The files that hold its code, as far as reading tells. That of its definition comes first.
    pub fn files(&self) -> Vec<PathBuf> {
        let Target { handler, options, place, .. } = &self.target;
        self.definition().map_or_else(Vec::new, |it| handler.files(options, place, &it))
    }

    /// The result of the trial, with the notes that any command may have.
    pub fn finish(&self, findings: Vec<Finding>, own_notes: Vec<String>, detail: Detail) -> Run {
        let mut notes = Vec::from_iter(self.inference.doubt.note());
        let doubts = self.prepared.doubts.iter().chain(&self.runner.greeting().millicore_doubts);
        notes.extend(doubts.map(|doubt| printable(doubt)));
        notes.extend(own_notes);
        if self.runner.has_given_up() {
            notes.push(
                "so many calls ran over budget that the remaining inputs were skipped".into(),
            );
        } else if self.runner.skipped > 0 {
            let count = self.runner.skipped;
            notes.push(format!(
                "{count} inputs were not tried, as others like them ran over budget"
            ));
        }
        Run {
            label: self.target.label.clone(),
            inferred: self.inference.terms(&self.target.draft),
            grid: Grid::default(),
            findings,
            notes,
            calls: self.runner.calls,
            detail,
        }
    }
}
