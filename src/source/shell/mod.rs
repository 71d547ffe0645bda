//! Bash: its table, and its lifter.

mod heredocs;
mod lifting;
mod links;
mod table;

pub(crate) use lifting::lifted_shell_name;
pub(super) use lifting::reach;
pub(super) use links::imports;
pub(super) use table::{TABLE, describe};
