//! Follows a function's input back to where it comes from, and its answer on to where it goes.
//!
//! `callers` finds the uses of a function through imports. From each, `backward` and `forward` go
//! through bindings, fields and a few callers, and collect the names that they pass as a `path`.
//! The `rows` of `sources.toml` and `sinks.toml` say what such a path is.
//!
//! There is no control-flow graph and no type checker. What cannot be followed is unknown.

mod backward;
mod callers;
mod forward;
mod guards;
mod index;
mod linking;
mod path;
mod repository;
mod rows;
#[cfg(test)]
mod tests;
mod trace;
mod tracer;
mod users;

pub(crate) use index::Whereabouts;
pub(crate) use repository::Repository;
pub(crate) use rows::{Feeds, Reader, SourceRow};
pub(crate) use trace::{Destination, Input, Origin, OriginKind, Site};
pub(crate) use tracer::Tracer;
