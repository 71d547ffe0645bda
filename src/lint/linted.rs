//! What linting some files came to.

use crate::error::Error;
use crate::finding::Finding;

#[derive(Default)]
pub(crate) struct Linted {
    pub findings: Vec<Finding>,
    /// Files of a format that is checked.
    pub checked: usize,
    pub templates: usize,
    /// Findings that were repaired.
    pub fixed: usize,
    /// Files that could not be read or written.
    pub errors: Vec<Error>,
}
