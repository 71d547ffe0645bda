//! What an adapter hands over, so that a worker can be started any number of times.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::Pick;

/// A worker exits with this before its greeting if its handler does not exist.
pub(crate) const STATUS_MISSING: i32 = 3;

/// How to start a worker.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    /// The handler, for messages.
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub directory: PathBuf,
    /// Added to each budget where every call starts a large program, which is not the handler's doing.
    pub overhead: Duration,
    /// Finds the answer in what the worker replies.
    pub pick: Option<Pick>,
    /// For a confined worker, the one folder in which it may write.
    pub confined_to: Option<PathBuf>,
}
