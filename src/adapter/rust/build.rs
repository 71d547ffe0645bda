//! Compiles a copy of a crate: with rustc alone, or with Cargo, offline, if it has dependencies.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use toml::Table;

use super::manifest::Manifest;
use crate::adapter::cache::Cache;
use crate::adapter::compiler::{self, LONG_BUILD, ONLY_THE_HANDLER};
use crate::adapter::setup::{Setup, files_in};
use crate::error::{Context, Result};
use crate::source::Crate;
use crate::worker::{Question, Runtime, Tool};

const RUSTC: Tool = Tool {
    name: "rustc",
    advice: "install Rust",
    question: Question {
        arguments: &["--print", "sysroot"],
        read: |printed| {
            let root = Path::new(printed.lines().next()?);
            let folders = vec![root.join("lib"), root.join("libexec")];
            Some(Runtime { program: root.join("bin/rustc"), folders })
        },
    },
};

const DRIVER: &str = include_str!("driver.rs");
/// Integers wrap, as they do in the release build that is deployed.
const FLAGS: [&str; 7] = [
    "--cap-lints=allow",
    "-Copt-level=1",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=off",
    "-Cdebuginfo=0",
    "-Cpanic=unwind",
    "-Cstrip=symbols",
];
/// Cargo's words when it cannot find a dependency's source.
const NOT_FETCHED: [&str; 4] =
    ["offline", "no matching package", "failed to download", "failed to load"];

pub(super) struct Sources<'a> {
    pub krate: &'a Crate,
    /// The text to compile in the place of each of some files.
    pub texts: BTreeMap<PathBuf, String>,
    /// For lifted code, the other crates that it may name. Otherwise the rest of the crate's
    /// files are compiled as they are.
    pub packages: Option<BTreeSet<String>>,
}

impl Sources<'_> {
    /// Whether its texts are all that the compiler reads of the project.
    fn is_self_contained(&self) -> bool {
        let includes = |text: &str| {
            ["include!", "include_str!", "include_bytes!"].iter().any(|it| text.contains(it))
        };
        self.packages.is_some() && !self.texts.values().any(|text| includes(text))
    }

    /// `None` if any may be needed. A file that stands alone needs only those that it names.
    fn named_crates(&self) -> Option<BTreeSet<String>> {
        let stands_alone = self.texts.iter().all(|(path, text)| {
            let mut modules =
                text.lines().filter(|line| line.contains("mod ") && line.trim_end().ends_with(';'));
            *path == self.krate.root && modules.all(|line| line.contains("millicore_driver"))
        });
        let code = self.texts.values().flat_map(|text| text.lines());
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        let words = code
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'));
        let first_steps = words
            .filter_map(|path| Some(path.trim_start_matches(':').split_once("::")?.0.to_owned()));
        self.packages.clone().or(stands_alone.then(|| first_steps.collect()))
    }
}

pub(super) fn program(setup: &Setup, sources: &Sources) -> Result<PathBuf> {
    let manifest = Manifest::of(sources.krate)?;
    let dependencies = manifest.dependencies(sources.named_crates().as_ref(), &sources.krate.root);
    let mut flags: Vec<String> = FLAGS.map(String::from).into();
    flags.extend(manifest.default_features().iter().map(|name| format!("--cfg=feature={name:?}")));
    if !dependencies.is_empty() && setup.place.is_scanned() {
        // Cargo would run their build scripts and macros.
        return Err(compiler::lacking(setup, dependencies.keys(), "run `cargo fetch`"));
    } else if !dependencies.is_empty() {
        return with_cargo(setup, sources, &manifest, dependencies, &flags);
    }

    flags.push(format!("--edition={}", manifest.edition()));
    let (rustc, output) = (setup.runtime_for_scratch(&RUSTC)?, setup.scratch.join("out"));
    let build = || {
        let root = write_copy(setup, sources)?;
        let mut launch = setup.launch(&rustc).arg(root).args(&flags);
        launch = launch.args(["--crate-name=worker", "--crate-type=bin", "--out-dir"]).arg(&output);
        setup.lend(&mut launch, "cc", "install a C compiler, which rustc links with")?;
        let limit = if setup.options.extract { ONLY_THE_HANDLER } else { LONG_BUILD };
        let built = compiler::run(setup, &launch, limit)?;
        built
            .map(drop)
            .map_err(|words| compiler::failure(setup, &words, &[top_of_copy(setup, sources.krate)]))
    };
    if sources.is_self_contained() {
        let version = compiler::ask(setup, &setup.launch(&rustc).arg("-vV"))?;
        let names = sources
            .texts
            .keys()
            .map(|path| path.strip_prefix(sources.krate.folder()).unwrap_or(path));
        let names = format!("{:?}", names.collect::<Vec<_>>());
        let mut inputs = vec![version.as_str(), DRIVER, &names];
        inputs.extend(flags.iter().chain(sources.texts.values()).map(String::as_str));
        Cache::of_user(setup.place).fill(&output, &inputs, build)?;
    } else {
        build()?;
    }
    // A confined linker cannot make its output executable.
    let worker = output.join("worker");
    fs::set_permissions(&worker, Permissions::from_mode(0o700)).context("cannot run the worker")?;
    Ok(worker)
}

