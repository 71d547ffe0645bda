//! Reads handlers' source: where a function is defined, and what must be lifted with it.
//!
//! To lift is to blank. Each language outlines a file as parts that provide and need things,
//! `reach` follows the needs from the handler, and every other part becomes empty lines.

mod aliases;
mod chain;
mod component;
mod effects;
mod function;
mod go;
mod java;
mod javascript;
mod locals;
mod logging;
mod namespace;
mod outline;
mod purity;
mod python;
mod reach;
mod request;
mod rust;
mod shell;
mod survey;
mod syntax;
mod tree;

pub(crate) use component::is_component;
pub(crate) use function::{Function, Parameter};
pub(crate) use go::GoModule;
pub(crate) use java::{package_of, source_root};
pub(crate) use javascript::{hides_any, is_module, lifted_script_name};
pub(crate) use purity::unknown_python_packages;
pub(crate) use python::import_roots;
pub(crate) use request::{Lifted, LiftedFile, Request};
pub(crate) use rust::{Crate, with_main_renamed};
pub(crate) use shell::lifted_shell_name;
pub(crate) use survey::Survey;
pub(crate) use syntax::{Syntax, locate, shell_filters};
pub(crate) use tree::read;
