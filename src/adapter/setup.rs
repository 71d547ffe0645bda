//! What an adapter works from, and the plumbing that adapters share.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::json;

use super::{Handler, Language, Options, Place};
use crate::error::{Context, Error, Result};
use crate::printable::printable;
use crate::worker::Launch;

pub(super) struct Setup<'a> {
    pub handler: &'a Handler,
    pub options: &'a Options,
    pub place: &'a Place,
    pub scratch: &'a Path,
    pub definition: Option<(PathBuf, usize)>,
}

impl Setup<'_> {
    /// The handler's file or folder, which must exist.
    pub fn target(&self) -> Result<PathBuf> {
        let path = self.place.resolve(&self.handler.target);
        path.canonicalize()
            .map_err(|error| self.missing(&format!("cannot open {}: {error}", path.display())))
    }

    pub fn missing(&self, why: &str) -> Error {
        Error::Missing(printable(&format!("{}: {why}", self.handler)))
    }

    pub fn runtime(&self, program: impl AsRef<Path>, advice: &str) -> Result<PathBuf> {
        let program = program.as_ref();
        which::which(program).map_err(|_| {
            let (handler, program) = (printable(&self.handler.to_string()), program.display());
            format!("{handler} needs `{program}`, which was not found; {advice}").into()
        })
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        fs::write(&path, contents).context(format_args!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Records the first line in these files that matches `pattern`, with `NAME` in it standing for
    /// the last part of the handler's name.
    pub fn find_definition(&mut self, files: impl IntoIterator<Item = PathBuf>, pattern: &str) {
        let name = self.handler.name.as_str();
        let is_path = !matches!(self.handler.language, Language::Helm | Language::Shell);
        let name = name.rsplit('.').next().filter(|_| is_path).unwrap_or(name);
        let Ok(pattern) = Regex::new(&pattern.replace("NAME", &regex_lite::escape(name))) else {
            return;
        };
        self.definition = files.into_iter().find_map(|file| {
            let line =
                fs::read_to_string(&file).ok()?.lines().position(|line| pattern.is_match(line))?;
            Some((file, line + 1))
        });
    }

    /// The handler and its options, as the one argument of a driver.
    pub fn settings(&self, target: &str) -> OsString {
        let options = self.options;
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let settings = json!({
            "language": self.handler.language.name(),
            "target": target,
            "name": self.handler.name,
            "extract": options.extract,
            "args": options.args,
            "kwargs": options.kwargs,
            "var": options.var,
            "vars": options.vars.as_ref().map(|file| text(&self.place.resolve(file))),
            "pick": options.pick,
            "moved": self.place.moved.as_ref().map(|(tree, copy)| [text(tree), text(copy)]),
        });
        settings.to_string().into()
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
