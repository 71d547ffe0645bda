//! Where a handler's paths lead.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// Where relative paths start, and where the worker runs.
    pub directory: PathBuf,
    /// Set for the old side of `--base`.
    pub mirror: Option<Mirror>,
}

/// A copy of a revision that stands in for the working tree.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Mirror {
    pub tree: PathBuf,
    pub copy: PathBuf,
}

impl Place {
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        let mirror = self.mirror.as_ref().filter(|_| path.is_absolute());
        let in_copy = mirror.and_then(|mirror| mirror.counterpart(path));
        in_copy.unwrap_or_else(|| self.directory.join(path))
    }
}

impl Mirror {
    /// Where the copy would have a file of the working tree. `None` for any other file.
    pub fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        Some(self.copy.join(path.canonicalize().ok()?.strip_prefix(&self.tree).ok()?))
    }
}
