//! One file per spelling: how it is parsed and printed, and which of its values are everyday.

mod catalogue;
mod compose;
pub(crate) mod count;
mod declared;
mod ecs_container;
mod ecs_task;
mod grammar;
pub(crate) mod hint;
mod jvm;
mod kubernetes;
pub(crate) mod own;
mod reading;
mod registry;
pub(crate) mod repair;
mod resource;
mod spelling;
mod syntax;
mod table;
mod tables;
mod tier;

pub(crate) use catalogue::Catalogue;
pub(crate) use declared::Declaration;
pub(crate) use grammar::Grammar;
pub(crate) use reading::Reading;
pub use registry::Dialect;
pub use resource::Resource;
pub(crate) use spelling::{Base, SuffixClass};
pub(crate) use tier::Tier;
