//! Where quantities are kept and what is allowed there, as data.

mod facts;
mod names;
mod spec;

pub(super) use facts::{FACTS, FargateSize, ObjectKind, ResourceType, Role};
pub(super) use names::{is_extended, is_huge_page, is_well_formed, resource_of};
pub(super) use spec::{Owner, Reads, Spec, Takes};
