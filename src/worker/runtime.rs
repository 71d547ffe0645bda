//! Finds the real program behind a name on the `PATH`, and the files that it needs.
//!
//! A version manager's shim works only with the user's environment and home, which a confined
//! program does not get. So each tool is asked where it is.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::launch::Launch;
use super::once::output_of;
use crate::error::{Result, bail};
use crate::printable::printable;

const PATIENCE: Duration = Duration::from_secs(60);
/// These can say what a shim of theirs stands for.
const VERSION_MANAGERS: [&str; 2] = ["mise", "asdf"];
/// The folders of a conda environment that its programs need.
const CONDA_FOLDERS: [&str; 5] =
    ["bin", "lib", "libexec", "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"];

/// A program that millicore needs.
pub(crate) struct Tool {
    pub name: &'static str,
    /// What to do if it is not there.
    pub advice: &'static str,
    pub question: Question,
}

/// How to have a tool tell where it is. The answer also shows that it works.
pub(crate) struct Question {
    pub arguments: &'static [&'static str],
    /// Is given what it printed, on stdout and stderr. `None` if that names no program.
    pub read: fn(&str) -> Option<Runtime>,
}

#[derive(Clone, Debug)]
pub(crate) struct Runtime {
    pub program: PathBuf,
    /// What it reads, beside the system's libraries.
    pub folders: Vec<PathBuf>,
}

impl Question {
    /// For a tool that can only tell its version.
    pub const fn whether_it_works(arguments: &'static [&'static str]) -> Self {
        Self { arguments, read: |_| None }
    }
}

impl Tool {
    /// `found` is what the `PATH` has. `directory` decides which version a shim picks.
    pub fn ask(&self, found: &Path, directory: &Path) -> Result<Runtime> {
        let launch = Launch::new(found, directory).args(self.question.arguments);
        // A project's files may ask for a toolchain that would be downloaded.
        let launch = launch.env("GOTOOLCHAIN", "local").env("RUSTUP_AUTO_INSTALL", "0");
        let output = output_of(&launch, PATIENCE)?;
        if !output.status.success() {
            let words = printable(output.complaint().lines().next().unwrap_or_default());
            bail!("{} does not run ({words})", found.display());
        }
        let told = (self.question.read)(&format!("{}\n{}", output.text(), output.stderr));
        let told = told.filter(|it| it.program.is_absolute() && it.program.is_file());
        Ok(told.unwrap_or_else(|| Runtime::at(behind_shim(found).unwrap_or(found.to_owned()))))
    }
}

impl Runtime {
    pub fn at(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), folders: Vec::new() }
    }

    /// For a tool that prints its own path.
    pub fn on_first_line(printed: &str) -> Option<Self> {
        printed.lines().next().map(Self::at)
    }

    /// All that it reads. Its own folder is left out, since that may be the user's home.
    pub fn files(&self) -> Vec<PathBuf> {
        let real = self.program.canonicalize().unwrap_or(self.program.clone());
        let conda = real.ancestors().find(|folder| folder.join("conda-meta").is_dir());
        let of_conda = conda.into_iter().flat_map(|top| CONDA_FOLDERS.map(|name| top.join(name)));
        of_conda.chain(self.folders.clone()).chain([self.program.clone()]).collect()
    }
}

fn behind_shim(shim: &Path) -> Option<PathBuf> {
    let name = shim.file_name().filter(|_| shim.with_file_name("").ends_with("shims"))?;
    VERSION_MANAGERS.into_iter().find_map(|manager| {
        let launch = Launch::new(which::which(manager).ok()?, "/").arg("which").arg(name);
        Some(PathBuf::from(output_of(&launch, PATIENCE).ok()?.text())).filter(|it| it.is_file())
    })
}
