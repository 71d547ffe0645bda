//! Which names JavaScript code binds, and where.

use super::imports;
use super::resolve::Resolver;
use crate::source::locals::Locals;
use crate::source::namespace::Namespace;
use crate::source::tree::{Node, SourceFile};

pub(super) const FUNCTIONS: [&str; 6] = [
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "generator_function",
    "arrow_function",
    "method_definition",
];
pub(super) const CLASSES: [&str; 3] = ["class_declaration", "abstract_class_declaration", "class"];
const NAMED: [&str; 7] = [
    "function_declaration",
    "generator_function_declaration",
    "class_declaration",
    "abstract_class_declaration",
    "enum_declaration",
    "internal_module",
    "module",
];
const BLOCKS: [&str; 5] =
    ["statement_block", "for_statement", "for_in_statement", "switch_body", "program"];

pub(super) fn namespace<'a>(file: &'a SourceFile, resolver: &Resolver) -> Namespace<'a> {
    let (root, mut top_level) = (file.root(), Vec::new());
    let mut locals = Locals::default();
    for (name, scope) in root.descendants().flat_map(declarations) {
        if scope == root { top_level.push(name) } else { locals.declare(name, scope.span()) }
    }
    let mut namespace = Namespace::new(&file.path, locals);
    for link in root.children().flat_map(|statement| imports::read(statement, &file.path, resolver))
    {
        if let Some(name) = link.local_name() {
            namespace.imports.entry(name).or_default().push(link.origin());
        }
    }
    for name in top_level {
        let binder = name.parent();
        if let Some(origin) = imports::required_as(name, &file.path, resolver) {
            namespace.imports.entry(name.text()).or_default().push(origin);
        } else if let Some(value) = name
            .ancestors()
            .find(|it| it.is("variable_declarator"))
            .and_then(|it| it.field("value"))
        {
            namespace.assign(name.text(), value);
        } else {
            namespace.defined.insert(name.text());
        }
        if binder.is_any(&FUNCTIONS) || binder.is_any(&CLASSES) {
            namespace.unchangeable.insert(name.text());
        }
        if binder.is_any(&CLASSES) {
            namespace.classes.insert(name.text());
        }
    }
    for function in root.descendants().filter(|node| node.is_any(&FUNCTIONS)) {
        let holder = holder(function);
        let (Some(name), Some(body)) = (name_of(holder), function.field("body")) else { continue };
        let class = holder.parent().parent().field_text("name");
        let name = match name.field("property").unwrap_or(name).text() {
            "constructor" => class,
            name => name,
        };
        let class = Some(class).filter(|_| holder.has_token("static"));
        namespace.callees.define(name, body, &namespace.locals, class);
    }
    namespace
}

/// The node that gives a function its name: itself, or what it is assigned by.
pub(super) fn holder(function: Node) -> Node {
    let is_named = function.is_any(&NAMED) || function.is("method_definition");
    let is_wrapper = |node: &Node| {
        node.is_any(&["parenthesized_expression", "as_expression", "satisfies_expression"])
    };
    function.ancestors().find(|node| !is_wrapper(node)).filter(|_| !is_named).unwrap_or(function)
}

pub(super) fn holder_of_object(node: Node) -> bool {
    node.field("value").or(node.field("right")).is_some_and(|value| value.is("object"))
}

pub(super) fn name_of(holder: Node) -> Option<Node> {
    let target = holder.field("left").filter(|_| holder.is("assignment_expression"));
    holder.field("name").or(holder.field("key")).or(target)
}

/// The top-level names that a statement declares.
pub(super) fn declared_by(statement: Node) -> Vec<Node> {
    let all = statement.descendants().flat_map(declarations);
    all.filter(|(_, scope)| scope.is("program")).map(|(name, _)| name).collect()
}

/// The names that a node itself declares, each with the node in which it is visible.
pub(super) fn declarations(node: Node) -> Vec<(Node, Node)> {
    let around = |kinds: &[&str]| {
        node.ancestors().find(|it| it.is_any(kinds) || it.is("program")).unwrap_or(node)
    };
    let (pattern, scope) = match node.kind() {
        "variable_declarator" if node.parent().is("variable_declaration") => {
            (node.field("name"), around(&FUNCTIONS))
        }
        "variable_declarator" => (node.field("name"), around(&BLOCKS)),
        "required_parameter" | "optional_parameter" => {
            (node.field("pattern"), node.parent().parent())
        }
        "arrow_function" | "catch_clause" => (node.field("parameter"), node),
        "for_in_statement" if node.has_token("var") => (node.field("left"), around(&FUNCTIONS)),
        "for_in_statement" if node.has_token("const") || node.has_token("let") => {
            (node.field("left"), node)
        }
        "function_expression" | "class" => (node.field("name"), node),
        kind if NAMED.contains(&kind) => (node.field("name"), around(&BLOCKS)),
        _ => return Vec::new(),
    };
    let is_ambient = || node.ancestors().any(|it| it.is("ambient_declaration"));
    let names = pattern.filter(|_| !is_ambient()).map(names_in_pattern).unwrap_or_default();
    names.into_iter().map(|name| (name, scope)).collect()
}

fn names_in_pattern(pattern: Node) -> Vec<Node> {
    let mut names = Vec::new();
    pattern.walk(|node| {
        let is_read = node != pattern && matches!(node.role(), "right" | "key");
        let is_name = node.is_any(&[
            "identifier",
            "type_identifier",
            "shorthand_property_identifier_pattern",
        ]);
        names.extend(Some(node).filter(|_| is_name && !is_read));
        !is_read
    });
    names
}
