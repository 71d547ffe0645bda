//! Moves a finding in rendered output to the line of the source that holds its value.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use super::source_file::SourceFile;
use super::sources::{Sources, template_of};
use super::tracing::Tracer;
use super::written::{Written, written_in};
use crate::document::pieces;
use crate::files;
use crate::finding::Finding;
use crate::lint::checked::Judged;
use crate::lint::ignoring::silences_at;
use crate::lint::locate;
use crate::printable::printable;

/// Reads each source once, however many documents have come from it.
#[derive(Default)]
pub(super) struct Placer {
    files: HashMap<PathBuf, Rc<SourceFile>>,
    /// By the template that a document names, if it names one.
    tracers: HashMap<Option<String>, Tracer>,
    /// By the file that they have been moved to.
    placed: BTreeMap<PathBuf, Vec<Judged>>,
}

impl Placer {
    /// `problems` are those of the one document at `piece`.
    pub fn place(
        &mut self,
        problems: Vec<Judged>,
        rendered: &str,
        piece: &Range<usize>,
        sources: impl FnOnce() -> Sources,
    ) {
        let template = template_of(&rendered[piece.clone()]).map(String::from);
        let tracer = self.tracers.entry(template).or_insert_with(|| {
            let sources = sources();
            let read = |path: &PathBuf| {
                self.files
                    .entry(path.clone())
                    .or_insert_with(|| Rc::new(SourceFile::read(path.clone())))
                    .clone()
            };
            Tracer { files: sources.files.iter().map(read).collect(), sources }
        });
        for (file, judged) in placed(problems, rendered, piece, tracer) {
            self.placed.entry(tracer.files[file].path.clone()).or_default().push(judged);
        }
    }

    pub fn findings(self) -> Vec<Finding> {
        let in_file = |(path, mut problems): (PathBuf, Vec<Judged>)| {
            problems.sort_by_key(|it| it.problem.span.start);
            locate::findings(&problems, &files::tidy(&path), &self.files[&path].text)
        };
        self.placed.into_iter().flat_map(in_file).collect()
    }
}

/// Each with the number of the file that it is now in.
fn placed(
    problems: Vec<Judged>,
    rendered: &str,
    piece: &Range<usize>,
    tracer: &Tracer,
) -> Vec<(usize, Judged)> {
    let sources = &tracer.sources;
    let starts_of = |it: &Judged| -> Vec<usize> {
        // An overlay may have patched the other of two values that conflict.
        let other = it.problem.other_start.filter(|_| sources.overlay.is_some());
        [it.problem.span.start]
            .into_iter()
            .chain(other)
            .map(|at| at.saturating_sub(piece.start))
            .collect()
    };
    let starts: BTreeSet<usize> = problems.iter().flat_map(starts_of).collect();
    let values =
        written_in(&rendered[piece.clone()], &|span| starts.range(span.clone()).next().is_some());
    let mut innermost = HashMap::<usize, &Written>::new();
    for value in &values {
        for start in starts.range(value.span.clone()) {
            let other = innermost.entry(*start).or_insert(value);
            *other = if value.span.len() < other.span.len() { value } else { other };
        }
    }
    let trace = |start: &usize| {
        let value = *innermost.get(start)?;
        Some((tracer.trace(value)?, value))
    };

    let mut moved = Vec::new();
    for mut judged in problems {
        let traced =
            starts_of(&judged).iter().filter_map(trace).min_by_key(|(trace, _)| trace.file);
        let (problem, file) = (&mut judged.problem, traced.map_or(0, |(trace, _)| trace.file));
        let (text, shown) =
            (&tracer.files[file].text, rendered.get(problem.span.clone()).unwrap_or_default());
        problem.span = traced.map_or(0..0, |(trace, _)| narrowed(text, trace.written, shown));
        problem.edit = None;
        if let Some(overlay) = &sources.overlay {
            problem.why +=
                &format!(" This is in what {} builds.", printable(&overlay.to_string_lossy()));
        }
        if traced.is_none_or(|(trace, value)| trace.written.text != value.text) {
            problem.why += " No line of the source holds the rendered value.";
        }
        if !traced.is_some_and(|(trace, _)| trace.is_sure) {
            // So that it is not taken for another object's finding on the same line, nor silenced with that.
            let object = problem.object.as_deref().unwrap_or("the output");
            problem.message = format!("in {object} as it is rendered, {}", problem.message);
        } else if silences_at(text, problem.span.start)
            .iter()
            .any(|said| said.covers(judged.rule.name))
        {
            continue;
        }
        moved.push((file, judged));
    }
    moved
}

/// The bytes of a value that show the fault, as a heap's size is a part of its string.
fn narrowed(source: &str, written: &Written, shown: &str) -> Range<usize> {
    let within = source
        .get(written.span.clone())
        .and_then(|raw| raw.rfind(shown))
        .filter(|_| shown.len() < written.text.len());
    within.map_or(written.span.clone(), |at| {
        written.span.start + at..written.span.start + at + shown.len()
    })
}

/// Each document that has problems, with those. They are in the order of the text.
pub(super) fn by_document(
    problems: Vec<Judged>,
    rendered: &str,
) -> Vec<(Range<usize>, Vec<Judged>)> {
    let mut problems = problems.into_iter().peekable();
    let own = |piece: Range<usize>| {
        let is_within =
            |it: &Judged| it.problem.span.start < piece.end || piece.end == rendered.len();
        let own: Vec<_> = std::iter::from_fn(|| problems.next_if(is_within)).collect();
        (!own.is_empty()).then_some((piece, own))
    };
    pieces(rendered).into_iter().filter_map(own).collect()
}
