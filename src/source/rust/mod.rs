//! Rust: its table, and its lifter.

mod attributes;
mod items;
mod layout;
mod lifting;
mod paths;
mod table;
mod uses;

pub(crate) use layout::Crate;
pub(super) use lifting::reach;
pub(super) use table::{TABLE, describe};
