//! Stands in for snafu. Lifting writes out what its derive would, against these traits.

use std::error::Error as StdError;
use std::fmt::{self, Display, Formatter};

pub mod prelude {
    pub use super::{OptionExt as _, ResultExt as _, ensure, ensure_whatever, whatever};
}

/// Only so that an import of the derive compiles.
pub enum Snafu {}

pub trait ErrorCompat {}

/// The cause of an error that has none.
pub struct NoneError;

/// What a context selector does.
pub trait IntoError<E> {
    type Source;

    fn into_error(self, source: Self::Source) -> E;
}

pub trait FromString {
    type Source;

    fn without_source(message: String) -> Self;

    fn with_source(source: Self::Source, message: String) -> Self;
}

pub trait GenerateImplicitData {
    fn generate() -> Self;
}

#[derive(Debug)]
pub struct Backtrace;

#[derive(Clone, Copy, Debug)]
pub struct Location;

impl GenerateImplicitData for Backtrace {
    fn generate() -> Self {
        Self
    }
}

impl GenerateImplicitData for Option<Backtrace> {
    fn generate() -> Self {
        None
    }
}

impl GenerateImplicitData for Location {
    fn generate() -> Self {
        Self
    }
}

#[derive(Debug)]
pub struct Whatever(String);

impl Display for Whatever {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl StdError for Whatever {}

impl FromString for Whatever {
    type Source = Box<dyn StdError>;

    fn without_source(message: String) -> Self {
        Self(message)
    }

    fn with_source(_: Self::Source, message: String) -> Self {
        Self(message)
    }
}

pub trait ResultExt<T, E>: Sized {
    fn with_context<F, C, Made>(self, selector: F) -> Result<T, Made>
    where
        F: FnOnce(&mut E) -> C,
        C: IntoError<Made, Source = E>;

    fn with_whatever_context<F, S, Made>(self, words: F) -> Result<T, Made>
    where
        F: FnOnce(&mut E) -> S,
        S: Into<String>,
        Made: FromString,
        E: Into<Made::Source>;

    fn context<C: IntoError<Made, Source = E>, Made>(self, selector: C) -> Result<T, Made> {
        self.with_context(|_| selector)
    }

    fn whatever_context<S: Into<String>, Made: FromString>(self, words: S) -> Result<T, Made>
    where
        E: Into<Made::Source>,
    {
        self.with_whatever_context(|_| words)
    }
}

impl<T, E> ResultExt<T, E> for Result<T, E> {
    fn with_context<F, C, Made>(self, selector: F) -> Result<T, Made>
    where
        F: FnOnce(&mut E) -> C,
        C: IntoError<Made, Source = E>,
    {
        self.map_err(|mut source| selector(&mut source).into_error(source))
    }

    fn with_whatever_context<F, S, Made>(self, words: F) -> Result<T, Made>
    where
        F: FnOnce(&mut E) -> S,
        S: Into<String>,
        Made: FromString,
        E: Into<Made::Source>,
    {
        self.map_err(|mut source| {
            let message = words(&mut source).into();
            Made::with_source(source.into(), message)
        })
    }
}

pub trait OptionExt<T>: Sized {
    fn with_context<F, C, Made>(self, selector: F) -> Result<T, Made>
    where
        F: FnOnce() -> C,
        C: IntoError<Made, Source = NoneError>;

    fn with_whatever_context<F, S, Made>(self, words: F) -> Result<T, Made>
    where
        F: FnOnce() -> S,
        S: Into<String>,
        Made: FromString;

    fn context<C: IntoError<Made, Source = NoneError>, Made>(self, selector: C) -> Result<T, Made> {
        self.with_context(|| selector)
    }

    fn whatever_context<S: Into<String>, Made: FromString>(self, words: S) -> Result<T, Made> {
        self.with_whatever_context(|| words)
    }
}

impl<T> OptionExt<T> for Option<T> {
    fn with_context<F, C, Made>(self, selector: F) -> Result<T, Made>
    where
        F: FnOnce() -> C,
        C: IntoError<Made, Source = NoneError>,
    {
        self.ok_or_else(|| selector().into_error(NoneError))
    }

    fn with_whatever_context<F, S, Made>(self, words: F) -> Result<T, Made>
    where
        F: FnOnce() -> S,
        S: Into<String>,
        Made: FromString,
    {
        self.ok_or_else(|| Made::without_source(words().into()))
    }
}

#[macro_export]
macro_rules! ensure {
    ($holds:expr, $selector:expr $(,)?) => {
        if !$holds {
            return ::std::result::Result::Err($selector.build().into());
        }
    };
}

#[macro_export]
macro_rules! whatever {
    ($words:literal $($rest:tt)*) => {
        return ::std::result::Result::Err(::millicore_snafu::FromString::without_source(
            ::std::format!($words $($rest)*),
        ))
    };
    ($result:expr, $($words:tt)*) => {
        match $result {
            ::std::result::Result::Ok(value) => value,
            ::std::result::Result::Err(source) => {
                return ::std::result::Result::Err(::millicore_snafu::FromString::with_source(
                    ::std::convert::Into::into(source),
                    ::std::format!($($words)*),
                ));
            }
        }
    };
}

#[macro_export]
macro_rules! ensure_whatever {
    ($holds:expr, $($words:tt)*) => {
        if !$holds {
            ::millicore_snafu::whatever!($($words)*);
        }
    };
}
