//! Inputs: the built-in cases, generators and shrinking.

mod amounts;
pub(crate) mod built_in;
mod case;
mod domain;
mod family;
mod feature;
mod form;
pub(crate) mod generate;
mod hints;
mod literal;
mod mutate;
pub(crate) mod pair;
mod shapes;
pub(crate) mod shrink;
mod value;

pub(crate) use case::Case;
pub(crate) use domain::{Domain, Takes};
pub(crate) use family::{Family, is_costly};
pub(crate) use feature::{Feature, Features};
pub(crate) use form::Form;
pub(crate) use value::{Tag, Value};
