//! How to start a worker for a handler. Each language is a folder with all its facts: its spelling,
//! its options, its crashes, its launch and its driver. Drivers load, call and encode.

mod ansible;
mod exec;
mod go;
mod handler;
mod helm;
mod jinja;
mod language;
mod node;
mod options;
mod place;
mod python;
mod setup;
mod shell;

pub(crate) use handler::{Handler, LANGUAGES, Prepared};
pub(crate) use helm::serve as serve_helm;
pub(crate) use language::TargetKind;
pub(crate) use options::{Options, VariablePath};
pub(crate) use place::{Mirror, Place};
pub(crate) use setup::Definition;
