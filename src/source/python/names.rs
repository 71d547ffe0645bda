//! Which names Python code binds, and where.

use super::imports::{self, Finder};
use super::table::decorators;
use crate::source::chain::names_in_head;
use crate::source::changes::ELEMENT;
use crate::source::file::SourceFile;
use crate::source::locals::Locals;
use crate::source::namespace::Namespace;
use crate::source::tree::Node;
use crate::words::WordList;

const COMPREHENSIONS: [&str; 4] =
    ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];
const DEFINITIONS: [&str; 2] = ["function_definition", "class_definition"];
/// What these methods do is put down to the naming of their class, since no call names them.
const OF_THE_CLASS: WordList =
    WordList("__init__ __new__ __post_init__ __init_subclass__ __set_name__ __enter__ __call__");
const SETTERS: WordList = WordList("__setitem__ __setattr__ __set__");

pub(super) fn namespace<'a>(file: &'a SourceFile, finder: &Finder) -> Namespace<'a> {
    let root = file.root();
    let mut namespace = Namespace::new(file, locals(root));
    namespace.submodule = imports::submodule;
    // An import inside a function is looked up like any other, and runs only when it is reached.
    for import in root.descendants().flat_map(|it| imports::read(it, &file.path, finder)) {
        match import.binding {
            Some(name) => namespace.imports.entry(name).or_default().push(import.origin),
            None => namespace.stars.push(import.origin),
        }
    }
    for name in bound_by(root) {
        let binder = name.parent();
        if binder.is_any(&DEFINITIONS) {
            namespace.unchangeable.insert(name.text());
        }
        if binder.is("class_definition") {
            namespace.classes.insert(name.text());
        }
        match binder.field("right").filter(|_| binder.is("assignment")) {
            Some(value) => namespace.assign(name.text(), value),
            None if binder.is_any(&["dotted_name", "aliased_import"]) => {}
            None => drop(namespace.defined.insert(name.text())),
        }
    }
    for function in root.descendants().filter(|node| node.is("function_definition")) {
        let class = function.ancestors().find(|node| node.is_any(&DEFINITIONS));
        let class = class.filter(|it| it.is("class_definition")).map(|it| it.field_text("name"));
        let name = function.field_text("name");
        let name = match class {
            Some(class) if OF_THE_CLASS.contains(name) => class,
            Some(_) if SETTERS.contains(name) => ELEMENT,
            _ => name,
        };
        if name == ELEMENT || decorators(function).iter().any(|name| name.ends_with("setter")) {
            namespace.callees.setters.insert(name);
        }
        let takes_class = function.within("parameters").next().is_some_and(|it| it.text() == "cls");
        // A decorator's work is often done by the function that it returns.
        let bodies = function.descendants().filter(|it| it.is("function_definition"));
        for body in bodies.filter_map(|it| it.field("body")) {
            namespace.callees.define(name, body, &namespace.locals, class.filter(|_| takes_class));
        }
    }
    namespace
}

/// The names that some code binds in its own scope.
pub(super) fn bound_by(code: Node) -> Vec<Node> {
    let mut names = Vec::new();
    code.walk(|node| {
        match node.kind() {
            "assignment" | "augmented_assignment" | "for_statement" | "type_alias_statement" => {
                names.extend(node.field("left").into_iter().flat_map(names_in_target));
            }
            "as_pattern_target" => names.extend(names_in_target(node)),
            "named_expression" | "function_definition" | "class_definition" => {
                names.extend(node.field("name"));
            }
            "import_statement" | "import_from_statement" => {
                let first = |name| Node::descendants(name).find(|it| it.is("identifier"));
                names.extend(node.fields("name").filter_map(|it| it.field("alias").or(first(it))));
            }
            "ERROR" => names.extend(names_in_head(node)),
            _ => {}
        }
        !node.is_any(&DEFINITIONS) && !node.is("lambda")
    });
    names
}

fn names_in_target(target: Node) -> Vec<Node> {
    let mut names = Vec::new();
    target.walk(|node| {
        names.extend(Some(node).filter(|node| node.is("identifier")));
        !node.is_any(&["attribute", "subscript"])
    });
    names
}

fn locals(root: Node) -> Locals {
    let mut locals = Locals::default();
    for node in root.descendants() {
        if node.is_any(&COMPREHENSIONS) {
            let targets = node.children().filter(|child| child.is("for_in_clause"));
            for name in targets.filter_map(|it| it.field("left")).flat_map(names_in_target) {
                locals.declare(name, node.span());
            }
        }
        let is_function = node.is_any(&["function_definition", "lambda"]);
        let Some(body) = node.field("body").filter(|_| is_function) else { continue };
        let globals: Vec<&str> = body
            .descendants()
            .filter(|it| it.is("identifier") && it.parent().is("global_statement"))
            .map(Node::text)
            .collect();
        let first_name = |parameter| Node::descendants(parameter).find(|it| it.is("identifier"));
        for name in node.within("parameters").filter_map(first_name).chain(bound_by(body)) {
            let is_import = name.parent().is_any(&["dotted_name", "aliased_import"]);
            if !globals.contains(&name.text()) && !is_import {
                locals.declare(name, body.span());
            }
        }
    }
    locals
}
