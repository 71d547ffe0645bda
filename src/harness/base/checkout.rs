//! Copies a revision, with its submodules, into a scratch folder.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Repository, dependencies};
use crate::adapter::{Mirror, Place};
use crate::error::{Context, Result, bail};
use crate::printable::printable;

pub(crate) struct Checkout {
    repository: Repository,
    mirror: Mirror,
    /// The source files of the revision and of the working tree, from the top.
    sources: Vec<PathBuf>,
    _scratch: TempDir,
}

/// Paths from the top of a repository and its submodules.
#[derive(Default)]
struct Listed {
    sources: Vec<PathBuf>,
    /// What git does not track in the working tree. A folder stands for all that is in it.
    untracked: Vec<PathBuf>,
}

impl Checkout {
    pub fn new(directory: &Path, revision: &str) -> Result<Self> {
        let repository = Repository::around(directory)?;
        let commit = resolve(&repository, revision)?;
        let scratch = tempfile::Builder::new().prefix("millicore-base-").tempdir();
        let scratch = scratch.context("cannot make a scratch folder")?;
        let folder = scratch.path().canonicalize().context("cannot open the scratch folder")?;
        let mirror = Mirror {
            revision: printable(revision),
            tree: repository.top.clone(),
            copy: folder.join("tree"),
            listing: folder.join("listing"),
            is_old: true,
        };

        let mut listed = Listed::default();
        copy(&repository, &commit, Path::new(""), &mirror, &mut listed)?;
        let Listed { mut sources, untracked } = listed;
        sources.sort();
        sources.dedup();
        let listing = sources.iter().flat_map(|path| [path.as_os_str().as_bytes(), b"\0"].concat());
        fs::write(&mirror.listing, Vec::from_iter(listing))
            .context("cannot write the scratch folder")?;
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

    pub fn revision(&self) -> &str {
        &self.mirror.revision
    }

    /// Whether git ignores a file, which is then in no revision.
    pub fn ignores(&self, file: &Path) -> Result<bool> {
        let arguments = ["check-ignore", "--quiet", "--", &file.to_string_lossy()];
        Ok(self.repository.run(&arguments)?.has_succeeded)
    }

    /// The source file that an installed file is probably a copy of: one of its name in a folder
    /// of its folder's name.
    pub fn source_like(&self, installed: &Path) -> Option<&Path> {
        let tail = Path::new(installed.parent()?.file_name()?).join(installed.file_name()?);
        self.sources.iter().map(PathBuf::as_path).find(|source| source.ends_with(&tail))
    }
}

fn resolve(repository: &Repository, revision: &str) -> Result<String> {
    let (wanted, shown) = (format!("{revision}^{{commit}}"), printable(revision));
    let said = repository.run(&["rev-parse", "--verify", "--end-of-options", &wanted])?;
    if said.has_succeeded {
        return Ok(said.line());
    }
    if repository.is_shallow()? {
        bail!(
            "this shallow clone does not have `{shown}`. Run `git fetch --unshallow`, or in \
             GitHub Actions check out with `fetch-depth: 0`"
        );
    }
    bail!("git does not know the revision `{shown}`; check its spelling, or fetch it");
}

/// Writes a commit of the repository at `within`, and then those of its submodules.
fn copy(
    repository: &Repository,
    commit: &str,
    within: &Path,
    mirror: &Mirror,
    listed: &mut Listed,
) -> Result<()> {
    let index = mirror.listing.with_file_name("index");
    let _ = fs::remove_file(&index);
    // Unlike `git archive`, this keeps the files that are marked `export-ignore`.
    let prefix = format!("--prefix={}/", mirror.copy.join(within).display());
    for arguments in [&["read-tree", commit][..], &["checkout-index", "--all", &prefix]] {
        let said = repository.run_on(&index, arguments)?;
        let (revision, words) = (&mirror.revision, printable(&said.stderr));
        if !said.has_succeeded && within.as_os_str().is_empty() {
            bail!("cannot copy the revision `{revision}`: {words}");
        } else if !said.has_succeeded {
            let folder = within.display();
            bail!(
                "cannot copy the submodule {folder} as `{revision}` had it: {words}. \
                 Fetch that commit with `git -C {folder} fetch origin {commit}`"
            );
        }
    }

    let list = |arguments: &[&str]| -> Result<Vec<PathBuf>> {
        Ok(repository.run(arguments)?.split(0).iter().map(|path| within.join(path)).collect())
    };
    listed.sources.extend(list(&["ls-tree", "-z", "-r", "--name-only", commit])?);
    if mirror.tree.join(within) == repository.top {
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
            copy(&submodule, pinned, &within.join(path), mirror, listed)?;
        }
    }
    Ok(())
}
