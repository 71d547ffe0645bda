//! Finds the places that hold quantities, in each format. Nothing is judged here.

mod ansible;
mod aws;
mod batch;
mod cloudformation;
mod compose;
mod declared;
mod ecs;
mod embedded;
mod foreign;
mod hcl;
mod heap;
mod heap_flags;
mod kubernetes;
mod names;
mod nomad;
mod recognise;
mod scope;
mod search;
mod terraform;

pub(super) use compose::{Project, ProjectFile, find_in_compose, has_default_name, is_compose};
pub(super) use declared::find_declared;
pub(super) use hcl::{find_in_called, find_in_hcl};
pub(super) use heap::find_heaps;
pub(super) use kubernetes::is_object;
pub(super) use recognise::find;
pub(super) use scope::{Audience, Scope};
