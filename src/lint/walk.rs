//! The files that paths stand for.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;

use super::file_type::FileType;
use super::input::InputFile;
use super::linted::Linted;
use super::options::Options;
use crate::git::{self, Listed};
use crate::printable::printable;
use crate::{boundary, files};

/// Each file once, in a fixed order. What is left out or cannot be listed is noted in `linted`.
pub(super) fn collect(paths: &[PathBuf], options: &Options, linted: &mut Linted) -> Vec<InputFile> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let real = path.canonicalize().unwrap_or(path.clone());
        if path != Path::new("-") && options.excludes(path) {
            linted.excluded += 1;
        } else if let Some(refusal) = boundary::check(path).err().filter(|_| path != Path::new("-"))
        {
            linted.errors.push(refusal);
        } else if path == Path::new("-") || !path.is_dir() {
            // One that cannot be opened is reported when it is read, beside the others' findings.
            found.extend(
                seen.insert(real.into_os_string()).then(|| InputFile::new(path.clone(), true)),
            );
        } else {
            for file in files_in(path, &real, options, linted) {
                let shown = path.join(file.path.strip_prefix(&real).unwrap_or(&file.path));
                let shown = shown.strip_prefix(".").unwrap_or(&shown).to_owned();
                let real = if file.is_link { file.path.canonicalize() } else { Ok(file.path) };
                if real.is_ok_and(|real| seen.insert(real.into_os_string())) {
                    found.push(InputFile::new(shown, false));
                }
            }
        }
    }
    found
}

/// `real` is the folder that is `named`, with no link in its path.
fn files_in(named: &Path, real: &Path, options: &Options, linted: &mut Linted) -> Vec<Listed> {
    let (excluded, named, top) =
        (options.excluded.clone(), files::absolute(named), real.to_owned());
    let listing = git::list(real, options.ignoring, move |path: &Path, is_folder| {
        let is_excluded = |globs: &Gitignore| {
            let as_named = || named.join(path.strip_prefix(&top).unwrap_or(path));
            !globs.is_empty() && globs.matched(as_named(), is_folder).is_ignore()
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (is_folder || FileType::of(&name).is_looked_for()) && !excluded.iter().any(is_excluded)
    });
    linted.errors.extend(listing.errors);
    linted.notes.extend(listing.notes);

    let mut found = listing.files;
    found.retain(|file| !file.is_link || file.path.is_file());
    let links = found.iter().filter(|file| file.is_link).map(|file| file.path.clone());
    // What has been listed is the repository's own, and git need not be asked about it again.
    let listed =
        LazyCell::new(|| HashSet::<&Path>::from_iter(found.iter().map(|file| &*file.path)));
    let leads_to_listed =
        |link: &Path| link.canonicalize().is_ok_and(|real| listed.contains(&*real));
    let strays = Vec::from_iter(
        links.filter(|link| !leads_to_listed(link) && boundary::check(link).is_err()),
    );
    drop(listed);
    found.retain(|file| !strays.contains(&file.path));
    for link in strays {
        let path = printable(&files::shown(&link));
        let why = "it is a link out of the repository or to what git ignores";
        linted.notes.push(format!("{path} was not checked, since {why}"));
    }
    found
}
