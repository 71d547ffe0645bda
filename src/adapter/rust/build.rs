//! Compiles a worker with rustc alone. Stand-ins take the place of other projects' crates.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::copy::{self, DRIVER};
use super::stand_in::StandIn;
use super::toolchain::{RUSTC, flags_of};
use super::units::{Sources, Unit};
use crate::adapter::cache::Cache;
use crate::adapter::compiler::{self, LONG_BUILD, ONLY_THE_HANDLER};
use crate::adapter::setup::Setup;
use crate::error::{Context, Result};

/// Where the crates that the worker is linked with go, in the scratch folder.
const LIBRARIES: &str = "libraries";

/// Refuses code that needs a package which has no stand-in.
pub(super) fn check_packages(setup: &Setup, sources: &Sources) -> Result<()> {
    let lacking = sources.packages().filter(|it| it.stand_in.is_none()).map(|it| &it.key);
    let lacking = BTreeSet::from_iter(lacking);
    if !lacking.is_empty() {
        return Err(compiler::lacking(setup, lacking, "run `cargo fetch` in the project"));
    }
    Ok(())
}

pub(super) fn worker(setup: &Setup, sources: &Sources) -> Result<PathBuf> {
    check_packages(setup, sources)?;
    let stand_ins = StandIn::all_in(sources);
    let (rustc, output) = (setup.runtime_for_scratch(&RUSTC)?, setup.scratch.join("out"));
    let version = compiler::ask(setup, &setup.launch(&rustc).arg("-vV"))?;
    let flags = Vec::from_iter((0..sources.units.len()).map(|place| flags(sources, place)));
    let build = || {
        for stand_in in &stand_ins {
            stand_in.build(setup, &rustc, &version, &setup.scratch.join(folder_of(stand_in)))?;
        }
        for (place, root) in copy::write(setup, sources)?.into_iter().enumerate() {
            let folder =
                if sources.is_own(place) { output.clone() } else { setup.scratch.join(LIBRARIES) };
            let mut launch =
                setup.launch(&rustc).arg(root).args(&flags[place]).arg("--out-dir").arg(folder);
            setup.lend(&mut launch, "cc", "install a C compiler, which rustc links with")?;
            let limit = if setup.options.extract { ONLY_THE_HANDLER } else { LONG_BUILD };
            compiler::run(setup, &launch, limit)?
                .map_err(|words| copy::failure(setup, sources, &words))?;
        }
        Ok(())
    };
    if sources.is_self_contained() {
        let paths = sources.units.iter().map(|unit| &unit.krate.root).chain(sources.texts.keys());
        let names = paths.map(|path| path.strip_prefix(sources.top()).unwrap_or(path));
        let layout = format!("{:?} {flags:?}", Vec::from_iter(names));
        let mut inputs = vec![version.as_str(), DRIVER, &layout];
        inputs.extend(stand_ins.iter().flat_map(|it| it.texts()));
        inputs.extend(sources.texts.values().map(String::as_str));
        Cache::of_user(setup.place).fill(&output, &inputs, build)?;
    } else {
        build()?;
    }
    // A confined linker cannot make its output executable.
    let worker = output.join("worker");
    fs::set_permissions(&worker, Permissions::from_mode(0o700)).context("cannot run the worker")?;
    Ok(worker)
}

/// For the unit at a place. Paths start at the scratch folder, so they are the same in every run.
fn flags(sources: &Sources, place: usize) -> Vec<String> {
    let unit @ Unit { edition, libraries, packages, .. } = &sources.units[place];
    let mut flags = flags_of(unit);
    let (name, kind) = match sources.is_own(place) {
        true => ("worker".to_owned(), "bin"),
        false => (format!("lifted_{place}"), "rlib"),
    };
    flags.extend([
        format!("--edition={edition}"),
        format!("--crate-name={name}"),
        format!("--crate-type={kind}"),
        format!("-Ldependency={LIBRARIES}"),
    ]);
    for library in libraries {
        flags.push(format!(
            "--extern={}={LIBRARIES}/liblifted_{}.rlib",
            library.name_in_code, library.unit
        ));
    }
    for stand_in in StandIn::all_in(sources) {
        let (own_name, folder) = (stand_in.crate_name(), folder_of(stand_in));
        let replaced = packages.iter().filter(|it| it.stand_in == Some(stand_in.name));
        // Its macros know it by its own name.
        let names = replaced.map(|it| it.key.replace('-', "_")).chain([own_name.clone()]);
        flags.extend(names.map(|name| format!("--extern={name}={folder}/lib{own_name}.rlib")));
        flags.push(format!("-Ldependency={folder}"));
    }
    flags
}

fn folder_of(stand_in: &StandIn) -> String {
    format!("{LIBRARIES}/{}", stand_in.name)
}
