//! rustc, and how it is to compile.

use std::path::Path;

use super::units::Unit;
use crate::worker::{Question, Runtime, Tool};

pub(super) const RUSTC: Tool = Tool {
    name: "rustc",
    advice: "install Rust",
    question: Question {
        arguments: &["--print", "sysroot"],
        read: |printed| {
            let root = Path::new(printed.lines().next()?);
            let folders = vec![root.join("lib"), root.join("libexec")];
            Some(Runtime { program: root.join("bin/rustc"), folders })
        },
    },
};

/// Integers wrap, as they do in the release build that is deployed.
pub(super) const FLAGS: [&str; 7] = [
    "--cap-lints=allow",
    "-Copt-level=1",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=off",
    "-Cdebuginfo=0",
    "-Cpanic=unwind",
    "-Cstrip=symbols",
];

pub(super) fn flags_of(unit: &Unit) -> Vec<String> {
    let features = unit.features.iter().map(|name| format!("--cfg=feature={name:?}"));
    FLAGS.map(String::from).into_iter().chain(features).collect()
}
