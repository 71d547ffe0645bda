//! Builds a Go package with the driver in it. Nothing is written among the user's files: an overlay
//! changes what Go sees there, and lifted code that needs no other module is built apart.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::{Map, json};

use super::toolchain::{self, GO};
use crate::adapter::cache::Cache;
use crate::adapter::compiler::{self, LONG_BUILD, ONLY_THE_HANDLER};
use crate::adapter::reading::mirrored;
use crate::adapter::setup::{Setup, files_in};
use crate::error::{Error, Result, bail};
use crate::printable::printable;
use crate::source::{self, GoModule, Program, Syntax};
use crate::worker::{Launch, Runtime};

/// The name under which the driver joins the package.
const DRIVER_FILE: &str = "millicore_driver_test.go";
/// Go's words when it cannot find a module's source.
const NOT_FETCHED: [&str; 5] = [
    "GOPROXY=off",
    "missing go.sum",
    "no required module",
    "cannot find module",
    "replacement directory",
];

pub(super) struct Build<'a> {
    setup: &'a Setup<'a>,
    folder: &'a Path,
    module: GoModule,
    /// Its files stand in for the originals, and Go is not shown those that are unused.
    program: Program,
}

impl<'a> Build<'a> {
    pub fn new(setup: &'a Setup, folder: &'a Path, mut program: Program) -> Self {
        program.unused.extend(
            files_in(folder)
                .into_iter()
                .filter(|file| file.to_string_lossy().ends_with("_test.go")),
        );
        Self { setup, folder, module: GoModule::around(folder), program }
    }

    /// `file` is one of the package's, and `driver` gives the driver's source for a package's name.
    pub fn worker(mut self, file: &Path, driver: impl Fn(&str) -> String) -> Result<PathBuf> {
        let output = self.setup.scratch.join("out");
        let worker = output.join("worker");
        let test =
            ["-c", "-vet=off", "-ldflags=-s -w", "-o", &worker.to_string_lossy()].map(String::from);
        let is_apart = self.program.packages.as_ref().is_some_and(BTreeSet::is_empty);
        let manifest = self.module.root.join("go.mod");
        let mut apart = None;
        if is_apart || !manifest.exists() {
            let go = self.setup.runtime_for_scratch(&GO)?;
            let installed =
                compiler::ask(self.setup, &toolchain::launch(self.setup, &go).arg("version"))?;
            let text = format!(
                "module {}\n\ngo {}\n",
                self.module.path,
                self.language_version(&installed)?
            );
            self.program.add(&manifest, text, Vec::new());
            apart = is_apart.then_some((go, installed));
        }
        let package = match self.program.packages {
            Some(_) => {
                source::package_of(&self.setup.place.sources.text(Syntax::Go, file)?).to_owned()
            }
            None => self.run_in_place("list", &["-f".into(), "{{.Name}}".into()])?,
        };
        self.program.add(&self.folder.join(DRIVER_FILE), driver(&package), Vec::new());
        match apart {
            Some((go, version)) => self.build_apart(&go, &version, &output, &test)?,
            None => drop(self.run_in_place("test", &test)?),
        }
        Ok(worker)
    }

    /// The module's own, as far as the installed Go knows it. That decides what a loop's variable is.
    fn language_version(&self, installed: &str) -> Result<String> {
        let minor =
            |text: &str| Regex::new(r"1\.(\d+)").ok()?.captures(text)?[1].parse::<u32>().ok();
        let Some(newest) = minor(installed) else {
            bail!("`go version` printed no version: {}", printable(installed));
        };
        Ok(format!(
            "1.{}",
            self.module.version.as_deref().and_then(minor).unwrap_or(newest).min(newest)
        ))
    }

    fn build_apart(
        &self,
        go: &Runtime,
        version: &str,
        output: &Path,
        arguments: &[String],
    ) -> Result<()> {
        let in_copy = |path: &Path| {
            Path::new("module").join(path.strip_prefix(&self.module.root).unwrap_or(path))
        };
        let texts = self.program.used_texts()?;
        let names = format!("{:?}", Vec::from_iter(texts.keys().map(|path| in_copy(path))));
        let inputs =
            Vec::from_iter([version, &names].into_iter().chain(texts.values().map(String::as_str)));
        Cache::of_user(self.setup.place).fill(output, &inputs, || {
            self.setup.write_all(&texts, in_copy)?;
            let launch = toolchain::for_build(self.setup, go, version)?.arg("test").args(arguments);
            let launch =
                Launch { directory: self.setup.scratch.join(in_copy(self.folder)), ..launch };
            // The user's own cache may lack the standard library.
            let limit = if self.setup.place.is_scanned() { ONLY_THE_HANDLER } else { LONG_BUILD };
            let built = compiler::run(self.setup, &launch, limit)?;
            built.map(drop).map_err(|words| self.failure(&words, &[]))
        })
    }

    fn run_in_place(&self, verb: &str, arguments: &[String]) -> Result<String> {
        let copies = self.setup.write_all(&self.program.used_texts()?, mirrored)?;
        let hidden = self.program.unused.iter().map(|original| (Path::new(""), original));
        let all = hidden.chain(copies.iter().map(|(copy, original)| (copy.as_path(), original)));
        let entry = |(copy, original): (&Path, &PathBuf)| {
            (original.to_string_lossy().into_owned(), json!(copy.to_string_lossy()))
        };
        let overlay: Map<_, _> = all.map(entry).collect();
        let overlay = self.setup.write("overlay.json", &json!({"Replace": overlay}).to_string())?;
        let mut launch = Launch::new(self.setup.runtime(&GO)?.program, self.folder);
        launch = launch.args([verb, "-overlay"]).arg(overlay).args(arguments);
        launch.environment = self.setup.place.turned_environment();
        if self.program.packages.is_some() {
            launch = launch.env("GOPROXY", "off");
        }
        compiler::run(self.setup, &launch, LONG_BUILD)?
            .map_err(|words| self.failure(&words, &copies))
    }

    /// Only the compiler knows for sure whether a package defines a name.
    fn failure(&self, words: &str, copies: &[(PathBuf, PathBuf)]) -> Error {
        let mut complaints = words.lines().filter(|line| line.contains(".go:")).peekable();
        let is_our_name = |line: &str| line.contains(DRIVER_FILE) && line.contains("undefined");
        if complaints.peek().is_some() && complaints.all(is_our_name) {
            return self
                .setup
                .missing(&format!("no Go file in {} defines it", self.folder.display()));
        }
        let failure = compiler::failure(self.setup, words, copies);
        match &self.program.packages {
            _ if !NOT_FETCHED
                .iter()
                .chain(&["go: downloading"])
                .any(|sign| words.contains(sign)) =>
            {
                failure
            }
            Some(packages) => {
                compiler::lacking(self.setup, packages, "run `go mod download` in the project")
            }
            None => failure.reworded(|why| {
                format!("{why}\n--extract builds the function without the rest of its package.")
            }),
        }
    }
}
