//! The repository as `flow` sees it: which files have which words, and where imports lead.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::files::Listed;
use super::picking;
use crate::flow::Repository;
use crate::source::{Linked, Linker, SourceFile, Store};

pub(super) struct WordIndex {
    files: Vec<Listed>,
    paths: Vec<PathBuf>,
    /// Each word of each file once, as its hash and the file's place. Sorted.
    words: Vec<(u32, u32)>,
    sources: Store,
    linker: Linker,
}

impl WordIndex {
    /// `files` are sorted. One that cannot be read has no words, and the search says so.
    pub fn new(files: Vec<Listed>, sources: &Store, directory: &Path) -> Self {
        let of_file = |(place, file): (usize, &Listed)| {
            let text = picking::text_of(file).ok().flatten().unwrap_or_default();
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            let mut hashes = Vec::from_iter(words.filter(|word| !word.is_empty()).map(hash));
            hashes.sort_unstable();
            hashes.dedup();
            hashes.into_iter().map(move |hash| (hash, place as u32))
        };
        let mut words: Vec<(u32, u32)> =
            files.par_iter().enumerate().flat_map_iter(of_file).collect();
        words.par_sort_unstable();
        let paths = files.iter().map(|file| file.path.clone()).collect();
        Self {
            files,
            paths,
            words,
            sources: sources.clone(),
            linker: Linker::new(sources, directory),
        }
    }
}

impl Repository for WordIndex {
    fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn naming(&self, word: &str) -> Vec<usize> {
        let hash = hash(word);
        let rest = &self.words[self.words.partition_point(|(own, _)| *own < hash)..];
        rest.iter().take_while(|(own, _)| *own == hash).map(|(_, file)| *file as usize).collect()
    }

    fn names(&self, file: usize, word: &str) -> bool {
        self.words.binary_search(&(hash(word), file as u32)).is_ok()
    }

    fn open(&self, file: usize) -> Option<Arc<SourceFile>> {
        picking::parsed(&self.sources, &self.files[file], |_| true).ok()?
    }

    fn link(&self, importer: &SourceFile, module: &str, inner: &[&str]) -> Linked {
        self.linker.link(importer, module, inner)
    }
}

/// Two words that share one only cost a needless look at a file.
fn hash(word: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish() as u32
}
