//! The files in a folder, without those that git ignores. No link is followed.

use std::collections::HashSet;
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
        let selection = selection_in(&folder, ignoring).unwrap_or_else(|error| {
            let note = format!("files that git may ignore were checked too, since {error}");
            listing.notes.push(printable(&note));
            Selection::All
        });
        pending.extend(walk(&folder, selection, is_wanted.clone(), &mut listing));
    }
    listing.files.sort_by_cached_key(|file| {
        let bytes = file.path.as_os_str().as_encoded_bytes().iter();
        bytes.map(|byte| if *byte == b'/' { 0 } else { *byte }).collect::<Vec<u8>>()
    });
    listing
}

/// Which of a folder's files are listed.
enum Selection {
    All,
    ByGitignore,
    /// What git lists, and the folders that lead there. It lists a submodule as one path.
    ByGit {
        listed: HashSet<PathBuf>,
        folders: HashSet<PathBuf>,
    },
}

impl Selection {
    fn has(&self, path: &Path) -> bool {
        let Self::ByGit { listed, folders } = self else { return true };
        folders.contains(path) || path.ancestors().any(|it| listed.contains(it))
    }
}

fn selection_in(folder: &Path, ignoring: Ignoring) -> Result<Selection> {
    if ignoring == Ignoring::Nothing {
        return Ok(Selection::All);
    }
    let Some(top) = repository_of(folder) else { return Ok(Selection::ByGitignore) };
    let within = Path::new(".").join(folder.strip_prefix(top).unwrap_or(folder));
    let (repository, pattern) = (Repository::at(top), format!(":(literal){}", within.display()));
    let mut arguments = vec!["ls-files", "-z", "--cached", "--exclude-standard"];
    arguments.extend((ignoring == Ignoring::AsGit).then_some("--others"));
    arguments.extend(["--", &pattern]);
    let paths = repository.paths(&arguments)?;
    if paths.is_empty() && folder != top && repository.ignores(folder)? {
        return Ok(Selection::ByGitignore);
    }
    let listed: HashSet<PathBuf> = paths.iter().map(|path| top.join(path)).collect();
    let mut folders = HashSet::new();
    for path in &listed {
        // Once a folder is there, so are those above it.
        let _ = path.ancestors().skip(1).find(|above| !folders.insert(above.to_path_buf()));
    }
    Ok(Selection::ByGit { listed, folders })
}

/// Adds to `listing`, and gives the repositories within the folder, where it does not go.
fn walk(
    folder: &Path,
    selection: Selection,
    is_wanted: impl Filter,
    listing: &mut Listing,
) -> Vec<PathBuf> {
    let is_folder = |entry: &DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let mut builder = WalkBuilder::new(folder);
    builder.standard_filters(false).require_git(false);
    builder.git_ignore(matches!(selection, Selection::ByGitignore));
    builder.filter_entry(move |entry| {
        entry.file_name() != ".git"
            && is_wanted(entry.path(), is_folder(entry))
            && selection.has(entry.path())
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
    repositories
}
