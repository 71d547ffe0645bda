//! YAML, JSON and HCL with their origins. This is the only user of the crates that parse them.

mod copy;
mod dictionaries;
mod hcl;
mod masking;
mod node;
mod origin;
mod outline;
mod pieces;
mod read;
mod scalar;
mod tape;

pub(crate) use dictionaries::dictionaries;
pub(crate) use hcl::{Call, Context, HclFile, Names};
pub(crate) use masking::{has_marker, masked, without_pack_markers, without_placeholders};
pub(crate) use node::{Entry, Node};
pub(crate) use origin::Origin;
pub(crate) use outline::outline;
pub(crate) use pieces::pieces;
pub(crate) use read::{Unreadable, read, read_all};
pub(crate) use scalar::{Plain, Schema};
pub(crate) use tape::{Builder, Document, Shape, Standing, Style, UNKNOWN};
