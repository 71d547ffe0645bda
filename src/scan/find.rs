//! Finds the candidates. It is generous, because behaviour decides next.
//!
//! A byte search picks the files to parse. Their functions and tables are marked by their signs,
//! and then the files that name a marked one are searched too.

use std::path::Path;

use rayon::prelude::*;
use regex::bytes::RegexBuilder;

use super::candidate::Candidate;
use super::files::{Kind, Skipped, SourceFile, Unread};
use super::marks::Marks;
use super::searched::{self, Searched};
use super::signs::{may_have_handler, names_in};
use super::silence::Silence;
use crate::source::{self, Function, Survey};

/// How many times uses are followed into other files.
const ROUNDS: usize = 2;

pub(super) fn candidates(files: &[SourceFile], unread: &mut Vec<Unread>) -> Vec<Candidate> {
    let (mut searched, mut unsearched) = (Vec::new(), Vec::new());
    let first = files.par_iter().map(|file| search(file, &may_have_handler));
    for (file, found) in files.iter().zip(first.collect::<Vec<_>>()) {
        match found {
            Ok(Some(found)) => searched.push(found),
            Ok(None) => unsearched.push(file),
            Err(why) => unread.push(why),
        }
    }

    let mut marks = Marks::default();
    for _ in 0..ROUNDS {
        let fresh = marks.spread(&mut searched);
        let alternatives: Vec<String> = fresh.iter().map(|name| regex::escape(name)).collect();
        let mut names = RegexBuilder::new(&format!(r"\b(?:{})\b", alternatives.join("|")));
        let names = names.unicode(false).size_limit(usize::MAX).build();
        let Some(names) = names.ok().filter(|_| !fresh.is_empty()) else { break };
        let search_again = |file: &&SourceFile| {
            let uses_any = |text: &str| {
                let mut found = names.find_iter(text.as_bytes());
                found.any(|name| marks.meant_by(&text[name.range()], file, text).is_some())
            };
            search(file, &uses_any).ok().flatten()
        };
        let more: Vec<Option<Searched>> = unsearched.par_iter().map(search_again).collect();
        let mut were_passed_over = more.iter().map(Option::is_none);
        unsearched.retain(|_| were_passed_over.next().unwrap_or(false));
        searched.extend(more.into_iter().flatten());
    }
    marks.spread(&mut searched);

    unread.extend(searched.iter().filter_map(Searched::fault).map(Unread::Skipped));
    let mut candidates: Vec<Candidate> =
        searched.into_iter().flat_map(Searched::candidates).collect();
    candidates.sort_by(|a, b| {
        (&a.function.file, a.function.line).cmp(&(&b.function.file, b.function.line))
    });
    for Candidate { function, signs, helpers, .. } in &candidates {
        let helpers = Vec::from_iter(helpers.iter().map(|(_, name)| name));
        log::debug!("{} is a candidate: {signs:?}, and it calls {helpers:?}", function.name);
    }
    candidates
}

/// A function that is known to be a handler, whatever its signs.
pub(super) fn named(name: &str, file: &SourceFile) -> Option<Candidate> {
    let text = file.read().ok()??;
    let Survey { code, functions, .. } = survey(file, &text).ok()?;
    let mut all = functions.iter().filter_map(|function| {
        searched::candidate(file.kind, function, code.get(function.span.clone())?, &text)
    });
    all.find(|it| it.name() == name).map(|it| Candidate { is_likely: true, ..it })
}

/// The function of another revision's candidate in a file of this one, whatever it now looks like.
pub(super) fn defined_in(other: &Candidate, path: &Path) -> Option<Candidate> {
    let text = source::read(path).ok().filter(|text| text.contains(other.function.own_name()))?;
    let file = SourceFile { path: path.to_owned(), kind: other.kind, is_named: true };
    let Survey { code, functions, .. } = survey(&file, &text).ok()?;
    let function = functions.into_iter().find(|it| it.name == other.function.name)?;
    let code = code.get(function.span.clone())?.to_owned();
    Some(Candidate { code, ..placed(other, function, &text) })
}

/// The same, or one that stands for it where the file can no longer be read and may still have it.
pub(super) fn still_in(other: &Candidate, path: &Path) -> Option<Candidate> {
    let lost = |line, text: &str| {
        let function = Function { file: path.to_owned(), line, ..other.function.clone() };
        Candidate { code: String::new(), ..placed(other, function, text) }
    };
    let Ok(text) = source::read(path) else { return path.is_file().then(|| lost(1, "")) };
    defined_in(other, path).or_else(|| {
        let file = SourceFile { path: path.to_owned(), kind: other.kind, is_named: true };
        survey(&file, &text).ok().is_none_or(|it| it.faulty_line.is_some()).then_some(())?;
        let names_it = |line: &str| names_in(line).any(|name| name == other.function.own_name());
        text.lines().position(names_it).map(|index| lost(index + 1, &text))
    })
}

fn placed(other: &Candidate, function: Function, text: &str) -> Candidate {
    Candidate {
        first_line: text.lines().nth(function.line - 1).unwrap_or_default().to_owned(),
        silence: Silence::at(text, function.line),
        helpers: Vec::new(),
        function,
        ..other.clone()
    }
}

/// `None` if the file is not worth parsing.
fn search(
    file: &SourceFile,
    is_worth_it: &(impl Fn(&str) -> bool + Sync),
) -> Result<Option<Searched>, Unread> {
    let Some(text) = file.read()?.filter(|text| is_worth_it(text)) else { return Ok(None) };
    Ok(Some(Searched::new(file, &text, survey(file, &text).map_err(Unread::Skipped)?)))
}

fn survey(file: &SourceFile, text: &str) -> Result<Survey, Skipped> {
    let language = match file.kind {
        Kind::Runnable(language) => language,
        Kind::Foreign(language) => return Ok(language.survey(&file.path, text)),
    };
    let Some(syntax) = language.syntax else { return Ok(Survey::of_templates(&file.path, text)) };
    syntax.survey(&file.path, text).map_err(|_| Skipped::new(&file.path, "is nested too deeply"))
}
