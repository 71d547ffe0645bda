//! What an adapter works from, and the plumbing that adapters share.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::call::{Argument, Call};
use super::phrasing::Phrasing;
use super::{Mirror, Options, Place, VariablePath};
use crate::error::{Context, Error, Result, bail};
use crate::files;
use crate::printable::printable;
use crate::source::{Function, Mark};
use crate::worker::{Confinement, Launch};

/// In an expression for Python's or Node's driver, the function that the spelling names.
pub(super) const NAMED_FUNCTION: &str = "millicore_handler";

pub(super) struct Setup<'a> {
    /// The whole handler, safe to print.
    pub spelling: String,
    pub target: &'a str,
    pub name: &'a str,
    pub options: &'a Options,
    pub place: &'a Place,
    pub calling: Calling,
    pub scratch: &'a Path,
    pub phrasing: Phrasing,
    /// For scanned code, what each program gets beside its own runtime.
    pub confinement: Option<Confinement>,
    pub startup_limit: Duration,
}

/// What a driver must know of the contract.
#[derive(Clone, Copy, Default)]
pub(crate) struct Calling {
    pub is_paired: bool,
    /// Whether the user has said that the input is a number.
    pub takes_number: bool,
}

/// What an adapter makes of a setup.
pub(super) struct Start {
    pub launch: Launch,
    pub definition: Option<Definition>,
    pub doubts: Vec<String>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub file: PathBuf,
    pub line: usize,
}

/// The handler and its options, as a driver is told them.
#[derive(Deserialize, Serialize)]
pub(super) struct DriverSettings {
    pub target: String,
    pub name: String,
    pub expr: Option<String>,
    pub is_paired: bool,
    /// Under `--extract`, where the lifted code is, in a form of the language's own.
    pub lifted: Option<Json>,
    /// For a template. A function has them in its `expr`.
    pub args: Vec<Json>,
    pub kwargs: Map<String, Json>,
    pub var: VariablePath,
    pub is_var_given: bool,
    pub vars: Option<PathBuf>,
    /// Whether `--pick` will read the answer, which must then be sent as text, and whole.
    pub is_picked: bool,
    pub is_probed: bool,
    pub mirror: Option<Mirror>,
}

impl Setup<'_> {
    /// The handler's file or folder, which must exist.
    pub fn target_path(&self) -> Result<PathBuf> {
        let path = self.place.resolve(self.target);
        path.canonicalize()
            .map_err(|error| self.missing(&format!("cannot open {}: {error}", path.display())))
    }

    pub fn missing(&self, why: &str) -> Error {
        Error::Missing(format!("{}: {}", self.spelling, printable(why)))
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: &str) -> Result<PathBuf> {
        let name = name.as_ref();
        // Some names come from a project's imports.
        if !files::stays_within(name) {
            return Err(Error::unsuited(format!(
                "its import of {} leaves its module",
                printable(&name.to_string_lossy())
            )));
        }
        let path = self.scratch.join(name);
        files::write_scratch(&path, contents)?;
        Ok(path)
    }

    /// Where the worker finds a path of the repository.
    pub fn as_seen(&self, path: &Path) -> PathBuf {
        self.confinement.as_ref().map_or(path.to_owned(), |it| it.place_for_copy(path))
    }

    /// The same for a file that it must read, of which a confined worker gets a copy.
    pub fn hand_over(&self, file: &Path) -> Result<PathBuf> {
        let seen = self.as_seen(file);
        if self.confinement.is_some() {
            files::write_scratch(&seen, files::read(file)?)?;
        }
        Ok(seen)
    }

    /// The one argument of a driver. `target` is the spelling's, with any path resolved.
    pub fn driver_settings(&self, target: &str, lifted: Option<Json>) -> Result<OsString> {
        let options = self.options;
        let vars = options.vars.as_ref().map(|file| files::tidy(&self.place.resolve(file)));
        let settings = DriverSettings {
            target: target.to_owned(),
            name: self.name.to_owned(),
            expr: options.expr.clone(),
            is_paired: self.calling.is_paired,
            lifted,
            args: options.args.clone(),
            kwargs: options.kwargs.clone(),
            var: options.var.clone().unwrap_or_default(),
            is_var_given: options.var.is_some(),
            vars: vars.map(|file| self.hand_over(&file)).transpose()?,
            is_picked: options.pick.is_some(),
            is_probed: options.probes.is_some(),
            // A confined worker sees nothing that is installed, so no import needs turning.
            mirror: self.place.mirror.clone().filter(|_| !self.place.is_scanned()),
        };
        Ok(serde_json::to_string(&settings).context(&self.spelling)?.into())
    }

    /// `callee` with the inputs, each `--arg` and each `--kwarg`.
    pub fn plain_call(&self, callee: &str, function: Option<&Function>) -> Result<String> {
        let mut call = Call::plain(self.calling.inputs());
        call.arguments.extend(self.options.args.iter().cloned().map(Argument::Literal));
        let Some(mut arguments) = self.phrasing.arguments(function, &call) else {
            bail!(
                "an --arg is a list or an object, which is no plain value here; make it in --expr instead"
            );
        };
        let named = Some(&self.options.kwargs).filter(|it| !it.is_empty());
        arguments.extend(named.map(self.phrasing.named));
        Ok((self.phrasing.call)(callee, &arguments))
    }
}

impl Start {
    pub fn new(launch: Launch, definition: Option<Definition>) -> Self {
        Self { launch, definition, doubts: Vec::new(), marks: Vec::new() }
    }
}

impl Calling {
    pub fn inputs(self) -> usize {
        1 + usize::from(self.is_paired)
    }
}

impl Definition {
    pub(super) fn top_of(file: PathBuf) -> Self {
        Self { file, line: 1 }
    }

    pub(super) fn of(function: &Function) -> Self {
        Self { file: function.file.clone(), line: function.line }
    }
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}
