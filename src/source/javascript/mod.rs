//! JavaScript and TypeScript: its table, and its lifter.

mod class;
mod exports;
mod imports;
mod lifting;
mod names;
mod nested;
mod page;
mod resolve;
mod statements;
mod table;
mod types;
mod uses;
mod workspace;

pub(super) use exports::exported_apart;
pub(crate) use exports::whole_export;
pub(super) use imports::imports;
pub(crate) use lifting::hides_any;
pub(super) use lifting::reach;
pub(super) use resolve::Resolver;
pub(crate) use resolve::{is_module, lifted_script_name};
pub(super) use table::{WITH_JSX, WITHOUT_JSX, describe};
