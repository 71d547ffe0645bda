//! Works out which line of the sources a rendered value came from.

use std::cmp::Reverse;
use std::rc::Rc;

use super::source_file::{SourceFile, paths_in};
use super::sources::Sources;
use super::written::Written;

pub(super) struct Tracer {
    pub sources: Sources,
    /// Those of the sources, in their order.
    pub files: Vec<Rc<SourceFile>>,
}

#[derive(Clone, Copy)]
pub(super) struct Trace<'t> {
    pub file: usize,
    pub written: &'t Written,
    /// Whether no other line fits as well.
    pub is_sure: bool,
}

impl Tracer {
    pub fn trace(&self, value: &Written) -> Option<Trace<'_>> {
        if !self.sources.is_template {
            // Of two files that write the same, the earlier has patched the later.
            return best(self.writing(value, &[]), |_, it| {
                (same_keys(it, value) > 0).then(|| likeness(it, value))
            });
        }
        let template = self.files.first()?;
        let sites = template.writing(value, &[]).into_iter().chain(template.markers_for(value));
        let site = best(sites.map(|it| (0, it)), |_, it| {
            let is_here = same_keys(it, value) >= value.keys.len().min(2);
            (is_here && may_render_as(&it.text, &value.text)).then(|| likeness(it, value))
        });
        match site {
            Some(site) if site.written.text == value.text => Some(site),
            Some(site) => Some(self.filling(site, value).unwrap_or(site)),
            None => self.in_block(value),
        }
    }

    /// The entry of the values that a marker such as `{{ .Values.web.memory }}` puts in its place.
    fn filling<'t>(&'t self, site: Trace<'t>, value: &Written) -> Option<Trace<'t>> {
        let marker = &site.written.text;
        let paths = paths_in(marker);
        let trace = best(self.writing(value, &paths), |file, it| {
            let path = self.path_in_values(file, it)?;
            // Inside `with` or `range`, a marker names only the last key.
            let is_named = paths.contains(&path.as_str())
                || (paths.is_empty() && marker.contains(&format!(".{}", it.keys.first()?)));
            is_named.then(|| likeness(it, value))
        })?;
        Some(Trace { is_sure: trace.is_sure && site.is_sure, ..trace })
    }

    /// The entry of the values in a whole map that the template copies, as `toYaml` does.
    fn in_block(&self, value: &Written) -> Option<Trace<'_>> {
        best(self.writing(value, &[]), |file, it| {
            let path = self.path_in_values(file, it).filter(|_| same_keys(it, value) > 1)?;
            let above = path.match_indices('.').map(|(at, _)| &path[..at]);
            let named = above.filter(|it| self.files[0].named_values.contains(*it));
            let named_keys = named.map(|it| it.split('.').count()).max();
            Some(10 * named_keys.unwrap_or(0) + likeness(it, value))
        })
    }

    /// What follows `.Values.` for an entry, if the template's chart can see it.
    fn path_in_values(&self, file: usize, entry: &Written) -> Option<String> {
        let keys: Vec<_> = entry.keys.iter().rev().map(String::as_str).collect();
        let seen = match (&self.sources.subchart, &keys[..]) {
            _ if file == 0 => return None,
            (Some(name), [first, rest @ ..]) if file == 1 && first == name => rest,
            (Some(_), [first, ..]) if file == 1 && *first != "global" => return None,
            (_, all) => all,
        };
        Some(seen.join("."))
    }

    /// All that has a value's text, each with the number of its file.
    fn writing(&self, value: &Written, hints: &[&str]) -> Vec<(usize, &Written)> {
        let files = self.files.iter().enumerate();
        files
            .flat_map(|(number, file)| {
                file.writing(value, hints).into_iter().map(move |it| (number, it))
            })
            .collect()
    }
}

fn best<'t>(
    candidates: impl IntoIterator<Item = (usize, &'t Written)>,
    score: impl Fn(usize, &Written) -> Option<usize>,
) -> Option<Trace<'t>> {
    let scored =
        candidates.into_iter().filter_map(|(file, it)| Some((Reverse(score(file, it)?), file, it)));
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|(score, file, it)| (*score, *file, it.span.start));
    let (score, file, written) = *scored.first()?;
    let is_rival =
        |it: &(_, _, &Written)| (it.0, it.1) == (score, file) && it.2.span != written.span;
    Some(Trace { file, written, is_sure: !scored.iter().any(is_rival) })
}

fn same_keys(one: &Written, other: &Written) -> usize {
    one.keys.iter().zip(&other.keys).take_while(|(a, b)| a == b).count()
}

/// How much of what is around a rendered value is around a candidate too.
fn likeness(candidate: &Written, value: &Written) -> usize {
    let same_keys = same_keys(candidate, value);
    // An overlay may add to a name, and a chart names its objects after their values' keys.
    let in_names = |word: &String| {
        let word = word.rsplit("}}").next().unwrap_or_default();
        let is_whole = value.names.iter().any(|name| name == word);
        usize::from(is_whole)
            + usize::from(word.len() > 1 && value.names.iter().any(|name| name.contains(word)))
    };
    let names: usize =
        candidate.names.iter().chain(&candidate.keys[same_keys..]).map(in_names).sum();
    same_keys.min(3) + 2 * names
}

/// Whether what stands before and after a text's markers is in the rendered text.
fn may_render_as(written: &str, rendered: &str) -> bool {
    match written.split_once("{{").zip(written.rsplit_once("}}")) {
        Some(((before, _), (_, after))) => {
            rendered.starts_with(before) && rendered.ends_with(after)
        }
        None => written == rendered,
    }
}
