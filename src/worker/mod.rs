//! Protocol, supervision and budgets: everything between a list of cases and their outcomes.
//!
//! A `Runner` sends batches through a `Supervisor`, which keeps one `Session` alive, which talks
//! to one `Process`.

mod budgets;
pub(crate) mod confinement;
mod launch;
pub(crate) mod lifetime;
mod once;
mod pick;
mod process;
pub(crate) mod protocol;
mod runner;
mod session;
mod skipping;
mod supervisor;
pub(crate) mod timing;
mod unix;
mod usage;

pub(crate) use budgets::Budgets;
pub(crate) use launch::{Launch, STATUS_MISSING};
pub(crate) use once::output_of;
pub(crate) use pick::{Pick, PickSyntax};
pub(crate) use runner::Runner;
pub(crate) use skipping::Skip;
