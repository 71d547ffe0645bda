//! What git ignores, which is the user's own and may be a secret.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::repository::Repository;
use crate::boundary::repository_of;

/// A folder stands for all that is in it. Where git cannot say, the `.gitignore` files do.
pub(crate) fn ignored_in(top: &Path) -> Vec<PathBuf> {
    if !top.join(".git").exists() && !top.join(".gitignore").exists() {
        return Vec::new();
    }
    let arguments =
        ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    match Repository::at(top).paths(&arguments) {
        // Collecting drops the slash that git puts after a folder.
        Ok(paths) => paths.iter().map(|path| top.join(path).components().collect()).collect(),
        Err(_) => matched_by_gitignore(top),
    }
}

/// Whether a link leads to a file that git ignores.
pub(crate) fn leads_to_ignored(link: &Path) -> bool {
    let Ok(real) = link.canonicalize() else { return false };
    let Some(top) = repository_of(&real) else { return false };
    Repository::at(top)
        .ignores(&real)
        .unwrap_or_else(|_| matched_by_gitignore(top).iter().any(|it| real.starts_with(it)))
}

fn matched_by_gitignore(top: &Path) -> Vec<PathBuf> {
    let mut walk = WalkBuilder::new(top);
    walk.standard_filters(false).git_ignore(true).require_git(false);
    walk.filter_entry(|entry| entry.file_name() != ".git");
    let kept: HashSet<PathBuf> = walk.build().flatten().map(|entry| entry.into_path()).collect();
    let entries = kept.iter().filter(|it| !it.is_symlink()).flat_map(fs::read_dir).flatten();
    entries.flatten().map(|entry| entry.path()).filter(|path| !kept.contains(path)).collect()
}
