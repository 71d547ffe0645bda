//! Why a command could not run.

use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) enum Error {
    /// What is wrong, where, and what to do. No run passes with one of these.
    Message(String),
    /// The same where the code is the cause, so that it would happen on any machine.
    Obstructed(String, Obstacle),
    /// The handler's file or function does not exist, which is expected of an older revision.
    Missing(String),
    Interrupted,
}

/// What it is about a handler's code that keeps it from being judged.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// It reaches this, which is more than computation.
    Effect(String),
    /// It uses these packages of other projects.
    Packages(Vec<String>),
    /// It needs this file, which is not the repository's own.
    Outside(PathBuf),
    /// With the compiler's words.
    DoesNotBuild(String),
    /// With the runtime's words.
    DoesNotLoad(String),
    /// It cannot be lifted, called or made sense of, for this reason.
    Unsuited(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(text) | Self::Obstructed(text, _) | Self::Missing(text) => {
                f.write_str(text)
            }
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
    /// For code that cannot be lifted, called or made sense of.
    pub fn unsuited(why: impl Into<String>) -> Self {
        let why = why.into();
        Self::Obstructed(why.clone(), Obstacle::Unsuited(why))
    }

    /// Puts a handler's name before the message.
    pub fn of_handler(self, name: &str) -> Self {
        self.reworded(|why| format!("{name}: {why}"))
    }

    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Message(message) => Self::Message(reword(message)),
            Self::Obstructed(message, obstacle) => Self::Obstructed(reword(message), obstacle),
            Self::Missing(message) => Self::Missing(reword(message)),
            Self::Interrupted => Self::Interrupted,
        }
    }
}
