//! Checks what Helm and kustomize render, and points each finding back at its source.

mod piped;
mod placing;
mod rendering;
mod source_file;
mod sources;
mod tools;
mod tracing;
mod unit;
mod written;

pub(super) use piped::place_piped;
pub(super) use rendering::render_all;
