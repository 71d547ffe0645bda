//! All that a trace asks of the world, and the files that it has opened.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::index::Indexed;
use crate::source::{Linked, SourceFile};

/// A file is known by its place among `paths`.
pub(crate) trait Repository: Send + Sync {
    /// Those that may call a function, sorted.
    fn paths(&self) -> &[PathBuf];
    /// The files that have a word, in order.
    fn naming(&self, word: &str) -> Vec<usize>;
    fn names(&self, file: usize, word: &str) -> bool;
    fn open(&self, file: usize) -> Option<Arc<SourceFile>>;
    /// `inner` has the names that follow the module's.
    fn link(&self, importer: &SourceFile, module: &str, inner: &[&str]) -> Linked;
}

pub(super) struct Files {
    pub repository: Box<dyn Repository>,
    opened: Vec<OnceLock<Option<Indexed>>>,
    /// By the name under which each is imported.
    modules: HashMap<String, Vec<usize>>,
}

impl Files {
    pub fn new(repository: Box<dyn Repository>) -> Self {
        let mut modules = HashMap::<_, Vec<_>>::new();
        for (place, path) in repository.paths().iter().enumerate() {
            let name = module_path(path).file_name().unwrap_or_default().to_string_lossy().into();
            modules.entry(name).or_default().push(place);
        }
        let opened = repository.paths().iter().map(|_| OnceLock::new()).collect();
        Self { repository, opened, modules }
    }

    pub fn open(&self, place: usize) -> Option<&Indexed> {
        let open = || Some(Indexed::new(place, self.repository.open(place)?));
        self.opened[place].get_or_init(open).as_ref()
    }

    pub fn path(&self, place: usize) -> &Path {
        &self.repository.paths()[place]
    }

    pub fn place_of(&self, path: &Path) -> Option<usize> {
        self.repository.paths().binary_search_by(|own| own.as_path().cmp(path)).ok()
    }

    /// The file nearest to `user` whose path ends as a module's name does.
    pub fn ending_in(&self, names: &[&str], user: usize) -> Option<usize> {
        let tail = PathBuf::from_iter(names);
        let namesakes = self.modules.get(*names.last()?)?;
        self.nearest(namesakes, user, |place| module_path(self.path(place)).ends_with(&tail))
    }

    /// Of some files in order, the one that `fits` and shares most of its path with `user`.
    pub fn nearest(
        &self,
        files: &[usize],
        user: usize,
        fits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (before, after) = files.split_at(files.partition_point(|place| *place < user));
        let fits = |place: &&usize| fits(**place);
        let shared = |place: &&usize| {
            let steps = self.path(**place).iter().zip(self.path(user));
            steps.take_while(|(theirs, ours)| theirs == ours).count()
        };
        let neighbours = before.iter().rev().find(fits).into_iter().chain(after.iter().find(fits));
        neighbours.max_by_key(shared).copied()
    }
}

/// Without its extension. A file that stands for its folder has the folder's path.
pub(super) fn module_path(file: &Path) -> PathBuf {
    let stem = file.with_extension("");
    let is_index = ["index", "__init__", "mod"].iter().any(|name| stem.ends_with(name));
    stem.parent().filter(|_| is_index).map_or(stem.clone(), Path::to_owned)
}
