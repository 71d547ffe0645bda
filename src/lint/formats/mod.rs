//! Finds the places that hold quantities, in each format. Nothing is judged here.

mod ansible;
mod cloudformation;
mod compose;
mod ecs;
mod foreign;
mod kubernetes;
mod recognise;

pub(super) use compose::{Project, ProjectFile, find_in_compose, has_default_name, is_compose};
pub(super) use recognise::find;
