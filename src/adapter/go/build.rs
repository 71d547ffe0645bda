//! What the two ways to build a Go package share. Neither writes among the user's files.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::driver;
use crate::adapter::compiler;
use crate::adapter::setup::{Setup, files_in};
use crate::error::{Error, Result, bail};
use crate::printable::printable;
use crate::source::{self, GO_PROBES, GoModule, Program, Syntax};

pub(super) const DOWNLOAD: &str = "run `go mod download` in the project";
/// Nothing reads a worker's symbols.
pub(super) const STRIPPED: &str = "-ldflags=-s -w";

/// The minor version of Go that probes need.
const FIRST_WITH_GENERICS: u32 = 18;

pub(super) struct Package<'a> {
    pub setup: &'a Setup<'a>,
    pub folder: &'a Path,
    /// One of its own.
    file: &'a Path,
    pub module: GoModule,
    /// Its files stand in for the originals, and Go is not shown those that are unused.
    pub program: Program,
}

impl<'a> Package<'a> {
    pub fn new(setup: &'a Setup, folder: &'a Path, file: &'a Path, mut program: Program) -> Self {
        program.unused.extend(
            files_in(folder)
                .into_iter()
                .filter(|file| file.to_string_lossy().ends_with("_test.go")),
        );
        let module = GoModule::around(folder);
        if setup.options.probes.is_some() {
            let probes = module.root.join(GO_PROBES).join("probes.go");
            program.add(&probes, include_str!("probes/probes.go"), Vec::new());
        }
        Self { setup, folder, file, module, program }
    }

    pub fn worker(&self) -> PathBuf {
        self.setup.scratch.join("out/worker")
    }

    pub fn name_in_file(&self) -> Result<String> {
        Ok(source::package_of(&self.setup.place.sources.text(Syntax::Go, self.file)?).to_owned())
    }

    /// `name` is the package's, and `ending` that of the driver's files.
    pub fn add_driver(&mut self, name: &str, ending: &str) {
        for (stem, text) in driver::files(self.setup, name) {
            self.program.add(&self.folder.join(format!("{stem}{ending}")), text, Vec::new());
        }
    }

    /// `installed` is what `go version` prints.
    pub fn add_manifest(&mut self, installed: &str, requirements: &str) -> Result<()> {
        let (path, version) = (&self.module.path, self.language_version(installed)?);
        let text = format!("module {path}\n\ngo {version}\n{requirements}");
        self.program.add(&self.module.root.join("go.mod"), text, Vec::new());
        Ok(())
    }

    /// The module's own, as far as the installed Go knows it. That decides what a loop's variable is.
    fn language_version(&self, installed: &str) -> Result<String> {
        let minor =
            |text: &str| Regex::new(r"1\.(\d+)").ok()?.captures(text)?[1].parse::<u32>().ok();
        let Some(newest) = minor(installed) else {
            bail!("`go version` printed no version: {}", printable(installed));
        };
        let own = self.module.version.as_deref().and_then(minor).unwrap_or(newest);
        let least = if self.setup.options.probes.is_some() { FIRST_WITH_GENERICS } else { 0 };
        Ok(format!("1.{}", own.max(least).min(newest)))
    }

    /// Only the compiler knows for sure whether a package defines a name.
    pub fn failure(&self, words: &str, copies: &[(PathBuf, PathBuf)]) -> Error {
        let mut complaints = words.lines().filter(|line| line.contains(".go:")).peekable();
        let is_our_name = |line: &str| line.contains(driver::NAME) && line.contains("undefined");
        if complaints.peek().is_some() && complaints.all(is_our_name) {
            return self
                .setup
                .missing(&format!("no Go file in {} defines it", self.folder.display()));
        }
        compiler::failure(self.setup, words, copies)
    }
}
