//! `fuzz`: generated inputs, guided by what a copy of the handler with probes has seen.
//!
//! `turns` shares the time among the handlers. Each has a `campaign`, whose `guide` makes each `round`
//! with the help of a `scout`, and whose faults go through `excuses` and `reduce` into its `ledger`.

mod campaign;
mod excuses;
mod guide;
mod ledger;
mod plan;
mod reduce;
mod round;
mod scout;
mod seeds;
mod turns;

pub(crate) use plan::{Plan, Quarry, Reading};
pub(crate) use turns::fuzz;
