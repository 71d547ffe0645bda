//! Protocol, supervision and budgets: everything between a list of inputs and their outcomes.

pub(crate) mod lifetime;
mod process;
pub(crate) mod protocol;
mod runner;
mod session;
mod usage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use runner::Runner;

/// A worker exits with this before its greeting if its handler does not exist.
pub(crate) const STATUS_MISSING: i32 = 3;

/// How to start a worker.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    /// The handler, for messages.
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub directory: PathBuf,
    /// Added to each budget where every call starts a large program, which is not the handler's doing.
    pub overhead: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budgets {
    /// CPU time for one call.
    pub cpu: Duration,
    /// Resident bytes over the process tree.
    pub memory: u64,
    /// Wall time from starting a worker to its greeting.
    pub startup: Duration,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            cpu: Duration::from_millis(250),
            memory: 512 << 20,
            startup: Duration::from_secs(20),
        }
    }
}

impl Budgets {
    /// The backstop for a call that sleeps.
    fn wall(&self) -> Duration {
        Duration::from_secs(5).max(self.cpu * 4)
    }
}
