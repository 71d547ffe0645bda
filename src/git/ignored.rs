//! What git ignores, which is the user's own and may be a secret.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ignore::WalkBuilder;

use super::repository::Repository;
use crate::boundary::{self, repository_of};

/// From now on what git ignores is not opened, unless it is or holds one of the `searched` paths,
/// which have no link in them, or `is_needed` says so. `here` is the working directory.
pub(crate) fn withhold_ignored(searched: &[PathBuf], here: &Path, is_needed: fn(&Path) -> bool) {
    let tops: HashSet<PathBuf> = searched.iter().map(|it| boundary::top_for(it, here)).collect();
    let mut ignored: Vec<PathBuf> = tops.iter().flat_map(|top| ignored_in(top)).collect();
    ignored.retain(|path| !searched.iter().any(|it| it.starts_with(path)) && !is_needed(path));
    boundary::withhold(ignored);
}

/// A folder stands for all that is in it. Where git cannot say, the `.gitignore` files do.
fn ignored_in(top: &Path) -> Vec<PathBuf> {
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

/// `real` has no link above it. Git is asked once for each repository.
pub(crate) fn is_ignored(real: &Path) -> bool {
    static KNOWN: Mutex<BTreeMap<PathBuf, HashSet<PathBuf>>> = Mutex::new(BTreeMap::new());
    let Some(top) = real.parent().and_then(repository_of) else { return false };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let ignored =
        known.entry(top.to_owned()).or_insert_with(|| HashSet::from_iter(ignored_in(top)));
    real.ancestors().any(|path| ignored.contains(path))
}

fn matched_by_gitignore(top: &Path) -> Vec<PathBuf> {
    let mut walk = WalkBuilder::new(top);
    walk.standard_filters(false).git_ignore(true).require_git(false);
    walk.filter_entry(|entry| entry.file_name() != ".git");
    let kept: HashSet<PathBuf> = walk.build().flatten().map(|entry| entry.into_path()).collect();
    let entries = kept.iter().filter(|it| !it.is_symlink()).flat_map(fs::read_dir).flatten();
    entries.flatten().map(|entry| entry.path()).filter(|path| !kept.contains(path)).collect()
}
