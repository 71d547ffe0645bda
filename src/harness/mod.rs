//! Test, diff, snapshot, fuzz, bench and export: what is done with a handler.

pub(crate) mod in_process;

#[cfg(feature = "cli")]
pub(crate) mod accept;
#[cfg(feature = "cli")]
pub(crate) mod base;
#[cfg(feature = "cli")]
pub(crate) mod bench;
#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
pub(crate) mod change;
#[cfg(feature = "cli")]
mod clues;
#[cfg(feature = "cli")]
pub(crate) mod coverage;
#[cfg(feature = "cli")]
pub(crate) mod diff;
#[cfg(feature = "cli")]
mod earlier;
#[cfg(feature = "cli")]
pub(crate) mod export;
#[cfg(feature = "cli")]
pub(crate) mod findings;
#[cfg(feature = "cli")]
pub(crate) mod fuzz;
#[cfg(feature = "cli")]
mod hold;
#[cfg(feature = "cli")]
mod inscrutable;
#[cfg(feature = "cli")]
pub(crate) mod opening;
#[cfg(feature = "cli")]
pub(crate) mod run;
#[cfg(feature = "cli")]
pub(crate) mod saved;
#[cfg(feature = "cli")]
pub(crate) mod sides;
#[cfg(feature = "cli")]
mod snapshot;
#[cfg(feature = "cli")]
pub(crate) mod target;
#[cfg(feature = "cli")]
pub(crate) mod test;
#[cfg(feature = "cli")]
pub(crate) mod trial;
#[cfg(feature = "cli")]
pub(crate) mod unchecked;
