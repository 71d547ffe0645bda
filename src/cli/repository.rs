//! Keeps `scan` and `lint` within the repositories that they are pointed at.

use std::path::{Path, PathBuf};

use super::config::Config;
use crate::error::Result;
use crate::worker::Enforcement;
use crate::{boundary, git};

/// `paths` are as the user named them, and `here` is the working directory.
pub(super) fn draw_boundary(paths: &[PathBuf], here: &Path) -> Result<()> {
    for path in paths {
        boundary::admit(boundary::top_for(path, here));
    }
    match Config::find()? {
        Some(link) if link.is_symlink() => {
            boundary::withhold(link.canonicalize().ok().filter(|_| git::leads_to_ignored(&link)));
        }
        // Outside a repository it may be in a folder further up.
        Some(file) => boundary::admit(file),
        None => {}
    }
    Ok(())
}

pub(super) fn enforcement(is_unconfined: bool) -> Enforcement {
    if is_unconfined { Enforcement::Waived } else { Enforcement::BySystem }
}
