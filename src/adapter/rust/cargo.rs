//! Compiles a worker with Cargo, offline, against the real packages.

use std::fs;
use std::path::PathBuf;

use toml::{Table, Value};

use super::copy;
use super::toolchain::{RUSTC, flags_of};
use super::units::{Sources, Unit};
use crate::adapter::compiler::{self, LONG_BUILD};
use crate::adapter::setup::Setup;
use crate::error::Result;
use crate::worker::Runtime;

/// Cargo's words when it cannot find a dependency's source.
const NOT_FETCHED: [&str; 4] =
    ["offline", "no matching package", "failed to download", "failed to load"];

pub(super) fn worker(setup: &Setup, sources: &Sources) -> Result<PathBuf> {
    let rustc = setup.runtime_for_scratch(&RUSTC)?.program;
    let beside = Some(rustc.with_file_name("cargo")).filter(|it| it.is_file());
    let cargo = Runtime::at(beside.map_or_else(|| setup.on_path("cargo", RUSTC.advice), Ok)?);
    let mut roots =
        copy::write(setup, sources)?.into_iter().map(|it| it.to_string_lossy().into_owned());
    let (own, libraries) = sources.units.split_last().expect("the handler's own crate");
    for ((place, unit), root) in libraries.iter().enumerate().zip(&mut roots) {
        let mut manifest = manifest(setup, unit, &library_name(place));
        manifest.extend(toml::toml! { [lib] path = root });
        manifest.insert("features".to_owned(), features(unit).into());
        setup.write(format!("cargo/{}/Cargo.toml", library_name(place)), &manifest.to_string())?;
    }
    let (mut manifest, root) = (manifest(setup, own, "worker"), roots.next().unwrap_or_default());
    manifest.extend(toml::toml! {
        [[bin]]
        name = "worker"
        path = root
        [workspace]
        [profile.dev]
        debug-assertions = false
        overflow-checks = false
    });
    let file = setup.write("cargo/Cargo.toml", &manifest.to_string())?;
    // Without one, Cargo takes the newest versions that it has.
    let _ = fs::copy(own.krate.settings()?.lock_file(), file.with_file_name("Cargo.lock"));

    let target = setup.scratch.join("cargo/target");
    let mut launch = setup.launch(&cargo).env("RUSTC", rustc);
    launch = launch.args(["rustc", "--offline", "--quiet", "--manifest-path"]).arg(file);
    launch = launch.arg("--target-dir").arg(&target).arg("--").args(flags_of(own));
    compiler::run(setup, &launch, LONG_BUILD)?.map_err(|words| match () {
        () if !NOT_FETCHED.iter().any(|sign| words.contains(sign)) => {
            copy::failure(setup, sources, &words)
        }
        () if sources.is_lifted => compiler::lacking(
            setup,
            sources.packages().map(|it| &it.key),
            "run `cargo fetch` in the project",
        ),
        () => {
            let advice = "Run `cargo fetch`, or leave the dependencies behind with --extract.";
            compiler::failure(setup, &words, &[]).reworded(|why| format!("{why}\n{advice}"))
        }
    })?;
    Ok(target.join("debug/worker"))
}

fn library_name(place: usize) -> String {
    format!("lifted_{place}")
}

fn manifest(setup: &Setup, unit: &Unit, name: &str) -> Table {
    let packages = unit.packages.iter().map(|it| (it.key.clone(), Value::from(it.entry.clone())));
    let libraries = unit.libraries.iter().map(|library| {
        let package = library_name(library.unit);
        let path = setup.scratch.join("cargo").join(&package).to_string_lossy().into_owned();
        (library.name_in_code.clone(), toml::toml! { package = package path = path }.into())
    });
    let (edition, dependencies) = (&*unit.edition, Table::from_iter(packages.chain(libraries)));
    toml::toml! {
        dependencies = dependencies
        [package]
        name = name
        edition = edition
    }
}

/// All of them are on by default.
fn features(unit: &Unit) -> Table {
    let names = Vec::from_iter(unit.features.iter().filter(|it| *it != "default").cloned());
    let mut features =
        Table::from_iter(names.iter().map(|it| (it.clone(), Value::Array(Vec::new()))));
    features.insert("default".to_owned(), names.into());
    features
}
