//! A file that rendered values may have come from, with an index of all that it writes.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::written::{Written, written_in};
use crate::document::has_marker;
use crate::files;
use crate::pattern::pattern;

/// Of more lines that write the same, only those are looked at that share a rare word with a value.
const MOST_ALIKE: usize = 50;

pub(super) struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    /// What follows each `.Values.` in it.
    pub named_values: HashSet<String>,
    written: Vec<Written>,
    by_text: HashMap<String, Alike>,
    markers_by_key: HashMap<String, Alike>,
}

/// Some of what a file writes, by their places.
#[derive(Default)]
struct Alike {
    all: Vec<usize>,
    by_word: OnceCell<HashMap<String, Vec<usize>>>,
}

impl SourceFile {
    pub fn read(path: PathBuf) -> Self {
        let text = files::read_text(&path).unwrap_or_default();
        let written = written_in(&text, &|_| true);
        let (mut by_text, mut markers_by_key) =
            (HashMap::<_, Alike>::new(), HashMap::<_, Alike>::new());
        for (place, it) in written.iter().enumerate() {
            by_text.entry(it.text.clone()).or_default().all.push(place);
            if let Some(key) = it.keys.first().filter(|_| has_marker(&it.text)) {
                markers_by_key.entry(key.clone()).or_default().all.push(place);
            }
        }
        let named_values = paths_in(&text).into_iter().map(String::from).collect();
        Self { path, text, named_values, written, by_text, markers_by_key }
    }

    /// Those that have a value's text. `hints` are further words that they may have around them.
    pub fn writing(&self, value: &Written, hints: &[&str]) -> Vec<&Written> {
        self.among(self.by_text.get(&value.text), value, hints)
    }

    /// The markers under a value's key.
    pub fn markers_for(&self, value: &Written) -> Vec<&Written> {
        self.among(value.keys.first().and_then(|key| self.markers_by_key.get(key)), value, &[])
    }

    fn among(&self, alike: Option<&Alike>, value: &Written, hints: &[&str]) -> Vec<&Written> {
        let Some(Alike { all, by_word }) = alike else { return Vec::new() };
        let mut places = Vec::from_iter(all.iter().take(MOST_ALIKE).copied());
        if all.len() > MOST_ALIKE {
            let by_word = by_word.get_or_init(|| self.by_word(all));
            let words = words_around(value).chain(hints.iter().copied().flat_map(words_of));
            places.extend(
                words
                    .filter_map(|word| by_word.get(word))
                    .filter(|it| it.len() <= MOST_ALIKE)
                    .flatten(),
            );
            places.sort_unstable();
            places.dedup();
        }
        places.into_iter().map(|place| &self.written[place]).collect()
    }

    fn by_word(&self, places: &[usize]) -> HashMap<String, Vec<usize>> {
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for place in places {
            for word in HashSet::<&str>::from_iter(words_around(&self.written[*place])) {
                by_word.entry(word.to_owned()).or_default().push(*place);
            }
        }
        by_word
    }
}

fn words_around(written: &Written) -> impl Iterator<Item = &str> {
    written.names.iter().chain(&written.keys).flat_map(|name| words_of(name))
}

fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What follows each `.Values.` of a text.
pub(super) fn paths_in(text: &str) -> Vec<&str> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.Values\.[\w.]+"));
    PATH.find_iter(text.as_bytes())
        .map(|it| &text[it.start() + ".Values.".len()..it.end()])
        .collect()
}
