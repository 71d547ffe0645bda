//! The one finding type, and the rules of the harness that a finding can be of.

mod lowered;
mod record;
mod rule;
mod trace;

pub(crate) use lowered::Lowered;
pub use record::Finding;
pub(crate) use record::{Against, Excerpt, Flag, Location, Subject, Suspect};
pub(crate) use rule::{GateRule, RuleId, RuleText};
pub(crate) use trace::{Trace, Waypoint};
