//! Finds the candidates. It is generous, because behaviour decides next.
//!
//! A byte search picks the files to parse. Their functions and tables are marked by their signs,
//! and then the files that name a marked one are searched too.

use std::path::Path;

use rayon::prelude::*;
use regex::bytes::RegexBuilder;

use super::candidate::Candidate;
use super::files::{Kind, Skipped, SourceFile};
use super::marks::Marks;
use super::searched::Searched;
use super::signs::may_have_handler;
use crate::source::Survey;

/// How many times uses are followed into other files.
const ROUNDS: usize = 2;

pub(super) fn candidates(files: &[SourceFile], skipped: &mut Vec<Skipped>) -> Vec<Candidate> {
    let (mut searched, mut unsearched) = (Vec::new(), Vec::new());
    let first = files.par_iter().map(|file| search(file, &may_have_handler));
    for (file, found) in files.iter().zip(first.collect::<Vec<_>>()) {
        match found {
            Ok(Some(found)) => searched.push(found),
            Ok(None) => unsearched.push(file),
            Err(note) => skipped.push(note),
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

    skipped.extend(searched.iter().filter_map(Searched::fault));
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

/// The function of another revision's candidate in a file of this one, whatever its signs.
pub(super) fn by_name(other: &Candidate, path: &Path, text: &str) -> Option<Candidate> {
    let file = SourceFile { path: path.to_owned(), kind: other.kind, is_named: true };
    let searched = Searched::new(&file, text, survey(&file, text).ok()?);
    let mut candidates = searched.functions.into_iter().map(|it| it.candidate);
    let found = candidates.find(|it| it.function.name == other.function.name)?;
    Some(Candidate { is_likely: other.is_likely, ..found })
}

/// `None` if the file is not worth parsing.
fn search(
    file: &SourceFile,
    is_worth_it: &(impl Fn(&str) -> bool + Sync),
) -> Result<Option<Searched>, Skipped> {
    let Some(text) = file.read()?.filter(|text| is_worth_it(text)) else { return Ok(None) };
    Ok(Some(Searched::new(file, &text, survey(file, &text)?)))
}

fn survey(file: &SourceFile, text: &str) -> Result<Survey, Skipped> {
    let language = match file.kind {
        Kind::Runnable(language) => language,
        Kind::Foreign(language) => return Ok(language.survey(&file.path, text)),
    };
    let Some(syntax) = language.syntax else { return Ok(Survey::of_templates(&file.path, text)) };
    syntax.survey(&file.path, text).map_err(|_| Skipped::new(&file.path, "is nested too deeply"))
}
