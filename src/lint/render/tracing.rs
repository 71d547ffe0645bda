//! Works out which line of the sources a rendered value came from.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::sources::Sources;
use super::written::{Written, written_in};
use crate::document::has_marker;
use crate::files;
use crate::pattern::pattern;

/// The sources' texts, and what they write that could be some rendered values.
pub(super) struct Tracer<'s> {
    sources: &'s Sources,
    pub texts: Vec<String>,
    /// Each with the number of its file.
    candidates: Vec<(usize, Written)>,
}

#[derive(Clone, Copy)]
pub(super) struct Trace<'t> {
    pub file: usize,
    pub written: &'t Written,
    /// Whether no other line fits as well.
    pub is_sure: bool,
}

impl<'s> Tracer<'s> {
    pub fn new(sources: &'s Sources, values: &[Written]) -> Self {
        let texts: Vec<_> =
            sources.files.iter().map(|it| files::read_text(it).unwrap_or_default()).collect();
        let mut candidates = Vec::new();
        for (file, source) in texts.iter().enumerate() {
            let is_template = sources.is_template && file == 0;
            let may_be = |value: &Written, text: &str, key: &str| {
                value.text == text
                    || (is_template
                        && has_marker(text)
                        && value.keys.first().is_some_and(|it| it == key))
            };
            let is_wanted = |text: &str, _: &Range<usize>, key: &str| {
                values.iter().any(|it| may_be(it, text, key))
            };
            if is_template
                || values
                    .iter()
                    .any(|it| source.contains(it.text.lines().next().unwrap_or_default()))
            {
                candidates.extend(written_in(source, &is_wanted).into_iter().map(|it| (file, it)));
            }
        }
        Self { sources, texts, candidates }
    }

    pub fn trace(&self, value: &Written) -> Option<Trace<'_>> {
        if !self.sources.is_template {
            // Of two files that write the same, the earlier has patched the later.
            return self.best(|_, it| {
                (it.text == value.text && same_keys(it, value) > 0).then(|| likeness(it, value))
            });
        }
        let site = self.best(|file, it| {
            let is_here = file == 0 && same_keys(it, value) >= value.keys.len().min(2);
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
        let trace = self.best(|file, it| {
            let path = self.path_in_values(file, it).filter(|_| it.text == value.text)?;
            // Inside `with` or `range`, a marker names only the last key.
            let is_named = paths.contains(&path.as_str())
                || (paths.is_empty() && marker.contains(&format!(".{}", it.keys.first()?)));
            is_named.then(|| likeness(it, value))
        })?;
        Some(Trace { is_sure: trace.is_sure && site.is_sure, ..trace })
    }

    /// The entry of the values in a whole map that the template copies, as `toYaml` does.
    fn in_block(&self, value: &Written) -> Option<Trace<'_>> {
        let paths = paths_in(&self.texts[0]);
        self.best(|file, it| {
            let path = self
                .path_in_values(file, it)
                .filter(|_| it.text == value.text && same_keys(it, value) > 1)?;
            let leads_here = |named: &&&str| {
                path.strip_prefix(**named).is_some_and(|rest| rest.starts_with('.'))
            };
            let named_keys = paths.iter().filter(leads_here).map(|it| it.split('.').count()).max();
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

    fn best(&self, score: impl Fn(usize, &Written) -> Option<usize>) -> Option<Trace<'_>> {
        let scored = self
            .candidates
            .iter()
            .filter_map(|(file, it)| Some((Reverse(score(*file, it)?), *file, it)));
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by_key(|(score, file, _)| (*score, *file));
        let (score, file, written) = *scored.first()?;
        let is_rival =
            |it: &&(_, _, &Written)| (it.0, it.1) == (score, file) && it.2.span != written.span;
        Some(Trace { file, written, is_sure: !scored.iter().any(|it| is_rival(&it)) })
    }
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

/// What follows each `.Values.` of a text.
fn paths_in(text: &str) -> Vec<&str> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.Values\.[\w.]+"));
    PATH.find_iter(text.as_bytes())
        .map(|it| &text[it.start() + ".Values.".len()..it.end()])
        .collect()
}
