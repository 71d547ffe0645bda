//! `fuzz`: generated inputs, guided by what a copy of the handler with probes has seen.
//!
//! `turns` shares the time among the handlers. Each has a `campaign`, whose `rounds` are made with
//! the help of a `scout`, and whose faults go through `reduce` and `excuses` into its `ledger`.

mod campaign;
mod excuses;
mod ledger;
mod plan;
mod reduce;
mod rounds;
mod scout;
mod seeds;
mod share;
mod turns;

pub(crate) use plan::{Plan, Quarry, Reading};
pub(crate) use turns::fuzz;
