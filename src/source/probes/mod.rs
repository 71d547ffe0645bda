//! Probes: edits that make a copy of a handler tell the fuzzer where an input went, and what it
//! was compared with. `placing` finds their places, and `wording` has each language's code for them.

mod nodes;
mod placing;
mod wording;

use std::path::{Path, PathBuf};

use super::go::GoModule;
use super::mark::Depth;
use super::program::Program;
use super::request::Request;
use super::rust::Crate;
use super::syntax::Syntax;
use crate::edit::Edit;
use placing::Placer;

/// The package that a probed Go file imports, in the top folder of its module.
pub(crate) const GO_PROBES: &str = "millicoreprobes";

pub(crate) fn can_probe(syntax: Syntax) -> bool {
    wording::of(syntax).is_some()
}

/// Probes the functions that lifting has kept.
pub(crate) fn add_probes(request: &Request, program: &mut Program, depth: Depth) {
    let Some(wording) = wording::of(request.file.syntax) else { return };
    let mut placer = Placer::new(wording, depth);
    let paths = program.paths().filter(|path| !program.unused.contains(*path));
    let paths: Vec<PathBuf> = paths.map(Path::to_owned).collect();
    for path in paths.iter().filter(|path| sees_probes(request, path)) {
        let Ok(file) = request.open(path) else { continue };
        let mut edits = placer.edits_in(&file, program);
        if let Some(package) = file.root().child("package_clause").filter(|_| !edits.is_empty()) {
            let module = GoModule::around(Syntax::Go.home(path)).path;
            let import = format!("; import {GO_PROBES} \"{module}/{GO_PROBES}\"");
            edits.push(Edit::insertion(package.end(), import));
        }
        edits.into_iter().for_each(|edit| program.edit(path, edit));
    }
    program.marks = placer.marks;
}

/// Rust's probes are a module of the handler's own crate.
fn sees_probes(request: &Request, path: &Path) -> bool {
    request.file.syntax != Syntax::Rust
        || Crate::around(path).root == Crate::around(&request.file.path).root
}
