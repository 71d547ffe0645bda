//! The rules. Each has its name, its text and its check in one file.

mod conflict;
mod duplicate_key;
mod fargate_size;
mod fractional_bytes;
mod heap_above_limit;
mod invalid_quantity;
mod list;
mod missing_unit;
mod missing_value;
mod negative;
mod no_digits;
mod non_canonical;
mod not_rendered;
mod not_whole;
mod octal;
mod out_of_range;
mod over_limit;
mod request_above_limit;
mod rule;
mod syntax;
mod templated_integer;
mod undocumented_spelling;
mod unknown_key;
mod value_changed;
mod wrong_type;
mod wrong_unit;

pub(crate) use list::{Level, Rules};
pub(crate) use rule::Rule;
