//! Moves a finding in rendered output to the line of the source that holds its value.

use std::cmp::Reverse;
use std::ops::Range;

use super::sources::Sources;
use super::written::{Written, written_in};
use crate::document::{has_marker, pieces};
use crate::files;
use crate::finding::Finding;
use crate::lint::checked::Judged;
use crate::lint::ignoring::{Ignoring, ignoring};
use crate::lint::locate;

/// `problems` are those of the one document at `piece`.
pub(super) fn placed(
    problems: Vec<Judged>,
    rendered: &str,
    piece: &Range<usize>,
    sources: &Sources,
) -> Vec<Finding> {
    let starts: Vec<_> = problems.iter().map(|it| it.problem.span.start - piece.start).collect();
    let holds_a_start = |span: &Range<usize>| {
        starts
            .get(starts.partition_point(|it| *it < span.start))
            .is_some_and(|it| span.contains(it))
    };
    let faulty = written_in(&rendered[piece.clone()], &|_, span, _| holds_a_start(span));
    let texts: Vec<String> =
        sources.files.iter().map(|it| files::read_text(it).unwrap_or_default()).collect();
    let candidates = candidates(&texts, &faulty, sources);

    let mut findings = Vec::new();
    for (mut judged, start) in problems.into_iter().zip(starts) {
        let value =
            faulty.iter().filter(|it| it.span.contains(&start)).min_by_key(|it| it.span.len());
        let template = texts.first().filter(|_| sources.is_template);
        let best = value.and_then(|value| {
            let scored = candidates.iter().filter_map(|(file, it)| {
                Some((likeness(it, value, template)?, Reverse(*file), it))
            });
            scored
                .max_by_key(|(likeness, file, it)| (*likeness, *file, Reverse(it.span.start)))
                .map(|(_, file, it)| (file.0, it))
        });
        let problem = &mut judged.problem;
        let shown = rendered.get(problem.span.clone()).unwrap_or_default();
        let (file, span) =
            best.map_or((0, 0..0), |(file, it)| (file, narrowed(&texts[file], it, shown)));
        if best.is_none_or(|(_, it)| value.is_some_and(|value| it.text != value.text)) {
            problem.why += " This is in the rendered output, and no line of the source holds it.";
        }
        (problem.span, problem.edit) = (span, None);
        if best.is_none()
            || ignoring(&texts[file], problem.span.start, judged.rule) != Ignoring::Yes
        {
            findings.extend(locate::findings(
                &[judged],
                &files::tidy(&sources.files[file]),
                &texts[file],
            ));
        }
    }
    findings
}

/// What the sources write that is the same as a faulty value, or that a template puts in its place.
fn candidates(texts: &[String], faulty: &[Written], sources: &Sources) -> Vec<(usize, Written)> {
    let mut candidates = Vec::new();
    for (file, text) in texts.iter().enumerate() {
        let is_template = sources.is_template && file == 0;
        if is_template
            || faulty.iter().any(|it| text.contains(it.text.lines().next().unwrap_or_default()))
        {
            let is_wanted = |text: &str, _: &Range<usize>, key: &str| {
                faulty.iter().any(|it| {
                    it.text == text
                        || (is_template
                            && has_marker(text)
                            && it.keys.first().is_some_and(|its| its == key))
                })
            };
            candidates.extend(written_in(text, &is_wanted).into_iter().map(|it| (file, it)));
        }
    }
    candidates
}

/// How well a candidate fits a rendered value, if at all: first by its text, and then by what is around it.
fn likeness(
    candidate: &Written,
    value: &Written,
    template: Option<&String>,
) -> Option<(bool, usize)> {
    let same_keys = candidate.keys.iter().zip(&value.keys).take_while(|(a, b)| a == b).count();
    let is_mentioned =
        |key: &&String| template.is_some_and(|text| text.contains(&format!(".{key}")));
    let is_same = candidate.text == value.text;
    // A template may put a value under another key.
    let fits = if is_same {
        same_keys > 0 || candidate.keys.first().as_ref().is_some_and(is_mentioned)
    } else {
        same_keys > 1 && has_marker(&candidate.text)
    };
    // An overlay may add to a name, and a chart names its objects after their values' keys.
    let is_in_a_name = |word: &&String| value.names.iter().any(|name| name.contains(word.as_str()));
    let same_names =
        candidate.names.iter().chain(&candidate.keys[same_keys..]).filter(is_in_a_name).count();
    let mentioned = candidate.keys[same_keys..].iter().filter(is_mentioned).count();
    fits.then_some((is_same, same_keys.min(3) * 2 + same_names * 2 + mentioned))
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
