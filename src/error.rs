//! Why a command could not run.

use std::fmt;

#[derive(Clone, Debug)]
pub(crate) enum Error {
    /// What is wrong, where, and what to do.
    Message(String),
    /// The handler's file or function does not exist, which is expected of an older revision.
    Missing(String),
    Interrupted,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(text) | Self::Missing(text) => f.write_str(text),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

/// Returns early with an [`Error::Message`].
macro_rules! bail {
    ($($format:tt)+) => {
        return Err($crate::error::Error::Message(format!($($format)+)))
    };
}

pub(crate) use bail;

pub(crate) trait Context<T> {
    /// Puts what was being done before an error's own words.
    fn context(self, doing: impl fmt::Display) -> Result<T>;
}

impl<T, E: std::error::Error> Context<T> for Result<T, E> {
    fn context(self, doing: impl fmt::Display) -> Result<T> {
        self.map_err(|error| Error::Message(format!("{doing}: {error}")))
    }
}

impl Error {
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Message(message) => Self::Message(reword(message)),
            Self::Missing(message) => Self::Missing(reword(message)),
            Self::Interrupted => Self::Interrupted,
        }
    }

    /// The same error, where a missing handler is not to be excused.
    pub fn unexpected(self) -> Self {
        match self {
            Self::Missing(message) => Self::Message(message),
            other => other,
        }
    }
}
