//! Where quantities are kept and what is allowed there, as data.

mod declared;
mod definitions;
mod dialects;
mod facts;
mod names;
mod shortening;
mod spec;

pub(super) use declared::{BOUNDS, BUILT_IN, Identity};
pub(crate) use declared::{Declared, Files, Kinds};
pub(super) use definitions::{Definitions, Teachings};
pub(super) use facts::{
    FACTS, FargateSize, HeapSize, NomadForm, ObjectKind, ResourceType, Role, Setting,
};
pub(super) use names::{is_extended, is_huge_page, is_well_formed, resource_of};
pub(super) use spec::{Form, Owner, Takes};
pub(crate) use spec::{Reads, Spec};
