//! Finds the candidates. It is generous, because behaviour decides next.
//!
//! The functions and tables of the files that were picked are marked by their signs, and then the
//! files that name a marked one are searched too.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::iter::Either;
use rayon::prelude::*;

use super::candidate::Candidate;
use super::files::{Listed, Skipped, Unread};
use super::literals::Literals;
use super::picking::{self, NameSearch, may_have_handler};
use super::signs::Signs;
use super::slices;
use super::suspect::Suspect;
use super::uses::{Marks, Searched};
use crate::source::{Function, Slice, SourceFile, Span, Store};

/// How many times uses are followed into other files.
const ROUNDS: usize = 2;

pub(super) struct Found {
    pub candidates: Vec<Candidate>,
    pub literals: Literals,
    pub unread: Vec<Unread>,
}

pub(super) fn in_files<'f>(sources: &Store, files: &'f [Listed]) -> Found {
    let mut unread = Vec::new();
    let search = |file, is_worth_it: &dyn Fn(&str) -> bool| {
        Ok(picking::parsed(sources, file, is_worth_it)?.map(Searched::new))
    };
    let mut searched = Vec::new();
    let mut unsearched = Vec::new();
    for (file, found) in
        files.par_iter().map(|file| (file, search(file, &may_have_handler))).collect::<Vec<_>>()
    {
        match found {
            Ok(Some(found)) => searched.push(found),
            Ok(None) => unsearched.push(file),
            Err(why) => unread.push(why),
        }
    }
    let mut marks = Marks::default();
    for round in 0..=ROUNDS {
        let fresh = marks.spread(&mut searched);
        let Some(names) = NameSearch::new(&fresh).filter(|_| round < ROUNDS) else { break };
        let search_again = |file: &'f Listed| {
            let Listed { path, syntax, .. } = file;
            let uses_any = |text: &str| {
                names.finds(text, |name, has_word| marks.knows(name, path, *syntax, has_word))
            };
            search(file, &uses_any).ok().flatten().map_or(Either::Right(file), Either::Left)
        };
        let more: Vec<Searched>;
        (more, unsearched) = unsearched.into_par_iter().partition_map(search_again);
        searched.extend(more);
    }
    unread.extend(searched.iter().filter_map(hidden_by_gap).map(Unread::Skipped));
    let mut literals = Literals::default();
    searched.iter().for_each(|it| literals.check(&it.file));
    let slices: Vec<Candidate> =
        searched.par_iter().flat_map_iter(|it| slices::proposed_in(&it.file)).collect();
    let suspects = searched.into_iter().flat_map(|file| file.suspects);
    let mut candidates: Vec<Candidate> =
        suspects.filter(Suspect::is_candidate).map(|suspect| suspect.candidate).collect();
    let slices = Vec::from_iter(slices.into_iter().map(|slice| with_helpers(slice, &candidates)));
    candidates.extend(slices);
    candidates.sort_by(|a, b| {
        (&a.function.file, a.function.line).cmp(&(&b.function.file, b.function.line))
    });
    for Candidate { function, signs, helpers, .. } in
        candidates.iter().filter(|it| it.slice.is_none())
    {
        let helpers = Vec::from_iter(helpers.iter().map(|(_, name)| name));
        log::debug!("{} is a candidate: {signs:?}, and it calls {helpers:?}", function.name);
    }
    Found { candidates, literals, unread }
}

/// A slice has a fault of a function that it calls from that function.
fn with_helpers(slice: Candidate, functions: &[Candidate]) -> Candidate {
    let names: HashSet<&str> = slice.code().calls.iter().filter_map(|call| call.name()).collect();
    let called = functions.iter().filter(|it| names.contains(&*it.function.own_name));
    Candidate { helpers: called.map(Candidate::identity).collect(), ..slice }
}

/// The first statement that does not parse and may be a handler. One in the body of a function is
/// left to that function, and one with no sign is not worth a word.
pub(super) fn hidden_by_gap(Searched { file, suspects, .. }: &Searched) -> Option<Skipped> {
    let model = file.model();
    let may_hide_handler = |gap: &&Span| {
        let code = model.within(gap);
        let is_in_body =
            |function: &Function| (function.name_at + 1..function.span.end).contains(&gap.start);
        Signs::of(code).are_strong()
            && code.markup.is_empty()
            && !model.functions.iter().any(is_in_body)
            && !suspects.iter().any(|suspect| {
                suspect.is_likely() && gap.contains(&suspect.candidate.function.name_at)
            })
    };
    let line = file.line_number(model.gaps.iter().find(may_hide_handler)?.start);
    Some(Skipped { line: Some(line), ..Skipped::new(&file.path, "does not parse") })
}

/// A function that is known to be a handler, whatever its signs.
pub(super) fn named(
    sources: &Store,
    name: &str,
    ends: Option<&Slice>,
    file: &Listed,
) -> Option<Candidate> {
    let file = picking::parsed(sources, file, |_| true).ok()??;
    if let Some(ends) = ends {
        return slices::spelt_in(&file, name, ends);
    }
    let function =
        file.model().functions.iter().find(|function| file.syntax.spelt(&function.name) == name)?;
    Some(Candidate { is_likely: true, ..Candidate::new(&file, function) })
}

/// The function of another revision's candidate in a file of this one, whatever it now looks like.
pub(super) fn defined_in(sources: &Store, other: &Candidate, path: &Path) -> Option<Candidate> {
    if let Some(ends) = other.ends() {
        // A repair may well leave its work to a method, which no slice can call.
        let file = sources.open(other.file.syntax, path).ok()?;
        return slices::spelt_in(&file, &other.name(), ends).filter(|it| it.cut().is_some());
    }
    let file = sources.open_if_it_has(other.file.syntax, path, &other.function.own_name)?;
    let function = file
        .model()
        .functions
        .iter()
        .find(|function| function.name == other.function.name)?
        .clone();
    Some(Candidate { file, function, helpers: Vec::new(), ..other.clone() })
}

/// The same, or one that stands for it where the file can no longer be read and may still have it.
pub(super) fn still_in(sources: &Store, other: &Candidate, path: &Path) -> Option<Candidate> {
    defined_in(sources, other, path).or_else(|| {
        other.slice.is_none().then_some(())?;
        let (file, at) = match sources.open(other.file.syntax, path) {
            Ok(file) => (file.clone(), file.gap_with(&other.function.own_name)?),
            Err(_) if path.is_file() => {
                (Arc::new(SourceFile::parse(other.file.syntax, path, "").ok()?), 0)
            }
            Err(_) => return None,
        };
        let line = file.line_number(at);
        let span = at..at;
        let function =
            Function { file: path.to_owned(), line, name_at: at, span, ..other.function.clone() };
        Some(Candidate { file, function, helpers: Vec::new(), ..other.clone() })
    })
}
