//! The facts that each language's folder states.

use std::path::Path;

use super::arguments;
use super::call::{AnswerPart, Call};
use super::essence::{self, Essence, Subject};
use super::export::{TestFile, TestTable};
use super::guess::{self, CallShape, Guess};
use super::options::LoadOption;
use super::phrasing::Phrasing;
use super::setup::{Setup, Start};
use crate::contract::Habits;
use crate::corpus::Value;
use crate::error::Result;
use crate::source::{Expr, Function, SourceFile, Syntax};

#[derive(Debug)]
pub(crate) struct Language {
    /// What a handler's spelling starts with.
    pub name: &'static str,
    /// The whole spelling, for messages.
    pub form: &'static str,
    pub habits: Habits,
    /// Whether a built-in or generated input can be put to a handler at all.
    pub(super) can_carry: fn(&Value) -> bool,
    /// Whether a call or a batch starts a process, so that fuzzing must take small steps.
    pub is_slow: bool,
    /// Correct handlers to copy, as source.
    pub recipe: Option<&'static str>,
    /// A handler that runs wherever the runtime works.
    pub control: Option<Control>,
    /// Divides the rest of a spelling into its target and its name.
    pub(super) split: fn(&str) -> Option<(&str, &str)>,
    pub(super) target_kind: fn(&str) -> TargetKind,
    pub(super) options: &'static [LoadOption],
    /// How its source is read, if it can be.
    pub syntax: Option<Syntax>,
    /// The language that can lift its handlers' code, if it cannot do that itself.
    pub(super) lifted_as: Option<&'static Language>,
    /// Whether its runtime refuses a whole file for a syntax error anywhere in it.
    pub checks_whole_file: bool,
    pub(super) guess: Guess,
    pub(super) phrasing: Phrasing,
    /// Writes the call with `--arg` and `--kwarg` as an expression, unless `prepare` does that.
    pub(super) call_with_arguments: Option<fn(&Setup) -> Result<String>>,
    /// Reads all that decides a scanned handler's answers.
    pub(super) essence: fn(&Setup, &Subject) -> Result<Essence>,
    /// The endings of the names of other files that may be a part of that.
    pub(super) settings_files: &'static [&'static str],
    /// Checks that the handler and its runtime exist, and builds whatever the worker needs.
    pub(super) prepare: fn(&Setup) -> Result<Start>,
    /// For `export`, where the language has a usual test framework.
    pub(super) test_file: Option<Exporter>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Control {
    /// Each path with its text.
    pub files: &'static [(&'static str, &'static str)],
    pub spelling: &'static str,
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
    /// Whether a file of this name may be a part of one of its handlers.
    pub fn may_read(&self, file: &Path) -> bool {
        let syntax =
            file.extension().and_then(|extension| Syntax::of_extension(extension.to_str()?));
        let name = file.to_string_lossy();
        (syntax.is_some() && syntax == self.syntax)
            || self.settings_files.iter().any(|it| name.ends_with(it))
    }

    pub fn can_lift(&self) -> bool {
        self.options.contains(&LoadOption::Extract)
    }

    /// A list for each resource that an argument can choose, the likeliest shape first.
    /// `calls` gives the arguments of each of its calls.
    pub fn shapes(
        &self,
        file: &SourceFile,
        function: &Function,
        calls: impl FnOnce() -> Vec<Vec<Expr>>,
    ) -> Vec<Vec<CallShape>> {
        let mut lists = (self.guess)(function, file.code_of(function));
        let has_guess = lists.iter().flatten().any(|shape| shape.guessed.is_some());
        let calls = if has_guess { calls() } else { Vec::new() };
        for shape in lists.iter_mut().flatten().filter(|shape| shape.guessed.is_some()) {
            if let Some(called) = arguments::as_called(shape, function, &calls) {
                *shape = called;
            }
        }
        if let [only] = &mut lists[..] {
            only.splice(..0, arguments::in_two_parts(function, &file.with_tables(function)));
        }
        lists
            .iter_mut()
            .for_each(|shapes| shapes.retain(|shape| self.print(function, &shape.call).is_some()));
        lists
    }

    /// As an `--expr`. `None` if this language has no way to write it.
    pub fn print(&self, function: &Function, call: &Call) -> Option<String> {
        self.phrasing.print(function, call)
    }

    /// The same for a part of what some code gives.
    pub fn print_part(&self, function: &Function, code: &str, part: &AnswerPart) -> Option<String> {
        self.phrasing.part(function, code, part)
    }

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
            can_carry: |_| true,
            is_slow: false,
            recipe: None,
            control: None,
            split: |rest| rest.rsplit_once(':').filter(|(_, name)| !name.is_empty()),
            target_kind: |_| TargetKind::Path,
            options: &[],
            syntax: None,
            lifted_as: None,
            checks_whole_file: false,
            guess: guess::by_declared_types,
            phrasing: Phrasing::PLAIN,
            call_with_arguments: None,
            essence: essence::of_code,
            settings_files: &[],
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
