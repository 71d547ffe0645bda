//! The copy of a project that the compiler reads.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::units::Sources;
use crate::adapter::compiler;
use crate::adapter::setup::{Setup, files_in};
use crate::error::{Context, Error, Result};

pub(super) const DRIVER: &str = include_str!("driver.rs");
const FOLDER: &str = "crate";

/// Gives the copy of each unit's root. Whatever has no text of its own is a link to the original,
/// and no link is ever written through.
pub(super) fn write(setup: &Setup, sources: &Sources) -> Result<Vec<PathBuf>> {
    let (copy, top) = (setup.scratch.join(FOLDER), sources.top());
    // An earlier attempt may have left its links.
    if copy.exists() {
        fs::remove_dir_all(&copy).context("cannot write the scratch folder")?;
    }
    let name = |path: &Path| Path::new(FOLDER).join(path.strip_prefix(top).unwrap_or(path));
    if let Some(own) = sources.units.last() {
        setup.write(name(&own.krate.folder().join("millicore_driver.rs")), DRIVER)?;
    }
    setup.write_all(&sources.texts, name)?;
    let folders = sources.texts.keys().flat_map(|path| path.ancestors().skip(1));
    let folders = folders.filter(|folder| folder.starts_with(top) && !sources.is_self_contained());
    for entry in folders.flat_map(files_in) {
        let link = setup.scratch.join(name(&entry));
        if link.symlink_metadata().is_err() {
            symlink(&entry, link).context("cannot write the scratch folder")?;
        }
    }
    Ok(sources.units.iter().map(|unit| setup.scratch.join(name(&unit.krate.root))).collect())
}

/// The compiler's words, as if it had read the project itself.
pub(super) fn failure(setup: &Setup, sources: &Sources, words: &str) -> Error {
    compiler::failure(setup, words, &[(setup.scratch.join(FOLDER), sources.top().to_owned())])
}
