//! The facts that each language's folder states.

use super::export::{TestFile, TestTable};
use super::options::LoadOption;
use super::phrasing::Phrasing;
use super::setup::{Setup, Start};
use crate::contract::Habits;
use crate::corpus::Value;
use crate::error::Result;
use crate::source::Syntax;
use crate::worker::PickSyntax;

#[derive(Debug)]
pub(crate) struct Language {
    /// What a handler's spelling starts with.
    pub name: &'static str,
    /// The whole spelling, for messages.
    pub form: &'static str,
    pub habits: Habits,
    /// Those of the files in which `scan` looks for its handlers.
    pub extensions: &'static [&'static str],
    /// Whether a built-in or generated input can be put to a handler at all.
    pub(super) can_carry: fn(&Value) -> bool,
    /// Whether a call or a batch starts a process, so that fuzzing must take small steps.
    pub is_slow: bool,
    /// Correct handlers to copy, as source.
    pub recipe: Option<&'static str>,
    /// Divides the rest of a spelling into its target and its name.
    pub(super) split: fn(&str) -> Option<(&str, &str)>,
    pub(super) target_kind: fn(&str) -> TargetKind,
    pub(super) options: &'static [LoadOption],
    /// How its source is read, if it can be.
    pub syntax: Option<Syntax>,
    pub(super) phrasing: Phrasing,
    pub(super) pick_syntax: PickSyntax,
    /// Checks that the handler and its runtime exist, and builds whatever the worker needs.
    pub(super) prepare: fn(&Setup) -> Result<Start>,
    /// For `export`, where the language has a usual test framework.
    pub(super) test_file: Option<Exporter>,
}

pub(super) type Exporter = fn(&Setup, &TestTable) -> Result<TestFile>;

/// What the middle of a spelling is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TargetKind {
    /// A file, a folder or something to import.
    Path,
    /// The handler's own code.
    Source,
    /// Words, of which some may be paths.
    Command,
}

impl Language {
    /// A language that is spelt `NAME:TARGET:FUNCTION` and has nothing else to say for itself.
    pub(super) const fn plain(
        name: &'static str,
        form: &'static str,
        prepare: fn(&Setup) -> Result<Start>,
    ) -> Self {
        Self {
            name,
            form,
            habits: Habits::PLAIN,
            extensions: &[],
            can_carry: |_| true,
            is_slow: false,
            recipe: None,
            split: |rest| rest.rsplit_once(':').filter(|(_, name)| !name.is_empty()),
            target_kind: |_| TargetKind::Path,
            options: &[],
            syntax: None,
            phrasing: Phrasing::PLAIN,
            pick_syntax: PickSyntax::Python,
            prepare,
            test_file: None,
        }
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
