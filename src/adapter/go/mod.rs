//! `go:DIR:NAME`: a function or method, exported or not.
//!
//! The driver is compiled into the user's package as a test file, which works for `package main`
//! too. A build overlay adds it and hides the package's own tests, so nothing is written there.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regex_lite::Regex;
use serde_json::{Map, Value as Json, json};

use super::language::Language;
use super::options::LoadOption::Arg;
use super::setup::{Definition, Setup, Start, driver, files_in};
use crate::error::{Context, Error, Result, bail};
use crate::printable::printable;

pub(super) static LANGUAGE: Language = Language {
    recipe: Some(include_str!("../../../examples/recipes/go/quantities.go")),
    options: &[Arg],
    ..Language::plain("go", "go:DIR:NAME", prepare)
};

/// The name under which the driver joins the package.
const DRIVER_FILE: &str = "millicore_driver_test.go";

/// Go, as it sees one package through the overlay.
struct Build<'a> {
    setup: &'a Setup<'a>,
    go: PathBuf,
    folder: &'a Path,
    /// Each path with the file that stands in for it, or with nothing if it is hidden.
    overlay: Map<String, Json>,
}

fn prepare(setup: &Setup) -> Result<Start> {
    let go = setup.runtime("go", "install Go")?;
    let target = setup.target_path()?;
    let folder = target.parent().filter(|_| target.is_file()).unwrap_or(&target);
    if !setup.name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.') {
        bail!("`{}` is not the name of a Go function or Type.Method", printable(setup.name));
    }
    let ends_with = |file: &Path, end: &str| file.to_string_lossy().ends_with(end);
    let (tests, sources): (Vec<_>, Vec<_>) = files_in(folder)
        .into_iter()
        .filter(|file| ends_with(file, ".go"))
        .partition(|file| ends_with(file, "_test.go"));
    if sources.is_empty() {
        return Err(setup.missing(&format!("{} has no Go file", folder.display())));
    }

    let overlay = tests.iter().map(|test| (test.to_string_lossy().into_owned(), json!("")));
    let mut build = Build { setup, go, folder, overlay: overlay.collect() };
    if !folder.ancestors().any(|ancestor| ancestor.join("go.mod").exists()) {
        build.add("go.mod", &format!("module handler\n\ngo {}\n", build.language_version()?))?;
    }
    let package = build.run("list", &["-f", "{{.Name}}"])?;
    build.add(DRIVER_FILE, &driver_source(&package, setup.name))?;
    let binary = setup.scratch.join("worker");
    build.run("test", &["-c", "-vet=off", "-o", &binary.to_string_lossy()])?;
    let launch = driver(binary, [json!(setup.options.args).to_string().into()]);
    Ok(Start { launch, definition: definition(&sources, setup.name) })
}

fn driver_source(package: &str, name: &str) -> String {
    let method = name.split_once('.').map(|(receiver, method)| format!("(*{receiver}).{method}"));
    let function = method.as_deref().unwrap_or(name);
    include_str!("driver_test.go")
        .replacen("package driver", &format!("package {package}"), 1)
        .replacen("Handler interface{} = nil", &format!("Handler interface{{}} = {function}"), 1)
        .replacen("IsMethod = false", &format!("IsMethod = {}", method.is_some()), 1)
}

fn definition(sources: &[PathBuf], name: &str) -> Option<Definition> {
    let (receiver, function) = name.split_once('.').unwrap_or(("", name));
    let patterns = [
        &format!(r"^func\s*\([^)]*\b{receiver}\)\s*NAME\b"),
        r"^(func|var)\s+NAME\b",
        // A member of a `var (...)` group, or a method of an embedded type.
        r"^\s+NAME\b[^:=]*=|^func\s*\([^)]*\)\s*NAME\b",
    ];
    let mut suitable = patterns.into_iter().skip(usize::from(receiver.is_empty()));
    let found = suitable.find_map(|pattern| Definition::find(sources, pattern, function));
    found.or_else(|| sources.first().cloned().map(Definition::top_of))
}

impl Build<'_> {
    /// Makes a file seem to be in the package's folder.
    fn add(&mut self, name: &str, contents: &str) -> Result<()> {
        let file = self.setup.write(name, contents)?;
        let path = self.folder.join(name).to_string_lossy().into_owned();
        self.overlay.insert(path, json!(file.to_string_lossy()));
        Ok(())
    }

    /// That of the installed Go, which is what a file outside any module is compiled as.
    fn language_version(&self) -> Result<String> {
        let output = Command::new(&self.go).arg("version").output().context("cannot run go")?;
        let words = String::from_utf8_lossy(&output.stdout);
        let version = Regex::new(r"\d+\.\d+").expect("a valid pattern").find(&words);
        match version {
            Some(version) => Ok(version.as_str().to_owned()),
            None => bail!("`go version` printed no version: {}", printable(&words)),
        }
    }

    fn run(&self, verb: &str, arguments: &[&str]) -> Result<String> {
        let overlay = json!({"Replace": self.overlay}).to_string();
        let mut command = Command::new(&self.go);
        command.arg(verb).arg("-overlay").arg(self.setup.write("overlay.json", &overlay)?);
        command
            .args(arguments)
            .current_dir(self.folder)
            .envs(self.setup.place.turned_environment());
        log::debug!("running {command:?}");
        let output = command.stdin(Stdio::null()).output().context("cannot run go")?;
        if !output.status.success() {
            return Err(self.failure(&String::from_utf8_lossy(&output.stderr)));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Only the compiler knows for sure whether a package defines a name.
    fn failure(&self, words: &str) -> Error {
        let mut complaints = words.lines().filter(|line| line.contains(".go:")).peekable();
        let is_our_name = |line: &str| line.contains(DRIVER_FILE) && line.contains("undefined");
        if complaints.peek().is_some() && complaints.all(is_our_name) {
            return self
                .setup
                .missing(&format!("no Go file in {} defines it", self.folder.display()));
        }
        let words: Vec<_> = words.lines().take(12).map(|line| printable(line.trim())).collect();
        format!("{} did not build:\n    {}", self.setup.spelling, words.join("\n    ")).into()
    }
}
