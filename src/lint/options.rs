//! What the user has asked of a run.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::Gitignore;

use super::places::Declared;
use super::rules::Rules;
use crate::exclusion::is_excluded;
use crate::files;
use crate::git::Ignoring;
use crate::worker::Sandbox;

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub rules: Rules,
    /// Those of the configuration and of the command line, which start in different folders.
    pub excluded: Vec<Gitignore>,
    pub fields: Vec<Declared>,
    pub fix: bool,
    /// Set to render charts and overlays.
    pub render: Option<Arc<Sandbox>>,
    pub ignoring: Ignoring,
    pub lists_passed_over: bool,
}

impl Options {
    pub fn excludes(&self, path: &Path) -> bool {
        self.excluded.iter().any(|globs| is_excluded(globs, &files::absolute(path)))
    }
}
