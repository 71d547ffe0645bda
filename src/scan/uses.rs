//! Follows uses: a function has the signs of the tables that it reads, and one that passes its
//! input to a handler may be one too. Names are matched without resolving any import.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::candidate::Candidate;
use super::signs::{Naming, Signs, names_units};
use super::suspect::{Suspect, Wrapping, suspects_in};
use crate::source::{SourceFile, Syntax};

/// How many functions deep a handler may be wrapped.
const DEEPEST_WRAPPING: usize = 3;

/// What is kept of a parsed file.
pub(super) struct Searched {
    pub file: Arc<SourceFile>,
    pub suspects: Vec<Suspect>,
    /// Those that have a sign.
    tables: Vec<(String, Signs)>,
}

/// The tables with signs and the likely handlers: for each name, at most one in each file.
#[derive(Default)]
pub(super) struct Marks(HashMap<String, BTreeMap<PathBuf, Mark>>);

struct Mark {
    syntax: Syntax,
    /// Those of a table, or of a function that looks a suffix up as a table would.
    signs: Option<Signs>,
    /// A function's name with its class.
    function: Option<String>,
}

impl Searched {
    pub fn new(file: Arc<SourceFile>) -> Self {
        let model = file.model();
        let tables = model
            .tables()
            .into_iter()
            .map(|(name, span)| (name.to_owned(), Signs::of(model.within(span))));
        let tables = tables.filter(|(_, signs)| signs.has_any()).collect();
        Self { suspects: suspects_in(&file), tables, file }
    }
}

impl Marks {
    /// Marks all that the files' signs lead to, and gives the names that other files may now use.
    pub fn spread(&mut self, files: &mut [Searched]) -> Vec<String> {
        let known = std::mem::replace(self, Self::of(files));
        for _ in 0..=DEEPEST_WRAPPING {
            for Searched { file, suspects, .. } in files.iter_mut() {
                let words = OnceCell::new();
                let has_word = |word: &str| words.get_or_init(|| words_in(file)).contains(word);
                suspects.iter_mut().for_each(|suspect| self.follow_uses(suspect, &has_word));
            }
            *self = Self::of(files);
        }
        let is_telling = |mark: &Mark| {
            mark.function.is_some() || mark.signs.is_some_and(|signs| signs.suffixes > 1)
        };
        let fresh = self
            .0
            .iter()
            .filter(|(name, marks)| !known.0.contains_key(*name) && marks.values().any(is_telling));
        fresh.map(|(name, _)| name.clone()).collect()
    }

    /// Whether a name in a file that has not been parsed may stand for something that is marked.
    pub fn knows(
        &self,
        name: &str,
        user: &Path,
        syntax: Syntax,
        has_word: &dyn Fn(&str) -> bool,
    ) -> bool {
        self.nearest(name, user, syntax, has_word).is_some()
    }

    fn of(files: &[Searched]) -> Self {
        let mut marks = Self::default();
        for Searched { file, suspects, tables } in files {
            let mut mark = |name: &str, signs, function| {
                let mark = Mark { syntax: file.syntax, signs, function };
                marks.0.entry(name.to_owned()).or_default().insert(file.path.clone(), mark);
            };
            tables.iter().for_each(|(name, signs)| mark(name, Some(*signs), None));
            for suspect in suspects
                .iter()
                .filter(|suspect| suspect.is_likely() || suspect.candidate.signs.suffixes > 1)
            {
                let function = &suspect.candidate.function;
                let takes_suffix = matches!(&function.parameters[..], [only] if only.name == "suffix" || only.name == "unit");
                mark(
                    &function.own_name,
                    takes_suffix.then_some(suspect.own_signs),
                    Some(function.name.clone()),
                );
            }
        }
        marks
    }

    fn follow_uses(&self, suspect: &mut Suspect, has_word: &dyn Fn(&str) -> bool) {
        let Candidate { file, function, .. } = &suspect.candidate;
        let mentions = suspect.spans.iter().flat_map(|span| file.model().within(span).mentions);
        let names = mentions
            .filter(|mention| mention.at != function.name_at)
            .flat_map(|mention| mention.names());
        // Another class's method may have its own name too.
        let is_marked = |name: &&str| {
            self.0.contains_key(*name) && (*name != function.own_name || is_distinctive(name))
        };
        let mut signs = suspect.own_signs;
        let mut helpers = Vec::new();
        let mut wrapping = Wrapping::None;
        for name in BTreeSet::from_iter(names.filter(is_marked)) {
            let Some((home, mark)) = self.nearest(name, &file.path, file.syntax, has_word) else {
                continue;
            };
            match &mark.function {
                Some(helper) if *home == file.path && *helper == function.name => continue,
                Some(helper) => {
                    suspect.reads_units |= mark.signs.is_some();
                    helpers.push((home.clone(), helper.clone()));
                    wrapping = wrapping.max(wrapping_of(&suspect.candidate, name));
                }
                None => suspect.reads_units |= names_units(name),
            }
            signs = signs.and(mark.signs.unwrap_or_default());
        }
        (suspect.candidate.signs, suspect.candidate.helpers, suspect.wrapping) =
            (signs, helpers, wrapping);
        suspect.candidate.is_likely = suspect.is_likely();
    }

    /// `has_word` tells whether the user's file has a module's name in it.
    fn nearest(
        &self,
        name: &str,
        user: &Path,
        syntax: Syntax,
        has_word: &dyn Fn(&str) -> bool,
    ) -> Option<(&PathBuf, &Mark)> {
        let marks = self.0.get(name)?;
        let is_visible = |(home, mark): &(&PathBuf, &Mark)| {
            let may_be_imported =
                |module: &str| is_distinctive(name) || words(module).last().is_some_and(has_word);
            mark.syntax == syntax
                && (syntax.namespace(home) == syntax.namespace(user)
                    || syntax.module_name(home).is_some_and(may_be_imported))
        };
        let shared = |(home, _): &(&PathBuf, &Mark)| {
            home.iter().zip(user).take_while(|(ours, theirs)| ours == theirs).count()
        };
        marks.get_key_value(user).or_else(|| marks.iter().filter(is_visible).max_by_key(shared))
    }
}

/// Whether a name means the same wherever it is, as `parseCpu` does and `parse` does not.
fn is_distinctive(name: &str) -> bool {
    name.len() > 7 && Naming::of(name).has_measure
}

/// Its names, and the words of its texts, among which are the paths that it imports.
fn words_in(file: &SourceFile) -> HashSet<&str> {
    let code = file.model().whole();
    code.names()
        .chain(code.constants.iter().flat_map(|constant| words(constant.literal.text())))
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn wrapping_of(candidate: &Candidate, helper: &str) -> Wrapping {
    let code = candidate.code();
    let parameters = &candidate.function.parameters;
    let calls = code.calls.iter().filter(|call| call.name() == Some(helper));
    let (given, _) = code.model.origins(calls.flat_map(|call| &call.arguments));
    let inputs = || parameters.iter().map(|parameter| parameter.name.as_str());
    // Where a language has no grammar, its calls are not known.
    if candidate.language().is_none() || inputs().any(|input| given.contains(&input)) {
        Wrapping::OfInput
    } else if code.derived_from(inputs()).iter().any(|variable| given.contains(variable)) {
        Wrapping::OfVariable
    } else {
        Wrapping::None
    }
}
