//! YAML and JSON with positions. This is the only user of the YAML crate.

mod node;
mod read;
mod scalar;

pub(crate) use node::{Content, Entry, Node, Style};
pub(crate) use read::{Documents, Unreadable};
pub(crate) use scalar::{Plain, Schema};
