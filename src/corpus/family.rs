//! Which inputs may cost a handler dear, and which of them are alike in that.

use super::{Case, Value};
use crate::quantity::{Numeral, Unit};

/// Whether a careless handler may take very long over a case.
pub(crate) fn is_costly(case: &Case) -> bool {
    case.values().any(is_costly_value)
}

pub(super) fn is_costly_value(input: &Value) -> bool {
    input.text.len() > 10_000 || long_exponent(&input.text) > 10_000
}

/// The size of a text's exponent if that may have four digits or more, and otherwise zero.
pub(super) fn long_exponent(text: &str) -> i64 {
    let start = &text.as_bytes()[..text.len().saturating_sub(4)];
    let has_room = start.iter().any(|byte| byte.eq_ignore_ascii_case(&b'e'));
    if has_room { Numeral::scan(text).exponent.unwrap_or(0).abs() } else { 0 }
}

/// Inputs that are likely to hang a handler if one of them does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    /// `None` for all that Kubernetes does not have, of which there is no end.
    suffix: Option<Unit>,
    exponent_sign: i64,
    is_zero: bool,
    pub is_costly: bool,
}

impl Family {
    pub fn of(case: &Case) -> Self {
        let dearest = case.values().find(|input| is_costly_value(input)).unwrap_or(&case.input);
        let numeral = Numeral::scan(&dearest.text);
        Self {
            suffix: Unit::from_suffix(numeral.suffix),
            exponent_sign: numeral.exponent.unwrap_or(0).signum(),
            is_zero: numeral.is_zero(),
            is_costly: is_costly(case),
        }
    }
}
