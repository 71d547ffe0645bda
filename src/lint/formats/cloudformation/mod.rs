//! CloudFormation templates.

mod resources;
mod scenario;
mod template;

pub(super) use resources::find;
