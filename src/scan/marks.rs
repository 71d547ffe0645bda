//! Follows uses: a function has the signs of the tables that it reads, and one that passes its
//! input to a handler may be one too. Names are matched without resolving any import.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::candidate::Identity;
use super::files::{Kind, SourceFile};
use super::searched::{Searched, Suspect};
use super::signs::{Naming, Signs, names_in, names_units};
use crate::chart::chart_of;
use crate::source::{Function, Syntax};

/// How many functions deep a handler may be wrapped.
const DEEPEST_WRAPPING: usize = 3;

/// The tables with signs and the likely handlers, by the names that code uses for them.
#[derive(Default)]
pub(super) struct Marks(HashMap<String, Vec<Mark>>);

pub(super) struct Mark {
    file: PathBuf,
    kind: Kind,
    what: What,
}

enum What {
    Table(Signs),
    Function {
        /// With its class.
        name: String,
        /// Its signs, if it looks a suffix up as a table would.
        as_table: Option<Signs>,
    },
}

impl Marks {
    /// Marks all that the files' signs lead to, and gives the names that other files may now use.
    pub fn spread(&mut self, files: &mut [Searched]) -> BTreeSet<String> {
        let known: BTreeSet<String> = self.0.keys().cloned().collect();
        for _ in 0..=DEEPEST_WRAPPING {
            self.0 = marks_of(files);
            for file in files.iter_mut() {
                let mut functions = std::mem::take(&mut file.functions);
                functions.iter_mut().for_each(|function| self.follow_uses(function, file));
                file.functions = functions;
            }
        }
        self.0 = marks_of(files);
        let is_telling = |mark: &Mark| match mark.what {
            What::Table(signs) => signs.suffixes > 1,
            What::Function { .. } => true,
        };
        let fresh = self
            .0
            .iter()
            .filter(|(name, marks)| !known.contains(*name) && marks.iter().any(is_telling));
        fresh.map(|(name, _)| name.clone()).collect()
    }

    /// What a name in a file that has not been parsed may stand for.
    pub fn meant_by(&self, name: &str, file: &SourceFile, text: &str) -> Option<&Mark> {
        self.nearest(name, &file.path, file.kind, |module| names_in(text).any(|it| it == module))
    }

    fn follow_uses(&self, suspect: &mut Suspect, file: &Searched) {
        let (own, mut signs) = (suspect.candidate.identity(), suspect.own_signs);
        let (mut helpers, mut is_wrapper) = (Vec::<Identity>::new(), false);
        let own_name = suspect.candidate.function.own_name();
        // Its own name is in its definition, and another class's method may have it too.
        let is_called = |name: &&String| {
            *name != own_name
                || names_in(&suspect.candidate.code).filter(|it| it == name).count() > 1
                    && is_distinctive(name)
        };
        for name in suspect.uses.iter().filter(is_called) {
            let Some(mark) =
                self.nearest(name, &file.path, file.kind, |it| file.names.contains(it))
            else {
                continue;
            };
            match &mark.what {
                What::Table(of_table) => {
                    signs = signs.and(*of_table);
                    suspect.reads_units |= names_units(name);
                }
                What::Function { name: helper, as_table }
                    if (&mark.file, helper) != (&own.0, &own.1) =>
                {
                    signs = signs.and(as_table.unwrap_or_default());
                    suspect.reads_units |= as_table.is_some();
                    helpers.push((mark.file.clone(), helper.clone()));
                    is_wrapper |=
                        passes_input(&suspect.candidate.function, &suspect.candidate.code, name);
                }
                What::Function { .. } => {}
            }
        }
        suspect.is_wrapper = is_wrapper;
        suspect.candidate.signs = signs;
        suspect.candidate.helpers = helpers;
        suspect.candidate.is_likely = suspect.is_likely();
    }

    /// `mentions` tells whether the user's file has a module's name in it.
    fn nearest(
        &self,
        name: &str,
        user: &Path,
        kind: Kind,
        mentions: impl Fn(&str) -> bool,
    ) -> Option<&Mark> {
        let marks = self.0.get(name)?;
        let is_visible = |mark: &&Mark| match (kind, mark.kind) {
            _ if mark.file == user => true,
            (Kind::Runnable(ours), Kind::Runnable(theirs)) if ours == theirs => match ours.syntax {
                None => chart_of(user) == chart_of(&mark.file),
                Some(Syntax::Go | Syntax::Java) if user.parent() == mark.file.parent() => true,
                Some(syntax) => {
                    is_distinctive(name) || module_of(&mark.file, syntax).is_some_and(&mentions)
                }
            },
            _ => false,
        };
        let shared = |mark: &&Mark| mark.file.iter().zip(user).take_while(|(a, b)| a == b).count();
        marks.iter().filter(is_visible).max_by_key(shared)
    }
}

fn marks_of(files: &[Searched]) -> HashMap<String, Vec<Mark>> {
    let mut marks: HashMap<String, Vec<Mark>> = HashMap::new();
    for file in files {
        let mut mark = |name: &str, what| {
            marks.entry(name.to_owned()).or_default().push(Mark {
                file: file.path.clone(),
                kind: file.kind,
                what,
            });
        };
        for table in &file.tables {
            mark(&table.name, What::Table(table.signs));
        }
        let is_template =
            matches!(file.kind, Kind::Runnable(language) if language.syntax.is_none());
        for suspect in
            file.functions.iter().filter(|it| it.is_likely() || it.candidate.signs.suffixes > 1)
        {
            let function = &suspect.candidate.function;
            let name = if is_template { &function.name } else { function.own_name() };
            let as_table = takes_suffix(function).then_some(suspect.own_signs);
            mark(name, What::Function { name: function.name.clone(), as_table });
        }
    }
    marks
}

fn takes_suffix(function: &Function) -> bool {
    matches!(&function.parameters[..], [only] if matches!(only.name.as_str(), "suffix" | "unit"))
}

/// Whether a name means the same wherever it is, as `parseCpu` does and `parse` does not.
fn is_distinctive(name: &str) -> bool {
    name.len() > 7 && Naming::of(name).has_measure
}

/// The name by which a file is imported.
fn module_of(file: &Path, syntax: Syntax) -> Option<&str> {
    let stem = file.file_stem()?.to_str()?;
    let is_of_folder = syntax == Syntax::Go || matches!(stem, "index" | "__init__" | "mod" | "lib");
    let name = if is_of_folder { file.parent()?.file_name()?.to_str()? } else { stem };
    names_in(name).last()
}

/// Whether a parameter stands in the first line of a call of `helper`.
fn passes_input(function: &Function, code: &str, helper: &str) -> bool {
    let mut calls = code.match_indices(helper).map(|(at, _)| &code[at + helper.len()..]);
    calls.any(|rest| {
        let arguments = rest.split([')', '\n', '}']).next().unwrap_or_default();
        let is_parameter = |name| function.parameters.iter().any(|it| it.name == name);
        // A shell function and a template declare none.
        function.parameters.is_empty() || names_in(arguments).any(is_parameter)
    })
}
