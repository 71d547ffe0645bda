//! `scan`: finds a repository's handlers, tries their shapes, and hands them to the harness.
//!
//! `files` lists the source, `picking` chooses what to parse, and `find` the candidates in its model,
//! of which `slices` are parts of larger functions.
//! `trying` calls each in the likely ways. The `evidence` of its callers says what it is fed and
//! what it is held to, and `judging` has the harness run it. `severity` then says which faults are
//! worth an error, and `inheritance` reports each once.
//! Under `--base`, `base` finds what has changed, and `comparing` holds that to the revision.

mod accepting;
mod base;
mod behaviour;
mod blind;
mod candidate;
mod choices;
mod comparing;
mod consistency;
mod control;
mod doubt;
mod entry;
mod evidence;
mod feeding;
mod files;
mod find;
mod grounds;
mod holding;
mod inheritance;
mod judging;
mod literals;
mod manner;
mod not_run;
mod parts;
mod picking;
mod pinned;
mod plan;
mod precedence;
mod reading;
mod settling;
mod severity;
mod signs;
mod slices;
mod stages;
mod suspect;
#[cfg(test)]
mod tests;
mod trying;
mod uses;
mod word_index;

pub(crate) use accepting::accept;
pub(crate) use entry::{Entry, Judged, Scanned, Status};
pub(crate) use files::Skipped;
pub(crate) use not_run::NotRun;
pub(crate) use pinned::Pinned;
pub(crate) use plan::{Configuration, Plan};
pub(crate) use stages::{list, scan};
