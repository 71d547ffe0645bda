//! `scan`: finds a repository's handlers, tries their shapes, and hands them to the harness.
//!
//! `files` picks the source, and `find` the candidates in it. `trying` calls each in the ways that
//! `shape` proposes, `judging` has the harness judge it, and `inheritance` reports each fault once.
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
mod foreign;
mod inheritance;
mod judging;
mod leniency;
mod marks;
mod not_run;
mod plan;
mod searched;
mod shape;
mod signs;
mod silence;
mod stages;
mod trying;

pub(crate) use entry::{Entry, Judged, Scanned, Status};
pub(crate) use files::Skipped;
pub(crate) use not_run::NotRun;
pub(crate) use plan::{Configuration, Plan};
pub(crate) use stages::{list, scan};
