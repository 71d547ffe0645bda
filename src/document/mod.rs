//! YAML and JSON with positions. This is the only user of the YAML crate.

mod node;
mod pieces;
mod read;
mod scalar;
mod tape;

pub(crate) use node::{Entry, Node};
pub(crate) use pieces::pieces;
pub(crate) use read::{Unreadable, read, read_all};
pub(crate) use scalar::{Plain, Schema};
pub(crate) use tape::{Builder, Document, Shape, Standing, Style};