fn with_cargo(
    setup: &Setup,
    sources: &Sources,
    manifest: &Manifest,
    dependencies: Table,
    flags: &[String],
) -> Result<PathBuf> {
    let rustc = setup.runtime_for_scratch(&RUSTC)?.program;
    let beside = Some(rustc.with_file_name("cargo")).filter(|it| it.is_file());
    let cargo = Runtime::at(beside.map_or_else(|| setup.on_path("cargo", RUSTC.advice), Ok)?);
    let root = write_copy(setup, sources)?.to_string_lossy().into_owned();
    let (edition, names) = (manifest.edition(), dependencies.keys().cloned().collect::<Vec<_>>());
    let mut copy = toml::toml! {
        [package]
        name = "worker"
        edition = edition
        [[bin]]
        name = "worker"
        path = root
        [workspace]
    };
    copy.insert("dependencies".to_owned(), dependencies.into());
    let file = setup.write("cargo/Cargo.toml", &copy.to_string())?;
    // Without one, Cargo takes the newest versions that it has.
    let _ = fs::copy(manifest.lock_file(), file.with_file_name("Cargo.lock"));

    let target = setup.scratch.join("cargo/target");
    let mut launch = setup.launch(&cargo).env("RUSTC", rustc);
    launch = launch.args(["rustc", "--offline", "--quiet", "--manifest-path"]).arg(file);
    launch = launch.arg("--target-dir").arg(&target).arg("--").args(flags);
    compiler::run(setup, &launch, LONG_BUILD)?.map_err(|words| match sources.packages {
        _ if !NOT_FETCHED.iter().any(|sign| words.contains(sign)) => {
            compiler::failure(setup, &words, &[top_of_copy(setup, sources.krate)])
        }
        Some(_) => compiler::lacking(setup, &names, "run `cargo fetch` in the project"),
        None => {
            let advice = "Run `cargo fetch`, or leave the dependencies behind with --extract.";
            compiler::failure(setup, &words, &[]).reworded(|why| format!("{why}\n{advice}"))
        }
    })?;
    Ok(target.join("debug/worker"))
}

/// The copy of the package's folder, and that folder.
fn top_of_copy(setup: &Setup, krate: &Crate) -> (PathBuf, PathBuf) {
    let top = krate.manifest.as_deref().and_then(Path::parent).unwrap_or(krate.folder());
    (setup.scratch.join("crate"), top.to_owned())
}

/// Gives the root's copy. Whatever has no text of its own is a link to the original, and no link
/// is ever written through.
fn write_copy(setup: &Setup, sources: &Sources) -> Result<PathBuf> {
    let (copy, top) = top_of_copy(setup, sources.krate);
    let name = |path: &Path| Path::new("crate").join(path.strip_prefix(&top).unwrap_or(path));
    setup.write(name(&sources.krate.folder().join("millicore_driver.rs")), DRIVER)?;
    setup.write_all(&sources.texts, name)?;
    let folders = sources.texts.keys().flat_map(|path| path.ancestors().skip(1));
    let folders = folders.filter(|folder| folder.starts_with(&top) && !sources.is_self_contained());
    for entry in folders.flat_map(files_in) {
        let link = copy.join(entry.strip_prefix(&top).unwrap_or(&entry));
        if link.symlink_metadata().is_err() {
            symlink(&entry, link).context("cannot write the scratch folder")?;
        }
    }
    Ok(setup.scratch.join(name(&sources.krate.root)))
}
