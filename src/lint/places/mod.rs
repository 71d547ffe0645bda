//! Where quantities are kept and what is allowed there, as data.

mod declared;
mod definitions;
mod dialects;
mod facts;
mod names;
mod shortening;
mod spec;

pub(super) use declared::{BUILT_IN, Identity};
pub(crate) use declared::{Declared, Files, Kinds};
pub(super) use definitions::{Definition, Definitions};
pub(super) use facts::{FACTS, FargateSize, ObjectKind, ResourceType, Role, Setting};
pub(super) use names::{is_extended, is_huge_page, is_well_formed, resource_of};
pub(super) use spec::{Owner, Takes};
pub(crate) use spec::{Reads, Spec};
