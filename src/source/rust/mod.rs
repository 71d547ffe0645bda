//! Rust. A scope is a module, named as a path below the folder of its crate's root.

mod attributes;
mod items;
mod layout;
mod paths;
mod uses;

use std::path::Path;

use super::function::{Function, Parameter};
use super::outline::{Edit, Key, Outline};
use super::reach::{Reach, with_edits};
use super::request::Request;
use super::tree::{Node, SourceFile};
use crate::error::Result;
pub(crate) use layout::Crate;
use paths::Module;

pub(super) fn parse(path: &Path, text: String) -> Result<SourceFile> {
    SourceFile::parse(path, text, tree_sitter_rust::LANGUAGE.into())
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let mut functions = Vec::new();
    file.root().walk(|node| {
        let Some(name) = node.field("name").filter(|_| node.is("function_item")) else {
            return !node.is("trait_item") && !attributes::is_for_tests(node);
        };
        let around = node.ancestors().filter_map(|it| match it.kind() {
            "impl_item" => it
                .field("type")?
                .descendants()
                .find(|it| it.is_any(&["type_identifier", "primitive_type"])),
            _ => it.field("name"),
        });
        let mut owners: Vec<&str> = around.map(Node::text).collect();
        owners.reverse();
        let generics: Vec<&str> =
            node.within("type_parameters").map(|it| it.field_text("name")).collect();
        let parameter = |it: Node| {
            // Whatever a generic parameter stands for, a text is likeliest to fit.
            let written = it.field_text("type");
            let is_generic =
                written.contains("impl ") || generics.contains(&written.trim_start_matches('&'));
            Parameter::new(
                it.field_text("pattern"),
                if is_generic { "&str" } else { written },
                false,
            )
        };
        let inline = node.ancestors().find(|it| it.is("mod_item"));
        functions.push(Function {
            parameters: node
                .within("parameters")
                .filter(|it| it.is("parameter"))
                .map(parameter)
                .collect(),
            has_receiver: node.within("parameters").any(|it| it.is("self_parameter")),
            result_type: node.field_text("return_type").to_owned(),
            scope_end: Some(inline.map_or(file.text.len(), |module| module.end() - 1)),
            owner: node
                .ancestors()
                .find(|it| it.is("impl_item"))
                .map(|it| it.field_text("type").to_owned()),
            implements: node
                .ancestors()
                .find_map(|it| it.field("trait"))
                .map(|it| it.text().to_owned()),
            ..Function::at(file, &owners, name)
        });
        false
    });
    functions
}

/// A crate's root, made ready for a `main` of the driver's and for the standard library.
pub(crate) fn with_main_renamed(path: &Path, text: &str) -> Result<String> {
    let (file, mut edits) = (parse(path, text.to_owned())?, Vec::new());
    for item in file.root().children() {
        match item.field("name") {
            Some(name) if item.is("function_item") && name.text() == "main" => {
                edits.push(Edit::new(name.span(), "millicore_unused_main"));
            }
            _ if matches!(item.text(), "#![no_std]" | "#![no_main]") => {
                edits.push(Edit::new(item.span(), ""))
            }
            _ => {}
        }
    }
    Ok(with_edits(text, edits))
}

pub(super) fn reach(request: &Request) -> Result<Reach> {
    let krate = Crate::around(request.file);
    let own_scope = krate.scope_of(request.file);
    let implementers = krate.implementers();
    Reach::from(&own_scope, &mut |scope| {
        // Any other name is a type, or a module inside a file that is read for its own scope.
        let Some(path) = krate.files_of(scope).into_iter().find(|path| request.has(path)) else {
            return Ok(Vec::new());
        };
        let file = parse(&path, request.read(&path)?)?;
        let (mut parts, mut forwards) = (Vec::new(), Vec::new());
        let mut modules = vec![(file.root(), scope.to_owned())];
        while let Some((body, scope)) = modules.pop() {
            let module = Module::read(body, &scope, &krate);
            forwards.extend(module.globs.iter().map(|glob| (scope.clone(), glob.clone())));
            parts.extend(items::parts(body, &module, &implementers));
            let defines_it =
                |it: Node| it.is("function_item") && it.field_text("name") == request.function();
            if path == request.file && (body == file.root() || body.descendants().any(defines_it)) {
                let mut call = request.call(&scope, |chain| module.needs(chain));
                call.provides.push(Key::Scope(own_scope.clone()));
                call.needs.push(Key::Scope(scope.clone()));
                parts.push(call);
            }
            for inline in
                body.children().filter(|it| it.is("mod_item") && !attributes::is_for_tests(*it))
            {
                modules.extend(
                    inline.field("body").map(|body| (body, scope.join(inline.field_text("name")))),
                );
            }
        }
        Ok(vec![Outline { forwards, ..Outline::new(file, parts, "") }])
    })
}
