//! Go. A scope is a package's folder, but an import is a name of its file alone.

mod declarations;
mod module;
mod uses;

use std::path::Path;

use rayon::prelude::*;

use super::effects::Callees;
use super::function::{Function, Parameter};
use super::outline::{Key, Outline, Part};
use super::reach::Reach;
use super::request::Request;
use super::tree::{Node, SourceFile};
use crate::error::Result;
pub(crate) use module::GoModule;
use module::sources_in;
use uses::Uses;

pub(super) fn parse(path: &Path, text: String) -> Result<SourceFile> {
    // The grammar wants the last declaration ended.
    SourceFile::parse(path, text + "\n", tree_sitter_go::LANGUAGE.into())
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let mut functions = Vec::new();
    file.root().walk(|node| {
        if !node.is_any(&["function_declaration", "method_declaration", "var_spec"]) {
            return true;
        }
        let code = node.within("value").find(|it| it.is("func_literal")).unwrap_or(node);
        let receiver = declarations::receiver_type(node);
        for name in node.fields("name") {
            functions.push(Function {
                parameters: code.within("parameters").flat_map(parameters).collect(),
                has_receiver: receiver.is_some(),
                result_type: code.field_text("result").to_owned(),
                ..Function::at(file, receiver.as_slice(), name)
            });
        }
        false
    });
    functions
}

/// `a, b string` is one node.
fn parameters(node: Node) -> Vec<Parameter> {
    let is_optional = node.is("variadic_parameter_declaration");
    let mut names: Vec<&str> = node.fields("name").map(Node::text).collect();
    names.resize(names.len().max(1), "_");
    names.iter().map(|name| Parameter::new(name, node.field_text("type"), is_optional)).collect()
}

pub(super) fn reach(request: &Request) -> Result<Reach> {
    let folder = request.file.parent().unwrap_or(request.file);
    let module = GoModule::around(folder);
    Reach::from(folder, &mut |scope| {
        // A file's own scope, which holds its imports, was read with its package.
        if request.has(scope) {
            return Ok(Vec::new());
        }
        let mut paths = sources_in(scope);
        if scope == folder && !paths.iter().any(|path| path == request.file) {
            paths.push(request.file.to_owned());
        }
        let files = paths.par_iter().map(|path| parse(path, request.read(path)?));
        // One that is too large or too deep is generated, and the compiler says if it is missed.
        let files: Vec<SourceFile> = files.filter_map(Result::ok).collect();
        Ok(outlines(files, scope, &module, request))
    })
}

fn outlines(
    files: Vec<SourceFile>,
    scope: &Path,
    module: &GoModule,
    request: &Request,
) -> Vec<Outline> {
    let mut callees = Callees::default();
    let all_uses: Vec<Uses> = files.iter().map(|file| Uses::of(file, scope, module)).collect();
    for (file, uses) in files.iter().zip(&all_uses) {
        for function in file.root().children() {
            if let Some(body) = function.field("body") {
                callees.define(function.field_text("name"), body, &uses.locals, None);
            }
        }
    }
    callees.forget(request.function());
    let parts_of = |(file, uses): (&SourceFile, &Uses)| {
        let parts = |declaration| declarations::parts(declaration, uses, &callees);
        let mut parts: Vec<_> = file.root().children().flat_map(parts).collect();
        if file.path == request.file {
            parts.push(request.call(scope, |chain| uses.needs(chain)));
        }
        parts
    };
    let all_parts: Vec<_> = files.iter().zip(&all_uses).map(parts_of).collect();
    let outline = |(file, parts): (SourceFile, Vec<Part>)| {
        let effects = parts.iter().flat_map(|part| &part.provides);
        let imports = effects.filter_map(|key| {
            if let Key::Effect(folder) = key { Some(folder.clone()) } else { None }
        });
        Outline { imports: imports.collect(), ..Outline::new(file, parts, "") }
    };
    files.into_iter().zip(all_parts).map(outline).collect()
}
