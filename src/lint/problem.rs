//! A fault at some bytes of a file, before it is given a line and a column.

use std::cell::RefCell;
use std::ops::Range;

use super::Rule;
use crate::contract::Severity;

pub(super) struct Problem {
    pub rule: Rule,
    pub severity: Severity,
    pub span: Range<usize>,
    pub path: String,
    pub message: String,
    /// What the platform would do.
    pub why: String,
    pub help: String,
    pub edit: Option<Edit>,
}

#[derive(Clone)]
pub(super) struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

/// A problem that is still being described. It is recorded when it is dropped.
pub(super) struct PendingProblem<'a> {
    pub problem: Option<Problem>,
    pub sink: &'a RefCell<Vec<Problem>>,
    /// Whether it holds only while a variable or parameter keeps its default.
    pub rests_on_default: bool,
}

impl PendingProblem<'_> {
    pub fn why(self, why: impl Into<String>) -> Self {
        self.with(|problem| problem.why = why.into())
    }

    pub fn fix(self, edit: Option<Edit>) -> Self {
        self.with(|problem| problem.edit = edit)
    }

    /// Makes an error a warning, for where the platform accepts the value after all.
    pub fn tolerated_if(self, is_tolerated: bool, why: &str) -> Self {
        if is_tolerated {
            self.with(|problem| problem.severity = Severity::Warning).why(why)
        } else {
            self
        }
    }

    /// For a problem between fields, where another of them comes from a default.
    pub fn assuming_default(mut self, does: bool) -> Self {
        self.rests_on_default |= does;
        self
    }

    fn with(mut self, change: impl FnOnce(&mut Problem)) -> Self {
        self.problem.as_mut().map(change);
        self
    }
}

impl Drop for PendingProblem<'_> {
    fn drop(&mut self) {
        let Some(mut problem) = self.problem.take() else { return };
        if self.rests_on_default {
            problem.message = format!("with the default, {}", problem.message);
            problem.severity = Severity::Warning;
            problem.edit = None;
        }
        self.sink.borrow_mut().push(problem);
    }
}
