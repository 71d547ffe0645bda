//! `scan`: finds a repository's handlers, tries their shapes, and hands them to the harness.
//!
//! `files` lists the source, `picking` chooses what to parse, and `find` the candidates in its model.
//! `trying` calls each in the likely ways, `judging` has the harness judge it, and `inheritance`
//! reports each fault once.
//! Under `--base`, `base` finds what has changed, and `comparing` holds that to the revision.

mod base;
mod behaviour;
mod candidate;
mod comparing;
mod control;
mod doubt;
mod entry;
mod files;
mod find;
mod inheritance;
mod judging;
mod leniency;
mod not_run;
mod picking;
mod plan;
mod signs;
mod stages;
mod suspect;
#[cfg(test)]
mod tests;
mod trying;
mod uses;

pub(crate) use entry::{Entry, Judged, Scanned, Status};
pub(crate) use files::Skipped;
pub(crate) use not_run::NotRun;
pub(crate) use plan::{Configuration, Plan};
pub(crate) use stages::{list, scan};
