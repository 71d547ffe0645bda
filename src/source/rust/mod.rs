//! Rust: its table, and its lifter.

mod attributes;
mod branches;
mod dependencies;
mod errors;
mod items;
mod known;
mod layout;
mod lifting;
mod links;
mod manifest;
mod paths;
mod snafu;
mod table;
mod uses;

pub(crate) use layout::Crate;
pub(super) use lifting::reach;
pub(super) use links::imports;
pub(super) use table::{TABLE, describe};
