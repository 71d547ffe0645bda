//! Builds a package where it is, with the project's own modules. An overlay changes what Go sees.

use std::path::{Path, PathBuf};

use serde_json::{Map, json};

use super::build::{DOWNLOAD, Package, STRIPPED};
use super::driver;
use super::toolchain::{self, GO};
use crate::adapter::compiler::{self, LONG_BUILD};
use crate::adapter::reading::mirrored;
use crate::adapter::setup::Setup;
use crate::error::{Error, Result};
use crate::source::Program;
use crate::worker::Launch;

/// Go's words when it cannot find a module's source.
const NOT_FETCHED: [&str; 6] = [
    "GOPROXY=off",
    "missing go.sum",
    "no required module",
    "cannot find module",
    "replacement directory",
    "go: downloading",
];

pub(super) fn build(mut package: Package) -> Result<PathBuf> {
    let setup = package.setup;
    if !package.module.root.join("go.mod").exists() {
        let go = setup.runtime_for_scratch(&GO)?;
        package.add_manifest(&toolchain::version(setup, &go)?, "")?;
    }
    let name = match package.program.packages {
        Some(_) => package.name_in_file()?,
        None => run(&package, "list", &["-f", "{{.Name}}"])?,
    };
    package.add_driver(&name, "_test.go");
    let start = package.folder.join("millicore_main_test.go");
    package.program.add(&start, driver::test_main(&name), Vec::new());
    let worker = package.worker();
    run(&package, "test", &["-c", "-vet=off", STRIPPED, "-o", &worker.to_string_lossy()])?;
    Ok(worker)
}

/// Whether Go has all that lifted code imports from other modules, with no download.
pub(super) fn finds_packages(setup: &Setup, folder: &Path, program: &Program) -> Result<bool> {
    // `embed` and `C` count as packages too. A path must not pass for a flag.
    let paths = Vec::from_iter(program.packages().filter(|path| path.contains('.')));
    if paths.is_empty() {
        return Ok(true);
    }
    let list =
        launch(setup, folder)?.env("GOPROXY", "off").args(["list", "-deps", "--"]).args(paths);
    Ok(compiler::run(setup, &list, LONG_BUILD)?.is_ok())
}

fn launch(setup: &Setup, folder: &Path) -> Result<Launch> {
    let launch = Launch::new(setup.runtime(&GO)?.program, folder);
    Ok(Launch { environment: setup.place.turned_environment(), ..launch })
}

fn run(package: &Package, verb: &str, arguments: &[&str]) -> Result<String> {
    let Package { setup, program, .. } = package;
    let copies = setup.write_all(&program.used_texts()?, mirrored)?;
    let hidden = program.unused.iter().map(|original| (Path::new(""), original));
    let all = hidden.chain(copies.iter().map(|(copy, original)| (copy.as_path(), original)));
    let entry = |(copy, original): (&Path, &PathBuf)| {
        (original.to_string_lossy().into_owned(), json!(copy.to_string_lossy()))
    };
    let overlay: Map<_, _> = all.map(entry).collect();
    let overlay = setup.write("overlay.json", &json!({"Replace": overlay}).to_string())?;
    let mut launch = launch(setup, package.folder)?;
    launch = launch.args([verb, "-overlay"]).arg(overlay).args(arguments);
    if program.packages.is_some() {
        launch = launch.env("GOPROXY", "off");
    }
    compiler::run(setup, &launch, LONG_BUILD)?.map_err(|words| failure(package, &words, &copies))
}

fn failure(package: &Package, words: &str, copies: &[(PathBuf, PathBuf)]) -> Error {
    let failure = package.failure(words, copies);
    match &package.program.packages {
        _ if !NOT_FETCHED.iter().any(|sign| words.contains(sign)) => failure,
        Some(packages) => compiler::lacking(package.setup, packages, DOWNLOAD),
        None => failure.reworded(|why| {
            format!("{why}\n--extract builds the function without the rest of its package.")
        }),
    }
}
