//! Paths that the user leaves out, written as the lines of a `.gitignore` are.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// The globs start at `root`.
pub(crate) fn excluded(globs: &[String], root: &Path) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new(root);
    for glob in globs {
        let anchored = glob.strip_prefix('.').filter(|rest| rest.starts_with('/'));
        builder.add_line(None, anchored.unwrap_or(glob))?;
    }
    builder.build()
}

/// Whether an absolute path, or a folder that holds it, is left out.
pub(crate) fn is_excluded(excluded: &Gitignore, path: &Path) -> bool {
    let mut within = path.ancestors().take_while(|folder| *folder != excluded.path());
    !excluded.is_empty() && within.any(|path| excluded.matched(path, path.is_dir()).is_ignore())
}
