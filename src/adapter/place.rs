//! Where a handler's paths lead.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::source::Store;
use crate::worker::Sandbox;

#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// Where relative paths start, and where the worker runs.
    pub directory: PathBuf,
    /// Set for both sides of `--base`.
    pub mirror: Option<Mirror>,
    /// Set for code that nobody named. That runs only if it is pure computation, with no packages.
    pub sandbox: Option<Arc<Sandbox>>,
    /// Whether a worker that was compiled before may be used again.
    pub uses_cache: bool,
    pub sources: Store,
}

/// A working tree, and the copy of a revision that it is compared with.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Mirror {
    pub revision: String,
    pub tree: PathBuf,
    pub copy: PathBuf,
    /// A file with the path of each source file of either, from their top, ended by NUL.
    pub listing: PathBuf,
    /// Whether this side runs in the copy.
    pub is_old: bool,
}

impl Place {
    pub fn at(directory: &Path) -> Self {
        Self {
            directory: directory.to_owned(),
            mirror: None,
            sandbox: None,
            uses_cache: true,
            sources: Store::default(),
        }
    }

    pub(super) fn is_scanned(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        let mirror = self.old_mirror().filter(|_| path.is_absolute());
        let in_copy = mirror.and_then(|mirror| mirror.counterpart(path));
        in_copy.unwrap_or_else(|| self.directory.join(path))
    }

    pub fn old_mirror(&self) -> Option<&Mirror> {
        self.mirror.as_ref().filter(|mirror| mirror.is_old)
    }

    /// For the old side, each variable of the environment that leads into the working tree, such
    /// as `PYTHONPATH` or `ANSIBLE_CONFIG`, turned to the copy.
    pub(super) fn turned_environment(&self) -> Vec<(OsString, OsString)> {
        let Some(mirror) = self.old_mirror() else { return Vec::new() };
        let turn = |path: PathBuf| {
            let moved = path.is_absolute().then(|| mirror.counterpart(&path)).flatten();
            moved.filter(|moved| moved.exists()).unwrap_or(path)
        };
        let mut turned = Vec::new();
        // These two are the user's own, even where a repository is there.
        for (name, value) in env::vars_os().filter(|(name, _)| name != "HOME" && name != "TMPDIR") {
            let moved = env::join_paths(env::split_paths(&value).map(turn)).ok();
            turned.extend(moved.filter(|moved| *moved != value).map(|moved| (name, moved)));
        }
        turned
    }
}

impl Mirror {
    /// Where the copy would have a file of the working tree. `None` for any other file.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        Some(self.copy.join(path.canonicalize().ok()?.strip_prefix(&self.tree).ok()?))
    }
}
