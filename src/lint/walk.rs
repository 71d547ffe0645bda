//! The files that paths stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::file_type::FileType;
use super::input::InputFile;
use super::linted::Linted;
use super::options::Options;
use crate::error::{Context, Result};
use crate::files;

/// Each file once, in a fixed order. What is left out or cannot be listed is noted in `linted`.
pub(super) fn collect(paths: &[PathBuf], options: &Options, linted: &mut Linted) -> Vec<InputFile> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let real = path.canonicalize().unwrap_or(path.clone());
        if path != Path::new("-") && options.excludes(path) {
            linted.excluded += 1;
        } else if path == Path::new("-") || !path.is_dir() {
            // One that cannot be opened is reported when it is read, beside the others' findings.
            found.extend(
                seen.insert(real.into_os_string()).then(|| InputFile::new(path.clone(), true)),
            );
        } else {
            for entry in entries(path, options, linted) {
                let real = match entry.path().strip_prefix(path) {
                    Ok(within) if !entry.path_is_symlink() => real.join(within),
                    _ => entry.path().canonicalize().unwrap_or(entry.path().to_owned()),
                };
                let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
                found.extend(
                    seen.insert(real.into_os_string()).then_some(InputFile::new(path, false)),
                );
            }
        }
    }
    found
}

fn entries(folder: &Path, options: &Options, linted: &mut Linted) -> Vec<DirEntry> {
    let (excluded, here) = (options.excluded.clone(), files::absolute(Path::new(".")));
    let is_kept = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
        let matches = |globs: &ignore::gitignore::Gitignore| {
            globs.matched(files::tidy(&here.join(entry.path())), is_folder).is_ignore()
        };
        entry.file_name() != ".git"
            && !excluded.iter().any(|globs| !globs.is_empty() && matches(globs))
    };
    let (sender, receiver) = mpsc::channel::<Result<DirEntry>>();
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        .require_git(false)
        .filter_entry(is_kept)
        .build_parallel();
    walk.run(|| {
        Box::new(|entry| {
            if entry.as_ref().ok().is_none_or(is_wanted) {
                let _ = sender.send(entry.context("cannot list a folder"));
            }
            WalkState::Continue
        })
    });
    let mut entries = Vec::new();
    for entry in receiver.try_iter() {
        match entry {
            Ok(entry) => entries.push(entry),
            Err(error) => linted.errors.push(error),
        }
    }
    // This is the order of their names, a folder at a time.
    let bytes = |path: &Path| -> Vec<u8> {
        path.as_os_str()
            .as_encoded_bytes()
            .iter()
            .map(|it| if *it == b'/' { 0 } else { *it })
            .collect()
    };
    entries.sort_by_cached_key(|entry| bytes(entry.path()));
    entries
}

fn is_wanted(entry: &DirEntry) -> bool {
    FileType::of(&entry.file_name().to_string_lossy()).is_looked_for()
        && (entry.file_type().is_some_and(|it| it.is_file()) || entry.path().is_file())
}
