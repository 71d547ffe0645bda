//! The Rust types that a handler may return.

use std::cmp::Ordering;
use std::fmt::Display;

use rust_decimal::Decimal;

use crate::contract::{Exception, Outcome};
use crate::corpus::{Tag, Value};
use crate::quantity::Quantity;

/// What a handler may return: an integer, a float, a [`Decimal`], a [`Quantity`] or a text; for a
/// validator or a comparison, a `bool`, `()` or an [`Ordering`]; each alone or in an `Option` or a
/// `Result`. The trait is sealed.
pub trait Answer {
    #[doc(hidden)]
    fn outcome(self) -> Sealed;
}

#[doc(hidden)]
pub struct Sealed(pub(super) Outcome);

macro_rules! answers {
    ($tag:ident, $text:expr, $($type:ty),+) => {$(
        impl Answer for $type {
            fn outcome(self) -> Sealed {
                Sealed(Value::new(Tag::$tag, $text(&self)).into())
            }
        }
    )+};
}

answers!(Integer, ToString::to_string, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize);
answers!(Float, |float| format!("{float:?}").replace("inf", "Infinity"), f32, f64);
answers!(Decimal, ToString::to_string, Decimal);
answers!(Decimal, |quantity: &Quantity| quantity.to_plain_string(), Quantity);
answers!(Boolean, ToString::to_string, bool);
answers!(Null, |_| "null", ());
answers!(Integer, |order: &Ordering| (*order as i8).to_string(), Ordering);
answers!(String, ToString::to_string, String, &str);

impl<T: Answer, E: Display> Answer for Result<T, E> {
    fn outcome(self) -> Sealed {
        let refusal = |error: E| Outcome::Raised(Exception::refusal(error.to_string()));
        self.map_or_else(|error| Sealed(refusal(error)), T::outcome)
    }
}

impl<T: Answer> Answer for Option<T> {
    fn outcome(self) -> Sealed {
        self.ok_or("None").outcome()
    }
}
