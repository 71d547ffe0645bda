//! Runs git on one repository, whatever a hook's environment says.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::boundary::repository_of;
use crate::error::{Result, bail};
use crate::printable::printable;
use crate::worker::{Launch, Output, output_of};

/// Git sets these for a hook. They describe the hook's folder, which need not be ours.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];
const SETTINGS: [&str; 9] = [
    // These name programs, and a repository that came as an archive brings its own settings.
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "submodule.recurse=false",
    // Git LFS would download each of its files.
    "filter.lfs.process=",
    "filter.lfs.smudge=",
    "filter.lfs.clean=",
    "filter.lfs.required=false",
];
/// A partial clone may have to fetch a revision's files.
const PATIENCE: Duration = Duration::from_secs(10 * 60);

#[derive(Clone)]
pub(crate) struct Repository {
    pub top: PathBuf,
    git_directory: PathBuf,
}

pub(super) struct TreeEntry {
    pub path: PathBuf,
    pub is_link: bool,
}

impl Repository {
    /// The repository that holds a folder.
    pub fn around(directory: &Path) -> Result<Self> {
        let mut launch =
            git(directory)?.args(["rev-parse", "--show-toplevel", "--absolute-git-dir"]);
        // Told only where the repository is, git takes the working directory for its top.
        if repository_of(directory).is_none() {
            let inherited = |name: &str| Some((name.into(), env::var_os(name)?));
            launch.environment.extend(HOOK_VARIABLES.into_iter().filter_map(inherited));
        }
        let output = output_of(&launch, PATIENCE)?;
        let [top, git_directory] = &split(&output.stdout, b'\n')[..] else {
            let words = printable(&Vec::from_iter(output.stderr.split_whitespace()).join(" "));
            let folder = directory.display();
            bail!("a revision needs a git repository, and git opens none at {folder} ({words})");
        };
        Ok(Self { top: top.clone(), git_directory: git_directory.clone() })
    }

    /// The one whose `.git` is in this folder.
    pub(super) fn at(top: &Path) -> Self {
        Self { top: top.to_owned(), git_directory: top.join(".git") }
    }

    /// A submodule of `commit`, unless it was never fetched.
    pub fn submodule(&self, commit: &str, path: &Path) -> Result<Option<Self>> {
        let top = self.top.join(path);
        if top.join(".git").exists() {
            return Self::around(&top).map(Some);
        }
        // One that has moved or gone since is still stored under its name.
        let blob = format!("{commit}:.gitmodules");
        let output = self.run(&["config", "-z", "--blob", &blob, "--get-regexp", r"\.path$"])?;
        let ending = format!(".path\n{}", path.display());
        let entries = String::from_utf8_lossy(&output.stdout);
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
        let commit = self.run(&["rev-list", "-1", "HEAD", "--", &file])?.text();
        let has_parent = self.commit_named(&format!("{commit}^"))?.is_some();
        if commit.is_empty() || (!has_parent && self.is_shallow()?) {
            return Ok(None);
        }
        // Unlike `git diff`, this never refreshes the user's index.
        let changes = self.run(&["diff-index", "--patch", &commit, "--", &file])?;
        Ok((changes.status.success() && changes.stdout.is_empty()).then_some(commit))
    }

    /// Whether git ignores a path, which is then in no revision.
    pub fn ignores(&self, path: &Path) -> Result<bool> {
        Ok(self.run(&["check-ignore", "--quiet", "--", &path.to_string_lossy()])?.status.success())
    }

    /// The tracked files that a sparse checkout leaves off the disk.
    pub fn left_out_of_checkout(&self) -> Result<Vec<PathBuf>> {
        let mut paths = self.tracked_with_tag(|tag| tag.eq_ignore_ascii_case(&b'S'))?;
        paths.retain(|path| self.top.join(path).symlink_metadata().is_err());
        Ok(paths)
    }

    /// Those that `git ls-files -v` marks with certain letters.
    pub(super) fn tracked_with_tag(&self, is_wanted: fn(u8) -> bool) -> Result<Vec<PathBuf>> {
        let lines = self.paths(&["ls-files", "-z", "-v"])?;
        let path = |line: &PathBuf| match line.as_os_str().as_bytes() {
            [tag, b' ', path @ ..] if is_wanted(*tag) => Some(OsStr::from_bytes(path).into()),
            _ => None,
        };
        Ok(lines.iter().filter_map(path).collect())
    }

    pub(super) fn files_of(&self, commit: &str) -> Result<Vec<TreeEntry>> {
        let entry = |line: &PathBuf| {
            let line = line.as_os_str().as_bytes();
            let tab = line.iter().position(|byte| *byte == b'\t')?;
            let path = OsStr::from_bytes(&line[tab + 1..]).into();
            Some(TreeEntry { path, is_link: line.starts_with(b"120000") })
        };
        Ok(self.paths(&["ls-tree", "-z", "-r", commit])?.iter().filter_map(entry).collect())
    }

    pub(super) fn commit_named(&self, revision: &str) -> Result<Option<String>> {
        let wanted = format!("{revision}^{{commit}}");
        let output =
            self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", &wanted])?;
        Ok(output.status.success().then(|| output.text()))
    }

    pub(super) fn is_shallow(&self) -> Result<bool> {
        Ok(self.run(&["rev-parse", "--is-shallow-repository"])?.text() == "true")
    }

    /// What a command prints under `-z`. It must succeed.
    pub fn paths(&self, arguments: &[&str]) -> Result<Vec<PathBuf>> {
        let output = self.run(arguments)?;
        if !output.status.success() {
            bail!("`git {}` failed: {}", arguments[0], printable(&output.complaint()));
        }
        Ok(split(&output.stdout, 0))
    }

    pub fn run(&self, arguments: &[&str]) -> Result<Output> {
        output_of(&self.launch()?.args(arguments), PATIENCE)
    }

    /// The same with an index of our own, and with these paths on its stdin.
    pub fn run_on(&self, index: &Path, arguments: &[&str], paths: &[PathBuf]) -> Result<Output> {
        let launch = self.launch()?.env("GIT_INDEX_FILE", index).args(arguments);
        output_of(&Launch { input: Self::joined(paths), ..launch }, PATIENCE)
    }

    /// Each path with a NUL after it.
    pub fn joined(paths: &[PathBuf]) -> Vec<u8> {
        paths.iter().flat_map(|path| [path.as_os_str().as_bytes(), b"\0"].concat()).collect()
    }

    fn launch(&self) -> Result<Launch> {
        Ok(git(&self.top)?.env("GIT_DIR", &self.git_directory).env("GIT_WORK_TREE", &self.top))
    }
}

fn split(printed: &[u8], end: u8) -> Vec<PathBuf> {
    let pieces = printed.split(|byte| *byte == end).filter(|piece| !piece.is_empty());
    pieces.map(|piece| OsStr::from_bytes(piece).into()).collect()
}

fn git(directory: &Path) -> Result<Launch> {
    let Ok(program) = which::which("git") else { bail!("`git` is not installed; install it") };
    let launch = Launch { unset: &HOOK_VARIABLES, ..Launch::new(program, directory) };
    // It is not in the terminal's process group, so a question would stop it for good.
    let launch = launch.env("GIT_TERMINAL_PROMPT", "0");
    Ok(launch.args(SETTINGS.into_iter().flat_map(|setting| ["-c", setting])))
}
