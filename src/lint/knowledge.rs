//! All that a run knows before it checks any one file.

use super::modules::Modules;
use super::options::Options;
use super::places::Definitions;

#[derive(Clone, Copy)]
pub(super) struct Knowledge<'a> {
    pub options: &'a Options,
    /// Those among the run's files.
    pub definitions: &'a Definitions<'a>,
    pub modules: &'a Modules,
}
