//! The commit that `--base REV` compares with, and what has changed since.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::repository::{Repository, TreeEntry};
use crate::error::{Result, bail};
use crate::printable::printable;

const DEEPEN: &str = "Run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or in \
    GitHub Actions check out with `fetch-depth: 0`";

pub(crate) struct Base {
    pub repository: Repository,
    /// As the user wrote it, and safe to print.
    pub name: String,
    /// Where the working tree's history left that of the revision. `None` before the first commit.
    pub commit: Option<String>,
}

/// Its paths are absolute.
pub(crate) struct Changes {
    /// Whatever may have been changed, added or deleted. A folder is another repository.
    pub paths: Vec<PathBuf>,
    /// The files of the base.
    pub known: HashSet<PathBuf>,
}

impl Base {
    pub fn find(directory: &Path, revision: &str) -> Result<Self> {
        let (repository, name) = (Repository::around(directory)?, printable(revision));
        let commit = match (repository.commit_named("HEAD")?, repository.commit_named(revision)?) {
            (None, _) => None,
            (Some(head), Some(tip)) => Some(merge_base(&repository, &name, [head, tip])?),
            _ if repository.is_shallow()? => {
                bail!("this shallow clone does not have `{name}`. {DEEPEN}")
            }
            _ => bail!("git does not know the revision `{name}`; check its spelling, or fetch it"),
        };
        Ok(Self { repository, name, commit })
    }

    /// Refuses a path of another repository, all of which would pass for new.
    pub fn check_holds(&self, real: &Path) -> Result<()> {
        if !real.starts_with(&self.repository.top) {
            let path = printable(&real.to_string_lossy());
            bail!("--base compares this repository, and {path} is not in it; run millicore there");
        }
        Ok(())
    }

    pub fn changes(&self) -> Result<Changes> {
        let repository = &self.repository;
        let Some(commit) = &self.commit else {
            return Ok(Changes { paths: Vec::new(), known: HashSet::new() });
        };
        let differing =
            ["diff-index", "-z", "--name-only", "--ignore-submodules=none", commit, "--"];
        let mut paths = repository.paths(&differing)?;
        paths.extend(repository.paths(&["ls-files", "-z", "--others", "--exclude-standard"])?);
        // Git has been told not to look at these.
        let unwatched =
            repository.tracked_with_tag(|tag| tag == b'S' || tag.is_ascii_lowercase())?;
        paths.extend(unwatched.into_iter().filter(|path| repository.top.join(path).exists()));

        let mut paths: Vec<PathBuf> = paths.iter().map(|path| repository.top.join(path)).collect();
        let mut known = HashSet::new();
        for TreeEntry { path, is_link } in repository.files_of(commit)? {
            let path = repository.top.join(path);
            if is_link && path.canonicalize().is_ok_and(|target| paths.contains(&target)) {
                paths.push(path.clone());
            }
            known.insert(path);
        }
        Ok(Changes { paths, known })
    }
}

fn merge_base(repository: &Repository, name: &str, [head, tip]: [String; 2]) -> Result<String> {
    // During a merge, the working tree has both histories.
    let merging = repository.commit_named("MERGE_HEAD")?.unwrap_or(head.clone());
    let found = repository.run(&["merge-base", &tip, &head, &merging])?;
    if found.status.success() {
        return Ok(found.text());
    } else if !repository.is_shallow()? {
        bail!("`{name}` has no history in common with HEAD; name the branch that this one left");
    }
    // A shallow clone of a pull request's merge commit still names its parents.
    let commit = repository.run(&["cat-file", "commit", &head])?.text();
    let mut headers = commit.lines().take_while(|line| !line.is_empty());
    if !headers.any(|line| line.strip_prefix("parent ") == Some(&tip)) {
        bail!("this shallow clone does not reach back to where HEAD left `{name}`. {DEEPEN}");
    }
    Ok(tip)
}
