//! A handler and all that the user has said about it.

use std::path::PathBuf;

use crate::adapter::{Definition, Handler, Options, Place};
use crate::contract::Draft;
use crate::dialect::Catalogue;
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
    /// The dialects that it may be found to read or write.
    pub dialects: Catalogue,
    pub budgets: Budgets,
    /// The settings that came from the command line, which a replay needs again.
    pub flags: Vec<Flag>,
    /// Only a configured handler has one.
    pub store: Option<Store>,
}

/// What `millicore.toml` says of a handler. Its files need not exist yet.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub snapshot: PathBuf,
    pub corpus: PathBuf,
    /// Its table in the file.
    pub entry: Definition,
    /// Its contract without the flags of this run.
    pub draft: Draft,
    /// Whether a flag of this run changes that contract.
    pub is_overridden: bool,
}
