//! What a program may touch while it works on a repository's code, and how each system holds it
//! to that.

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub(super) mod linux;
#[cfg(any(target_os = "macos", test))]
pub(super) mod macos;
mod rules;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod system_calls;

pub(super) use rules::SYSTEM_PATH;
pub(crate) use rules::{Confinement, Enforcement};
