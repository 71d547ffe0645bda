//! The exit statuses.

use crate::error::Error;
use crate::worker::STATUS_MISSING;
use crate::worker::lifetime::STATUS_INTERRUPTED;

/// Where several apply, the last of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Passed,
    Interrupted,
    Findings,
    CouldNotRun,
    /// Only for a worker.
    HandlerMissing,
}

impl Status {
    pub fn of_error(error: &Error) -> Self {
        if matches!(error, Error::Interrupted) { Self::Interrupted } else { Self::CouldNotRun }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Findings => 1,
            Self::CouldNotRun => 2,
            Self::HandlerMissing => STATUS_MISSING as u8,
            Self::Interrupted => STATUS_INTERRUPTED,
        }
    }
}
