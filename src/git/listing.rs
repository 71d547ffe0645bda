//! The files in a folder, without those that git ignores. No link is followed.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::repository::Repository;
use crate::boundary::repository_of;
use crate::error::{Error, Result};
use crate::printable::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ignoring {
    /// Outside a repository, the folder's own `.gitignore` files say it.
    #[default]
    AsGit,
    /// Also whatever is not yet added, which is no part of a commit.
    Untracked,
    /// For the copy of a revision, all of which was tracked.
    Nothing,
}

#[derive(Default)]
pub(crate) struct Listing {
    /// In the order of their names, a folder at a time.
    pub files: Vec<Listed>,
    /// Folders that could not be listed.
    pub errors: Vec<Error>,
    /// Sentences for people.
    pub notes: Vec<String>,
}

pub(crate) struct Listed {
    pub path: PathBuf,
    pub is_link: bool,
}

/// Is given a path, and whether that is a folder.
pub(crate) trait Filter: Fn(&Path, bool) -> bool + Clone + Send + Sync + 'static {}

impl<F: Fn(&Path, bool) -> bool + Clone + Send + Sync + 'static> Filter for F {}

/// `folder` has no link in its path. It is listed even if git ignores it, since it was named.
pub(crate) fn list(folder: &Path, ignoring: Ignoring, is_wanted: impl Filter) -> Listing {
    let (mut listing, mut pending) = (Listing::default(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        let mut walk = |selection| {
            let Walked { repositories, unselected } =
                walk(&folder, selection, is_wanted.clone(), &mut listing);
            pending.extend(repositories);
            unselected
        };
        let mut failure = None;
        let mut or_else = |selection: Result<Selection>, fallback| {
            selection.unwrap_or_else(|error| {
                failure = Some(error);
                fallback
            })
        };
        // Git's search for untracked files is a walk of its own, so it gets only what this one leaves.
        let untracked = walk(or_else(tracked_in(&folder, ignoring), Selection::All));
        if ignoring == Ignoring::AsGit && !untracked.is_empty() {
            walk(or_else(not_ignored(&folder, &untracked), Selection::of(untracked)));
        }
        let note = failure
            .map(|error| format!("files that git may ignore were checked too, since {error}"));
        listing.notes.extend(note.as_deref().map(printable));
    }
    listing.files.sort_by_cached_key(|file| {
        let bytes = file.path.as_os_str().as_encoded_bytes().iter();
        bytes.map(|byte| if *byte == b'/' { 0 } else { *byte }).collect::<Vec<u8>>()
    });
    listing.files.dedup_by(|later, kept| later.path == kept.path);
    listing
}

/// Which of a folder's files are listed.
enum Selection {
    All,
    ByGitignore,
    /// What git lists, and the folders that lead there. It lists a submodule as one path.
    ByGit {
        listed: HashSet<OsString>,
        folders: HashSet<OsString>,
    },
}

impl Selection {
    fn of(paths: Vec<PathBuf>) -> Self {
        let mut folders = HashSet::new();
        for path in &paths {
            // Once a folder is there, so are those above it.
            let _ = path
                .ancestors()
                .skip(1)
                .find(|above| !folders.insert(above.as_os_str().to_owned()));
        }
        Self::ByGit { listed: paths.into_iter().map(PathBuf::into_os_string).collect(), folders }
    }

    fn has(&self, path: &Path) -> bool {
        let Self::ByGit { listed, folders } = self else { return true };
        folders.contains(path.as_os_str())
            || path.ancestors().any(|it| listed.contains(it.as_os_str()))
    }
}

fn tracked_in(folder: &Path, ignoring: Ignoring) -> Result<Selection> {
    if ignoring == Ignoring::Nothing {
        return Ok(Selection::All);
    }
    let Some(top) = repository_of(folder) else { return Ok(Selection::ByGitignore) };
    let paths = listed_by_git(top, "--cached", &[folder.to_owned()])?;
    if paths.is_empty() && folder != top && Repository::at(top).ignores(folder)? {
        return Ok(Selection::ByGitignore);
    }
    Ok(Selection::of(paths))
}

/// What git does not ignore of some files and folders that it does not track.
fn not_ignored(folder: &Path, untracked: &[PathBuf]) -> Result<Selection> {
    /// Git holds each file against each path.
    const MOST_PATHS: usize = 50;
    let whole = [folder.to_owned()];
    let is_few = untracked.len() <= MOST_PATHS && untracked.iter().all(|it| it.to_str().is_some());
    let top = repository_of(folder).unwrap_or(folder);
    Ok(Selection::of(listed_by_git(top, "--others", if is_few { untracked } else { &whole })?))
}

fn listed_by_git(top: &Path, which: &str, within: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let pattern = |path: &PathBuf| {
        format!(":(literal)./{}", path.strip_prefix(top).unwrap_or(path).display())
    };
    let patterns = Vec::from_iter(within.iter().map(pattern));
    let mut arguments = vec!["ls-files", "-z", which, "--exclude-standard", "--"];
    arguments.extend(patterns.iter().map(String::as_str));
    // A repository within this one ends with a slash.
    let whole = |path: &PathBuf| top.join(path.components().as_path());
    Ok(Repository::at(top).paths(&arguments)?.iter().map(whole).collect())
}

struct Walked {
    /// Those within the folder, where it does not go.
    repositories: Vec<PathBuf>,
    /// The files and folders that are wanted, and that the selection lacks.
    unselected: Vec<PathBuf>,
}

/// Adds to `listing`.
fn walk(
    folder: &Path,
    selection: Selection,
    is_wanted: impl Filter,
    listing: &mut Listing,
) -> Walked {
    let is_folder = |entry: &DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let mut builder = WalkBuilder::new(folder);
    builder.standard_filters(false).require_git(false);
    builder.git_ignore(matches!(selection, Selection::ByGitignore));
    let (leave_out, left_out) = mpsc::channel();
    builder.filter_entry(move |entry| {
        let is_wanted = entry.file_name() != ".git" && is_wanted(entry.path(), is_folder(entry));
        let is_selected = is_wanted && selection.has(entry.path());
        if is_wanted && !is_selected {
            let _ = leave_out.send(entry.path().to_owned());
        }
        is_selected
    });
    let (sender, receiver) = mpsc::channel();
    builder.build_parallel().run(|| {
        Box::new(|entry| {
            let is_nested = |it: &DirEntry| it.depth() > 0 && it.path().join(".git").exists();
            let is_repository = entry.as_ref().is_ok_and(|it| is_folder(it) && is_nested(it));
            let _ = sender.send((entry, is_repository));
            if is_repository { WalkState::Skip } else { WalkState::Continue }
        })
    });

    let mut repositories = Vec::new();
    for (entry, is_repository) in receiver.try_iter() {
        match entry {
            Ok(entry) if is_repository => repositories.push(entry.into_path()),
            Ok(entry) if entry.file_type().is_some_and(|it| it.is_file() || it.is_symlink()) => {
                let is_link = entry.path_is_symlink();
                listing.files.push(Listed { path: entry.into_path(), is_link });
            }
            Ok(_) => {}
            Err(error) => listing.errors.push(format!("cannot list a folder: {error}").into()),
        }
    }
    Walked { repositories, unselected: left_out.try_iter().collect() }
}
