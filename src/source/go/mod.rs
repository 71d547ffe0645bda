//! Go: its table, and its lifter.

mod absent;
mod declarations;
mod lifting;
mod links;
mod module;
mod table;
mod uses;

pub(super) use lifting::reach;
pub(super) use links::imports;
pub(crate) use module::GoModule;
pub(super) use table::{TABLE, describe};
