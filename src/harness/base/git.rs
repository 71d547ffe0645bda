//! Runs git on one repository, whatever a hook's environment says.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Context, Result, bail};
use crate::printable::printable;

/// Git sets these for a hook. They describe the hook's folder, which need not be ours.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

pub(in crate::harness) struct Repository {
    pub top: PathBuf,
    git_directory: PathBuf,
}

/// What one run of git printed.
pub(super) struct Said {
    pub has_succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Repository {
    /// The repository that holds a folder.
    pub fn around(directory: &Path) -> Result<Self> {
        let mut command = git(directory);
        // Told only where the repository is, git takes the working directory for its top.
        let can_be_found = directory.ancestors().any(|folder| folder.join(".git").exists());
        if !can_be_found {
            command.envs(HOOK_VARIABLES.into_iter().filter_map(|it| Some((it, env::var_os(it)?))));
        }
        let said = run(command.args(["rev-parse", "--show-toplevel", "--absolute-git-dir"]))?;
        let [top, git_directory] = &said.split(b'\n')[..] else {
            let (folder, words) = (directory.display(), printable(&said.stderr));
            bail!("--base needs a git repository, and {folder} is not in one ({words})");
        };
        Ok(Self { top: top.clone(), git_directory: git_directory.clone() })
    }

    /// A submodule of `commit`, unless it was never fetched.
    pub(super) fn submodule(&self, commit: &str, path: &Path) -> Result<Option<Self>> {
        let top = self.top.join(path);
        if top.join(".git").exists() {
            return Self::around(&top).map(Some);
        }
        // One that has moved or gone since is still stored under its name.
        let blob = format!("{commit}:.gitmodules");
        let said = self.run(&["config", "-z", "--blob", &blob, "--get-regexp", r"\.path$"])?;
        let ending = format!(".path\n{}", path.display());
        let entries = String::from_utf8_lossy(&said.stdout);
        let mut names = entries
            .split('\0')
            .filter_map(|it| it.strip_prefix("submodule.")?.strip_suffix(&ending));
        let stored = names.next().map(|name| self.git_directory.join("modules").join(name));
        let stored = stored.filter(|folder| folder.is_dir());
        Ok(stored.map(|folder| Self { top: folder.clone(), git_directory: folder }))
    }

    /// The commit that last changed a file. `None` if the file has changed since, or if a shallow
    /// clone does not reach back to it.
    pub fn last_commit_of(&self, file: &Path) -> Result<Option<String>> {
        let file = file.to_string_lossy();
        let commit = self.run(&["rev-list", "-1", "HEAD", "--", &file])?.line();
        let has_parent = self.run(&["rev-parse", "--verify", &format!("{commit}^")])?.has_succeeded;
        if commit.is_empty() || (!has_parent && self.is_shallow()?) {
            return Ok(None);
        }
        // Unlike `git diff`, this never refreshes the user's index.
        let changes = self.run(&["diff-index", "--patch", &commit, "--", &file])?;
        Ok((changes.has_succeeded && changes.stdout.is_empty()).then_some(commit))
    }

    pub(super) fn is_shallow(&self) -> Result<bool> {
        Ok(self.run(&["rev-parse", "--is-shallow-repository"])?.line() == "true")
    }

    pub(super) fn run(&self, arguments: &[&str]) -> Result<Said> {
        run(self.command().args(arguments))
    }

    /// The same with an index of our own.
    pub(super) fn run_on(&self, index: &Path, arguments: &[&str]) -> Result<Said> {
        run(self.command().env("GIT_INDEX_FILE", index).args(arguments))
    }

    fn command(&self) -> Command {
        let mut command = git(&self.top);
        command.env("GIT_DIR", &self.git_directory).env("GIT_WORK_TREE", &self.top);
        command
    }
}

impl Said {
    pub fn line(&self) -> String {
        String::from_utf8_lossy(&self.stdout).trim().to_owned()
    }

    /// The output as paths, each ended by `end`.
    pub fn split(&self, end: u8) -> Vec<PathBuf> {
        let pieces = self.stdout.split(|byte| *byte == end).filter(|piece| !piece.is_empty());
        pieces.map(|piece| OsStr::from_bytes(piece).into()).collect()
    }
}

fn git(directory: &Path) -> Command {
    let mut command = Command::new("git");
    for variable in HOOK_VARIABLES {
        command.env_remove(variable);
    }
    for setting in ["core.sparseCheckout", "core.splitIndex", "submodule.recurse"] {
        command.args(["-c", &format!("{setting}=false")]);
    }
    command.current_dir(directory).stdin(Stdio::null());
    command
}

fn run(command: &mut Command) -> Result<Said> {
    log::debug!("running {command:?}");
    let output = command.output().context("--base needs `git`, which did not run")?;
    let stderr = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    Ok(Said { has_succeeded: output.status.success(), stdout: output.stdout, stderr })
}
