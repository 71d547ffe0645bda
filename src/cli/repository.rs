//! Keeps `scan` and `lint` within the repositories that they are pointed at.

use std::path::{Path, PathBuf};

use super::config::Config;
use crate::boundary;
use crate::error::Result;
use crate::worker::Enforcement;

/// `paths` are as the user named them, and `here` is the working directory.
pub(super) fn draw_boundary(paths: &[PathBuf], here: &Path) -> Result<()> {
    for path in paths {
        boundary::admit(boundary::top_for(path, here));
    }
    // Outside a repository it may be in a folder further up. If it is a link, this admits nothing.
    Config::find()?.into_iter().for_each(boundary::admit);
    Ok(())
}

pub(super) fn enforcement(is_unconfined: bool) -> Enforcement {
    if is_unconfined { Enforcement::Waived } else { Enforcement::BySystem }
}
