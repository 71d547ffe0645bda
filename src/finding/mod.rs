//! The one finding type, and the rules of the harness that a finding can be of.

mod record;
mod rule;

pub use record::Finding;
pub(crate) use record::{Against, Excerpt, Flag, Location, Subject};
pub(crate) use rule::{GateRule, RuleId, RuleText};
