//! What an adapter works from, and the plumbing that adapters share.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{Mirror, Options, Place, VariablePath};
use crate::corpus::Value;
use crate::error::{Context, Error, Result};
use crate::printable::printable;
use crate::source::Function;
use crate::worker::Launch;

pub(super) struct Setup<'a> {
    /// The whole handler, safe to print.
    pub spelling: String,
    pub target: &'a str,
    pub name: &'a str,
    pub options: &'a Options,
    pub place: &'a Place,
    pub calling: Calling,
    pub scratch: &'a Path,
}

/// What a driver must know of the contract.
#[derive(Clone, Copy)]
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
    pub args: Vec<Json>,
    pub kwargs: Map<String, Json>,
    pub var: VariablePath,
    pub is_var_given: bool,
    pub vars: Option<PathBuf>,
    /// Whether `--pick` will read the answer, which must then be sent as text, and whole.
    pub is_picked: bool,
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

    pub fn runtime(&self, program: impl AsRef<Path>, advice: &str) -> Result<PathBuf> {
        let program = program.as_ref();
        which::which(program).map_err(|_| {
            let (handler, program) = (&self.spelling, program.display());
            format!("{handler} needs `{program}`, which was not found; {advice}").into()
        })
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        let write = || {
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, contents))
        };
        write().context(format_args!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// The one argument of a driver. `target` is the spelling's, with any path resolved.
    pub fn driver_settings(&self, target: &str, lifted: Option<Json>) -> Result<OsString> {
        let options = self.options;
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
            vars: options.vars.as_ref().map(|file| self.place.resolve(file)),
            is_picked: options.pick.is_some(),
            mirror: self.place.mirror.clone(),
        };
        Ok(serde_json::to_string(&settings).context(&self.spelling)?.into())
    }

    /// Each `--arg` as its tag and its text, for a driver that has no JSON library.
    pub fn tagged_arguments(&self) -> Result<Vec<OsString>> {
        let mut words = Vec::new();
        for argument in &self.options.args {
            let why = |_| format!("--arg {argument} is no plain value; make it in --expr instead");
            let Value { tag, text } = Value::from_json(&argument.to_string()).map_err(why)?;
            words.extend([tag.name().into(), text.into()]);
        }
        Ok(words)
    }
}

impl Start {
    pub fn new(launch: Launch, definition: Option<Definition>) -> Self {
        Self { launch, definition, doubts: Vec::new() }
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

/// Starts a driver with the protocol on descriptors 3 and 4, so that nothing that the handler, its
/// imports or its children read or print can reach it.
pub(super) fn driver(program: PathBuf, arguments: impl IntoIterator<Item = OsString>) -> Launch {
    let wrapper = ["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"].map(OsString::from);
    let arguments = wrapper.into_iter().chain([program.into()]).chain(arguments).collect();
    Launch { program: "/bin/sh".into(), arguments, ..Launch::default() }
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}
