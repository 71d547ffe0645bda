//! All that decides a handler's answers under `scan`, found by reading alone. If that is the same at
//! two revisions, the handler need not be run.

use std::collections::BTreeMap;
use std::path::Path;

use super::call::Call;
use super::reading::FILLERS;
use super::setup::Setup;
use crate::error::Result;
use crate::source::{self, Function, Program, Syntax};
use crate::source::{lifted_script_name, lifted_shell_name};

/// The contents of each thing that matters, by a name that is the same at both revisions.
#[derive(Default, PartialEq)]
pub(crate) struct Essence(BTreeMap<String, Vec<u8>>);

/// A function, with all the ways in which it may be called.
pub(crate) struct Subject<'a> {
    pub syntax: Syntax,
    pub function: &'a Function,
    pub expressions: &'a [String],
    /// The top of the working tree, or of a revision's copy.
    pub top: &'a Path,
}

impl Essence {
    pub(super) fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.0.insert(name.into(), contents.into());
    }
}

impl Subject<'_> {
    pub(super) fn name_of(&self, file: &Path) -> String {
        file.strip_prefix(self.top).unwrap_or(file).to_string_lossy().into_owned()
    }
}

/// For a language whose lifted code is all that matters.
pub(super) fn of_code(setup: &Setup, subject: &Subject) -> Result<Essence> {
    lifted(setup, subject).map(|(essence, _)| essence)
}

/// The lifted code, without what moves when other code does.
pub(super) fn lifted(setup: &Setup, subject: &Subject) -> Result<(Essence, Program)> {
    let function = subject.function;
    let syntax = subject.syntax;
    // Lifting keeps whatever an expression mentions, so one lift serves all the calls.
    let mut calls = Vec::from_iter(setup.phrasing.print(function, &Call::plain(1)));
    calls.extend(function.owner.iter().map(|owner| format!("<{owner}>::new()")));
    calls.extend_from_slice(subject.expressions);
    let lifted =
        source::lift(&setup.request_for(syntax, &function.file, &function.name, &calls)?)?;

    let mut essence = Essence::default();
    let mut renamed = vec![(subject.top.to_string_lossy().into_owned(), String::new())];
    for original in lifted.paths() {
        match syntax {
            Syntax::JavaScript => renamed.push((
                lifted_script_name(&setup.place.sources, original),
                subject.name_of(original),
            )),
            Syntax::Shell => renamed.push((lifted_shell_name(original), subject.name_of(original))),
            _ => {}
        }
    }
    for (original, text) in lifted.texts()? {
        let lines = text.split('\n').filter(|line| !FILLERS.contains(&line.trim()));
        let mut code = lines.collect::<Vec<_>>().join("\n");
        for (name, stable) in &renamed {
            code = code.replace(name, stable);
        }
        if !code.is_empty() {
            essence.add(subject.name_of(&original), code);
        }
    }
    Ok((essence, lifted))
}
