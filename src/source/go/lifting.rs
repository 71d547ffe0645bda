//! Go. A scope is a package's folder, but an import is a name of its file alone.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::declarations;
use super::module::GoModule;
use super::module::sources_in;
use super::uses::Uses;
use crate::error::Result;
use crate::source::callees::Callees;
use crate::source::file::SourceFile;
use crate::source::outline::{Key, Outline};
use crate::source::purity::{Branches, reach_with_halts};
use crate::source::reach::Reach;
use crate::source::request::Request;
use crate::vocabulary::GO_STAND_INS;

pub(in crate::source) fn reach(request: &Request) -> Result<Reach> {
    let folder = request.file.path.parent().unwrap_or(&request.file.path);
    let module = GoModule::around(folder);
    let is_absent = |path: &str| !request.has_libraries && !GO_STAND_INS.contains(path);
    reach_with_halts(folder, is_absent, &|scope, branches| {
        // A file's own scope, which holds its imports, was read with its package.
        if request.store.has(scope) {
            return Ok(Vec::new());
        }
        let mut paths = sources_in(scope);
        if scope == folder && !paths.iter().any(|path| *path == request.file.path) {
            paths.push(request.file.path.to_owned());
        }
        let files = paths.par_iter().map(|path| request.open(path));
        // One that is too large or too deep is generated, and the compiler says if it is missed.
        let files: Vec<Arc<SourceFile>> = files.filter_map(Result::ok).collect();
        Ok(outlines(files, scope, &module, request, branches))
    })
}

fn outlines(
    files: Vec<Arc<SourceFile>>,
    scope: &Path,
    module: &GoModule,
    request: &Request,
    branches: Branches,
) -> Vec<Outline> {
    let mut callees = Callees::default();
    callees.exports_by_capital = true;
    let branches = (!request.has_libraries).then_some(branches);
    let all_uses = Vec::from_iter(files.iter().map(|file| Uses::of(file, scope, module, branches)));
    for (file, uses) in files.iter().zip(&all_uses) {
        callees.note_variables(file.root(), &uses.locals);
        for function in file.root().children() {
            if let Some(body) = function.field("body") {
                callees.define(function.field_text("name"), body, &uses.locals, None);
            }
        }
    }
    callees.forget(request.function());
    let mut outlines = Vec::new();
    for (file, uses) in files.iter().zip(&all_uses) {
        let parts = |declaration| declarations::parts(declaration, uses, &callees);
        let mut parts: Vec<_> = file.root().children().flat_map(parts).collect();
        let resolve = |chain: &[&str]| uses.needs(chain);
        parts.extend((file.path == request.file.path).then(|| request.call(scope, resolve)));
        let effects = parts.iter().flat_map(|part| &part.provides);
        let imports = effects
            .filter_map(
                |key| if let Key::Effect(folder) = key { Some(folder.clone()) } else { None },
            )
            .collect();
        outlines.push(
            Outline { imports, ..Outline::new(file.clone(), parts, "") }
                .with_needs_of_gaps(resolve),
        );
    }
    outlines
}
