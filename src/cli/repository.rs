//! Keeps `scan` and `lint` within the repositories that they are pointed at.

use std::path::{Path, PathBuf};

use super::config::Config;
use crate::error::Result;
use crate::worker::Enforcement;
use crate::{boundary, chart, git};

/// `paths` are as the user named them, and `here` is the working directory.
pub(super) fn draw_boundary(paths: &[PathBuf], here: &Path) -> Result<()> {
    for path in paths {
        boundary::admit(boundary::top_for(path, here));
    }
    boundary::withhold_from_links(|real| git::is_ignored(real) && !chart::is_dependency(real));
    // Outside a repository it may be in a folder further up.
    if let Some(file) = Config::find()?.filter(|file| !file.is_symlink()) {
        boundary::admit(file);
    }
    Ok(())
}

pub(super) fn enforcement(is_unconfined: bool) -> Enforcement {
    if is_unconfined { Enforcement::Waived } else { Enforcement::BySystem }
}
