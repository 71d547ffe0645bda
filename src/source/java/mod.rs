//! Java. A scope is a file, which is found by its class's name as the compiler would find it.

mod classes;
mod imports;
mod uses;

use std::path::Path;

use super::function::{Function, Parameter, owners};
use super::outline::Outline;
use super::reach::Reach;
use super::request::Request;
use super::tree::{Node, SourceFile};
use crate::error::Result;
use imports::Roots;
pub(crate) use imports::{package_of, source_root};
use uses::{TYPES, Uses};

pub(super) fn parse(path: &Path, text: String) -> Result<SourceFile> {
    SourceFile::parse(path, text, tree_sitter_java::LANGUAGE.into())
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let mut functions = Vec::new();
    file.root().walk(|node| {
        let Some(name) = node.field("name").filter(|_| node.is("method_declaration")) else {
            return true;
        };
        let class = node.ancestors().find(|it| it.is_any(&TYPES));
        functions.push(Function {
            parameters: node.within("parameters").filter_map(parameter).collect(),
            has_receiver: !uses::has_modifier(node, "static"),
            result_type: node.field_text("type").to_owned(),
            scope_end: class.map(|class| class.end() - 1),
            ..Function::at(file, &owners(node, &TYPES), name)
        });
        false
    });
    functions
}

fn parameter(node: Node) -> Option<Parameter> {
    let name = node.child("variable_declarator").unwrap_or(node).field("name")?;
    Some(Parameter::new(name.text(), node.field_text("type"), node.is("spread_parameter")))
}

pub(super) fn reach(request: &Request) -> Result<Reach> {
    let roots = Roots::around(request);
    Reach::from(request.file, &mut |path| {
        let file = parse(path, request.read(path)?)?;
        let uses = Uses::of(&file, &roots, request);
        let mut parts = Vec::new();
        for node in file.root().children() {
            match node.kind() {
                "import_declaration" => parts.push(imports::part(node, path, &roots, request)),
                kind if TYPES.contains(&kind) => parts.extend(classes::parts(node, &uses, request)),
                _ => {}
            }
        }
        if path == request.file {
            parts.push(
                request.call(path, |chain| chain.iter().flat_map(|it| uses.needs(it)).collect()),
            );
        }
        Ok(vec![Outline::new(file, parts, "")])
    })
}
