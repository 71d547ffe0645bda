//! Java: its table, and its lifter.

mod absent;
mod classes;
mod imports;
mod lifting;
mod links;
mod table;
mod uses;

pub(crate) use imports::{package_of, source_root};
pub(super) use lifting::reach;
pub(super) use links::imports;
pub(super) use table::{TABLE, describe};
