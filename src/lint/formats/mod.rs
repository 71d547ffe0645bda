//! Finds the places that hold quantities, in each format. Nothing is judged here.

mod ansible;
mod cloudformation;
mod compose;
mod declared;
mod ecs;
mod embedded;
mod foreign;
mod kubernetes;
mod names;
mod recognise;
mod scope;
mod search;

pub(super) use compose::{Project, ProjectFile, find_in_compose, has_default_name, is_compose};
pub(super) use declared::find_declared;
pub(super) use recognise::find;
pub(super) use scope::{Audience, Scope};
