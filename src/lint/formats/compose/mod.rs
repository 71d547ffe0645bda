//! Docker Compose files, which are merged before their settings are compared.

mod layers;
mod project;
mod service;
mod services;

pub(in crate::lint) use project::{Project, ProjectFile, has_default_name};
pub(in crate::lint) use services::{find_in_compose, is_compose};
