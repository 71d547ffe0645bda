//! Builds lifted code in the scratch folder, with stand-ins for the other modules that it imports.

use std::path::{Path, PathBuf};

use super::build::{DOWNLOAD, Package, STRIPPED};
use super::toolchain::{self, GO};
use super::{driver, stand_ins};
use crate::adapter::cache::Cache;
use crate::adapter::compiler::{self, LONG_BUILD, ONLY_THE_HANDLER};
use crate::error::{Error, Result};
use crate::worker::Launch;

/// A program without debugging data builds in two thirds of the time of a test.
const BUILD: [&str; 4] = ["build", "-buildvcs=false", "-gcflags=-dwarf=false", STRIPPED];

pub(super) struct Built {
    pub worker: PathBuf,
    pub doubt: Option<String>,
}

pub(super) fn build(mut package: Package) -> Result<Built> {
    let (setup, worker) = (package.setup, package.worker());
    let go = setup.runtime_for_scratch(&GO)?;
    let version = toolchain::version(setup, &go)?;
    let imported = stand_ins::imported_by(package.program.used_texts()?.values());
    let (requirements, stand_ins) = match imported[..] {
        [] => Default::default(),
        _ => (stand_ins::requirements(&package.module.path), stand_ins::files()),
    };
    package.add_manifest(&version, &requirements)?;
    let main_folder = add_main(&mut package)?;

    let in_copy = |path: &Path| {
        Path::new("module").join(path.strip_prefix(&package.module.root).unwrap_or(path))
    };
    let texts = package.program.used_texts()?.into_iter();
    let files = Vec::from_iter(texts.map(|(path, text)| (in_copy(&path), text)).chain(stand_ins));
    let names = format!("{:?}", Vec::from_iter(files.iter().map(|(name, _)| name)));
    let mut inputs = vec![version.as_str(), &names];
    inputs.extend(files.iter().map(|(_, text)| text.as_str()));
    let doubt = stand_ins::doubt(&imported);
    Cache::of_user(setup.place).fill(&worker.with_file_name(""), &inputs, || {
        files.iter().try_for_each(|(name, text)| setup.write(name, text).map(drop))?;
        let launch = toolchain::for_build(setup, &go, &version)?.args(BUILD);
        let launch = launch.arg("-o").arg(&worker).arg(main_folder);
        let launch = Launch { directory: setup.scratch.join(in_copy(package.folder)), ..launch };
        // The user's own cache may lack the standard library.
        let limit = if setup.place.is_scanned() { ONLY_THE_HANDLER } else { LONG_BUILD };
        let built = compiler::run(setup, &launch, limit)?;
        built.map(drop).map_err(|words| explained(package.failure(&words, &[]), doubt.as_deref()))
    })?;
    Ok(Built { worker, doubt })
}

/// Adds the driver, and a `main` that starts it. Gives the folder of that, from the package's own.
fn add_main(package: &mut Package) -> Result<&'static str> {
    let name = package.name_in_file()?;
    package.add_driver(&name, ".go");
    let inner = package.folder.strip_prefix(&package.module.root).unwrap_or(Path::new(""));
    let path = format!("{}/{}", package.module.path, inner.display());
    // No package may import a `main`, and only one below an `internal` folder may import what is in it.
    let (folder, imported) = if name == "main" {
        (".", None)
    } else {
        ("./millicore", Some(path.trim_end_matches('/')))
    };
    let file =
        PathBuf::from_iter(package.folder.join(folder).join("millicore_main.go").components());
    package.program.add(&file, driver::main(imported), Vec::new());
    Ok(folder)
}

fn explained(failure: Error, doubt: Option<&str>) -> Error {
    match doubt {
        Some(doubt) => {
            failure.reworded(|why| format!("{why}\n{doubt}. If it lacks a name, {DOWNLOAD}."))
        }
        None => failure,
    }
}
