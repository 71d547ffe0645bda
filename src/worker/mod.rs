//! The only place that starts a program, and everything between a list of cases and their outcomes.
//!
//! Each program is a `Launch`, and runs as a `Process`. `output_of` runs one to its end. For a
//! handler, a `Runner` sends batches through a `Supervisor`, which keeps one `Session` alive.

mod budgets;
pub(crate) mod canary;
mod confinement;
mod journal;
mod launch;
pub(crate) mod lifetime;
mod once;
mod pick;
mod process;
pub(crate) mod protocol;
mod runner;
mod runtime;
mod sandbox;
mod session;
mod skipping;
mod spawn;
mod supervisor;
pub(crate) mod timing;
mod unix;
mod usage;

pub(crate) use budgets::Budgets;
pub(crate) use confinement::{Confinement, Enforcement};
pub(crate) use launch::{Launch, STATUS_MISSING};
pub(crate) use once::{Output, output_of, output_within};
pub(crate) use pick::Pick;
pub(crate) use runner::Runner;
pub(crate) use runtime::{Question, Runtime, Tool};
pub(crate) use sandbox::Sandbox;
pub(crate) use skipping::Skip;
