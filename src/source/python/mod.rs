//! Python: its table, and its lifter.

mod class;
mod imports;
mod lifting;
mod links;
mod names;
mod statics;
mod table;
mod uses;

pub(crate) use imports::import_roots;
pub(super) use imports::{Finder, submodule};
pub(super) use lifting::reach;
pub(super) use links::imports;
pub(super) use table::{TABLE, describe};
