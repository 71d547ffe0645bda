//! One file per spelling: how it is parsed and printed, and which of its values are everyday.

mod compose;
mod ecs_container;
mod ecs_task;
pub(crate) mod hint;
mod jvm;
mod kubernetes;
mod reading;
mod registry;
pub(crate) mod repair;
mod resource;
mod spelling;
mod syntax;
mod tier;

pub(crate) use reading::Reading;
pub use registry::Dialect;
pub use resource::Resource;
pub(crate) use spelling::{Base, SuffixClass};
pub(crate) use tier::Tier;
