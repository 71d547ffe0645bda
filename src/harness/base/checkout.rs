//! Copies a revision, with its submodules, into a scratch folder.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::dependencies;
use crate::adapter::{Mirror, Place};
use crate::error::{Context, Result, bail};
use crate::files;
use crate::git::{Base, Repository};
use crate::printable::printable;

pub(crate) struct Checkout {
    repository: Repository,
    mirror: Mirror,
    /// The source files of the revision and of the working tree, from the top.
    sources: Vec<PathBuf>,
    _scratch: TempDir,
}

/// Which of a revision's files are copied.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// For code that may open any of them.
    Whole,
    /// Without prose, pictures and binary data, for a copy in which no program is run.
    ForReading,
}

/// Paths from the top of a repository and its submodules.
#[derive(Default)]
struct Listed {
    sources: Vec<PathBuf>,
    /// What git does not track in the working tree. A folder stands for all that is in it.
    untracked: Vec<PathBuf>,
}

impl Checkout {
    pub fn new(base: &Base, extent: Extent) -> Result<Self> {
        let (repository, scratch) = (base.repository.clone(), files::scratch_folder()?);
        let folder = scratch.path();
        let mirror = Mirror {
            revision: base.name.clone(),
            tree: repository.top.clone(),
            copy: folder.join("tree"),
            listing: folder.join("listing"),
            is_old: true,
        };

        let mut listed = Listed::default();
        // Lifting looks for imports up to the top of a repository, which this marks. Go, in a
        // whole copy, would take the mark for a broken repository.
        let mark = if extent == Extent::ForReading { ".git" } else { "" };
        fs::create_dir_all(mirror.copy.join(mark)).context("cannot write the scratch folder")?;
        if let Some(commit) = &base.commit {
            copy(&repository, commit, Path::new(""), (&mirror, extent), &mut listed)?;
        }
        let Listed { mut sources, untracked } = listed;
        sources.sort();
        sources.dedup();
        files::write_scratch(&mirror.listing, Repository::joined(&sources))?;
        dependencies::share(&mirror, &sources, &untracked)
            .context("cannot link the dependencies")?;
        Ok(Self { repository, mirror, sources, _scratch: scratch })
    }

    /// The place in the copy that stands for a place in the working tree.
    pub fn old_place(&self, place: &Place) -> Result<Place> {
        let moved = Place { mirror: Some(self.mirror.clone()), ..place.clone() };
        let directory = moved.resolve(&place.directory);
        fs::create_dir_all(&directory).context("cannot write the scratch folder")?;
        Ok(Place { directory, ..moved })
    }

    /// A place in the working tree, as the other side of a comparison.
    pub fn new_place(&self, place: &Place) -> Place {
        Place { mirror: Some(Mirror { is_old: false, ..self.mirror.clone() }), ..place.clone() }
    }

    /// The top of the copy.
    pub fn top(&self) -> &Path {
        &self.mirror.copy
    }

    /// The top of the working tree.
    pub fn tree(&self) -> &Path {
        &self.mirror.tree
    }

    /// Where the working tree would have a file of the copy.
    pub fn in_tree(&self, file: &Path) -> Option<PathBuf> {
        Some(self.mirror.tree.join(file.strip_prefix(&self.mirror.copy).ok()?))
    }

    /// Where the copy would have a file of the working tree.
    pub fn in_copy(&self, file: &Path) -> Option<PathBuf> {
        Some(self.mirror.copy.join(file.strip_prefix(&self.mirror.tree).ok()?))
    }

    pub fn revision(&self) -> &str {
        &self.mirror.revision
    }

    /// Whether git ignores a file, which is then in no revision.
    pub fn ignores(&self, file: &Path) -> Result<bool> {
        self.repository.ignores(file)
    }

    /// The source file that an installed file is probably a copy of: one of its name in a folder
    /// of its folder's name.
    pub fn source_like(&self, installed: &Path) -> Option<&Path> {
        let tail = Path::new(installed.parent()?.file_name()?).join(installed.file_name()?);
        self.sources.iter().map(PathBuf::as_path).find(|source| source.ends_with(&tail))
    }
}

/// Writes a commit of the repository at `within`, and then those of its submodules.
fn copy(
    repository: &Repository,
    commit: &str,
    within: &Path,
    (mirror, extent): (&Mirror, Extent),
    listed: &mut Listed,
) -> Result<()> {
    let is_in_tree = mirror.tree.join(within) == repository.top;
    let index = mirror.listing.with_file_name("index");
    let _ = fs::remove_file(&index);
    let run = |arguments: &[&str], paths: &[PathBuf]| {
        let output = repository.run_on(&index, arguments, paths)?;
        let (revision, words) = (&mirror.revision, printable(&output.stderr));
        let folder = within.display();
        match (output.status.success(), within.as_os_str().is_empty()) {
            (true, _) => Ok(()),
            (false, true) => bail!("cannot copy the revision `{revision}`: {words}"),
            (false, false) => bail!(
                "cannot copy the submodule {folder} as `{revision}` had it: {words}. \
                 Fetch that commit with `git -C {folder} fetch origin {commit}`"
            ),
        }
    };
    run(&["read-tree", commit], &[])?;
    let mut paths = repository.paths(&["ls-tree", "-z", "-r", "--name-only", commit])?;
    // What a sparse checkout leaves out has not gone, and may never have been downloaded.
    let left_out = if is_in_tree { repository.left_out_of_checkout()? } else { Vec::new() };
    let left_out: HashSet<PathBuf> = left_out.into_iter().collect();
    paths.retain(|path| {
        !left_out.contains(path) && (extent == Extent::Whole || !files::is_inert(path))
    });
    // Unlike `git archive`, this keeps the files that are marked `export-ignore`.
    let prefix = format!("--prefix={}/", mirror.copy.join(within).display());
    run(&["checkout-index", "-z", "--stdin", &prefix], &paths)?;

    let list = |arguments: &[&str]| -> Result<Vec<PathBuf>> {
        Ok(repository.paths(arguments)?.iter().map(|path| within.join(path)).collect())
    };
    listed.sources.extend(paths.iter().map(|path| within.join(path)));
    if is_in_tree {
        lend_large_files(repository, commit, &mirror.copy.join(within))?;
        listed.sources.extend(list(&[
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ])?);
        listed.untracked.extend(list(&["ls-files", "-z", "--others", "--directory"])?);
    }

    let entries = repository.run(&["ls-tree", "-z", "-r", "-d", commit])?;
    for entry in String::from_utf8_lossy(&entries.stdout).split('\0') {
        let link = entry.strip_prefix("160000 commit ").and_then(|rest| rest.split_once('\t'));
        if let Some((pinned, path)) = link
            && let Some(submodule) = repository.submodule(commit, Path::new(path))?
        {
            copy(&submodule, pinned, &within.join(path), (mirror, extent), listed)?;
        }
    }
    Ok(())
}

/// Git LFS's files are not downloaded, so the copy shares those whose pointers are as they were.
fn lend_large_files(repository: &Repository, commit: &str, copy: &Path) -> Result<()> {
    let large = repository.paths(&["ls-files", "-z", "--", ":(attr:filter=lfs)"])?;
    if large.is_empty() {
        return Ok(());
    }
    let changed =
        repository.paths(&["diff-index", "-z", "--cached", "--name-only", commit, "--"])?;
    for path in large.iter().filter(|path| !changed.contains(path)) {
        let link = copy.join(path);
        if fs::remove_file(&link).is_ok() {
            symlink(repository.top.join(path), link).context("cannot write the scratch folder")?;
        }
    }
    Ok(())
}
