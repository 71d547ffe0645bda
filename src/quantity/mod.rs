//! The value, its scanner, arithmetic, canonical text and errors. No I/O.

mod arithmetic;
mod convert;
mod error;
mod numeral;
mod parse;
mod parse_short;
mod print;
mod print_short;
#[cfg(feature = "serde")]
mod serde;
mod unit;
mod value;

pub use convert::{ConversionError, Rounding};
pub(crate) use error::is_blank;
pub use error::{ErrorKind, ParseError};
pub(crate) use numeral::Numeral;
pub(crate) use unit::Scale;
pub use unit::Unit;
pub(crate) use value::{BINARY_CAP, NANOS};
pub use value::{Format, Quantity};
