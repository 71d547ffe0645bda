//! Reads source: what each file says, and what must be lifted with a function.
//!
//! The `store` parses a file once. Its language's `table` gives each node a role, from which
//! `modelling` makes the `model`, and nothing outside this module sees more than that.
//!
//! To lift is to blank. Each language outlines a file as parts that provide and need things,
//! `reach` follows the needs from the handler, and a `Program` has the edits that drop the rest.

mod aliases;
mod callees;
mod chain;
mod changes;
mod checks;
mod component;
mod declared;
mod effects;
mod file;
mod foreign;
mod gaps;
mod go;
mod grammar;
mod helm;
mod helm_keys;
mod java;
mod javascript;
mod layout;
mod lifting;
mod linking;
mod locals;
mod logging;
mod loose;
mod mark;
mod model;
mod modelling;
mod namespace;
mod outline;
mod parsing;
mod probes;
mod program;
mod purity;
mod python;
mod reach;
mod request;
mod rewrites;
mod rust;
mod setting;
mod shell;
mod signature;
mod slice;
mod store;
mod syntax;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod tree;

pub(crate) use component::{as_written, is_component};
pub(crate) use file::SourceFile;
pub(crate) use go::GoModule;
pub(crate) use java::{package_of, source_root};
pub(crate) use javascript::{hides_any, is_module, lifted_script_name, whole_export};
pub(crate) use lifting::{check_purity, lift, shell_filters};
pub(crate) use linking::{Linked, Linker, default_export, exported_apart, imports_of};
pub(crate) use mark::{Depth, Mark};
pub(crate) use model::{
    Access, Binding, CallSite, Check, Code, Declared, Expr, Function, Import, Literal, Model,
    Parameter, Root, Route, Scope, Setting, Span, Type,
};
pub(crate) use probes::{GO_PROBES, add_probes, can_probe};
pub(crate) use program::Program;
pub(crate) use purity::unknown_python_packages;
pub(crate) use python::import_roots;
pub(crate) use request::Request;
pub(crate) use rewrites::{Extent, Forms, Rewrite, Start, Worths};
pub(crate) use rust::Crate;
pub(crate) use shell::lifted_shell_name;
pub(crate) use slice::{Cut, Proposal, Purpose, Slice, Usage, cut, proposals};
pub(crate) use store::{Store, read};
pub(crate) use syntax::Syntax;
