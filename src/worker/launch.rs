//! How to start a program, any number of times.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::confinement::Confinement;
use super::pick::Pick;

/// A worker exits with this before its greeting if its handler does not exist.
pub(crate) const STATUS_MISSING: i32 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    /// The handler or the tool, for messages.
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// Variables of the user's that it must not inherit.
    pub unset: &'static [&'static str],
    pub directory: PathBuf,
    pub confinement: Option<Confinement>,
    /// Whether a worker starts it. It then stays in that worker's process group and confinement.
    pub is_part_of_worker: bool,
    /// For a program that is run to its end, all of its stdin.
    pub input: Vec<u8>,
    /// Added to each budget where every call starts a large program, which is not the handler's doing.
    pub overhead: Duration,
    /// Finds the answer in what the worker replies.
    pub pick: Option<Pick>,
}

impl Launch {
    pub fn new(program: impl Into<PathBuf>, directory: impl Into<PathBuf>) -> Self {
        let program = program.into();
        let name = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, program, directory: directory.into(), ..Self::default() }
    }

    pub fn arg(self, argument: impl Into<OsString>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Its words without the paths of the copies that it was given.
    pub(super) fn with_original_paths(&self, words: &str) -> String {
        match &self.confinement {
            Some(confinement) => confinement.with_original_paths(words),
            None => words.to_owned(),
        }
    }
}
