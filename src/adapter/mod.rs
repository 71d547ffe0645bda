//! How to start a worker for a handler. Each language is a folder with all its facts: its spelling,
//! its options, its crashes, its launch and its driver. Drivers load, call and encode.

mod ansible;
mod arguments;
mod cache;
mod call;
mod compiler;
mod essence;
mod exec;
mod export;
mod fitting;
mod go;
mod guess;
mod handler;
mod helm;
mod java;
mod jinja;
mod language;
mod launching;
mod node;
mod options;
mod phrasing;
mod place;
mod python;
mod reading;
mod rust;
mod setup;
mod shell;
mod slicing;
mod template;

pub(crate) use call::{AnswerPart, Argument, Call};
pub(crate) use essence::{Essence, Subject};
pub(crate) use export::{Exported, TestTable};
pub(crate) use fitting::Fitting;
pub(crate) use guess::{CallShape, operation_of};
pub(crate) use handler::{Handler, LANGUAGES, Prepared, language_for};
pub(crate) use helm::serve as serve_helm;
pub(crate) use language::{Language, TargetKind};
pub(crate) use options::{Options, VariablePath};
pub(crate) use place::{Mirror, Place};
pub(crate) use setup::{Calling, Definition};
