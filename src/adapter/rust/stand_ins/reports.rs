//! Stands in for anyhow, eyre, color-eyre and miette. An error keeps only its words, and nothing
//! here gives the original back, so code that asks what kind it was does not compile.

use std::error::Error as StdError;
use std::fmt::{self, Debug, Display, Formatter};

pub use self::{Context as ContextCompat, Context as WrapErr, Error as Report, Section as Help};

pub type Result<T, E = Error> = std::result::Result<T, E>;
type Boxed = Box<dyn StdError + Send + Sync>;

/// color-eyre has all of eyre under this name.
pub mod eyre {
    pub use super::{Context, ContextCompat, Error, Ok, OptionExt, Report, Result, WrapErr};
    pub use super::{bail, ensure, eyre, format_err};
}

pub struct Error(Boxed);

impl Error {
    pub fn msg(words: impl Display) -> Self {
        Self(words.to_string().into())
    }

    pub fn new(error: impl StdError) -> Self {
        Self::msg(error)
    }

    pub fn context(self, words: impl Display) -> Self {
        Self::msg(words)
    }

    pub fn wrap_err(self, words: impl Display) -> Self {
        Self::msg(words)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl From<Error> for Boxed {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// `Ok`, for where the error's type cannot be inferred.
#[allow(non_snake_case)]
pub fn Ok<T>(value: T) -> Result<T> {
    Result::Ok(value)
}

pub trait Context<T>: Sized {
    fn with_context<D: Display>(self, words: impl FnOnce() -> D) -> Result<T>;

    fn context(self, words: impl Display) -> Result<T> {
        self.with_context(|| words)
    }

    fn wrap_err(self, words: impl Display) -> Result<T> {
        self.context(words)
    }

    fn wrap_err_with<D: Display>(self, words: impl FnOnce() -> D) -> Result<T> {
        self.with_context(words)
    }
}

impl<T, E> Context<T> for Result<T, E> {
    fn with_context<D: Display>(self, words: impl FnOnce() -> D) -> Result<T> {
        self.map_err(|_| Error::msg(words()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<D: Display>(self, words: impl FnOnce() -> D) -> Result<T> {
        self.ok_or_else(|| Error::msg(words()))
    }
}

pub trait OptionExt<T> {
    fn ok_or_eyre(self, words: impl Display) -> Result<T>;
}

impl<T> OptionExt<T> for Option<T> {
    fn ok_or_eyre(self, words: impl Display) -> Result<T> {
        self.context(words)
    }
}

pub trait IntoDiagnostic<T> {
    fn into_diagnostic(self) -> Result<T>;
}

impl<T, E: StdError> IntoDiagnostic<T> for Result<T, E> {
    fn into_diagnostic(self) -> Result<T> {
        self.map_err(Error::new)
    }
}

/// color-eyre's remarks under an error, which are not part of its words.
pub trait Section: Sized {
    type Return;

    fn note(self, words: impl Display) -> Self::Return;

    fn suggestion(self, words: impl Display) -> Self::Return {
        self.note(words)
    }

    fn warning(self, words: impl Display) -> Self::Return {
        self.note(words)
    }
}

impl Section for Error {
    type Return = Self;

    fn note(self, _: impl Display) -> Self {
        self
    }
}

impl<T, E: Into<Error>> Section for Result<T, E> {
    type Return = Result<T>;

    fn note(self, _: impl Display) -> Result<T> {
        self.map_err(Into::into)
    }
}

#[macro_export]
macro_rules! anyhow {
    ($words:literal $(,)?) => { ::millicore_reports::Error::msg(::std::format!($words)) };
    ($error:expr $(,)?) => { ::millicore_reports::Error::msg($error) };
    ($words:expr, $($rest:tt)*) => { ::millicore_reports::Error::msg(::std::format!($words, $($rest)*)) };
}

pub use {anyhow as eyre, anyhow as format_err, anyhow as miette};

#[macro_export]
macro_rules! bail {
    ($($words:tt)*) => {
        return ::std::result::Result::Err(::millicore_reports::anyhow!($($words)*))
    };
}

#[macro_export]
macro_rules! ensure {
    ($holds:expr $(,)?) => { ::millicore_reports::ensure!($holds, ::std::stringify!($holds)) };
    ($holds:expr, $($words:tt)*) => {
        if !$holds {
            ::millicore_reports::bail!($($words)*);
        }
    };
}
