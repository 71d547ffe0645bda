//! A handler and all that the user has said about it.

use std::path::PathBuf;

use crate::adapter::{Handler, Options, Place};
use crate::contract::Draft;
use crate::finding::Flag;
use crate::worker::Budgets;

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// Its name in `millicore.toml`, or else its spelling.
    pub label: String,
    pub handler: Handler,
    pub options: Options,
    pub place: Place,
    pub draft: Draft,
    pub budgets: Budgets,
    /// The settings that came from the command line, which a replay needs again.
    pub flags: Vec<Flag>,
    /// Only a configured handler has one.
    pub store: Option<Store>,
}

/// Where a handler's files are kept. They need not exist yet.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub snapshot: PathBuf,
    pub corpus: PathBuf,
}
