//! Rust: its table, and its lifter.

mod attributes;
mod items;
mod layout;
mod lifting;
mod links;
mod paths;
mod table;
mod uses;

pub(crate) use layout::Crate;
pub(super) use lifting::reach;
pub(super) use links::imports;
pub(super) use table::{TABLE, describe};
