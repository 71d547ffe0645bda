//! Which names JavaScript code binds, and where.

use super::imports;
use super::resolve::Resolver;
use super::table::{holder, name_of};
use crate::source::chain::names_in_head;
use crate::source::file::SourceFile;
use crate::source::locals::Locals;
use crate::source::namespace::Namespace;
use crate::source::table::Role;
use crate::source::tree::Node;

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

/// What the statements of `hoisted` declare counts as being at the top level.
pub(super) fn namespace<'a>(
    file: &'a SourceFile,
    hoisted: &[Node<'a>],
    resolver: &Resolver,
) -> Namespace<'a> {
    let root = file.root();
    let mut top_level = Vec::new();
    let mut locals = Locals::default();
    for (name, scope) in root.descendants().flat_map(declarations) {
        if scope == root
            || hoisted.iter().any(|statement| declares_for_others(*statement, name, scope))
        {
            top_level.push(name)
        } else {
            locals.declare(name, scope.span())
        }
    }
    let mut namespace = Namespace::new(file, locals);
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
        if matches!(binder.role(), Role::Function | Role::Type) {
            namespace.unchangeable.insert(name.text());
        }
        if binder.role() == Role::Type {
            namespace.classes.insert(name.text());
        }
    }
    for function in root.descendants().filter(|node| node.role() == Role::Function) {
        let holder = holder(function);
        let (Some(name), Some(body)) = (name_of(holder), function.field("body")) else { continue };
        let class = Some(holder.parent()).filter(|body| body.is("class_body"));
        let class = class.map_or("", |body| body.parent().field_text("name"));
        let name = match name.field("property").unwrap_or(name).text() {
            "constructor" => class,
            name => name,
        };
        if holder.has_token("set") {
            namespace.callees.setters.insert(name);
        }
        let class = Some(class).filter(|_| holder.has_token("static"));
        namespace.callees.define(name, body, &namespace.locals, class);
    }
    // To construct a class is to work out its fields.
    for field in root.descendants().filter(|node| node.is("public_field_definition")) {
        let class = field.parent().parent().field_text("name");
        namespace.callees.define(class, field, &namespace.locals, None);
    }
    namespace
}

/// The names that a statement declares for those beside it.
pub(super) fn declared_by(statement: Node) -> Vec<Node> {
    let all = statement.descendants().flat_map(declarations);
    all.filter(|(name, scope)| declares_for_others(statement, *name, *scope))
        .map(|(name, _)| name)
        .collect()
}

fn declares_for_others(statement: Node, name: Node, scope: Node) -> bool {
    statement.span().contains(&name.start()) && (scope == statement.parent() || scope.is("program"))
}

/// The names that a node itself declares, each with the node in which it is visible.
pub(super) fn declarations(node: Node) -> Vec<(Node, Node)> {
    let around = |is_scope: fn(Node) -> bool| {
        node.ancestors().find(|outer| is_scope(*outer) || outer.is("program")).unwrap_or(node)
    };
    let (function, block) = (
        || around(|outer| outer.role() == Role::Function),
        || around(|outer| outer.is_any(&BLOCKS)),
    );
    let (pattern, scope) = match node.kind() {
        "variable_declarator" if node.parent().is("variable_declaration") => {
            (node.field("name"), function())
        }
        "variable_declarator" => (node.field("name"), block()),
        "required_parameter" | "optional_parameter" => {
            (node.field("pattern"), node.parent().parent())
        }
        "arrow_function" | "catch_clause" => (node.field("parameter"), node),
        "for_in_statement" if node.has_token("var") => (node.field("left"), function()),
        "for_in_statement" if node.has_token("const") || node.has_token("let") => {
            (node.field("left"), node)
        }
        "function_expression" | "class" => (node.field("name"), node),
        kind if NAMED.contains(&kind) => (node.field("name"), block()),
        "ERROR" => return names_in_head(node).into_iter().map(|name| (name, block())).collect(),
        _ => return Vec::new(),
    };
    let is_ambient = || node.ancestors().any(|it| it.is("ambient_declaration"));
    let names = pattern.filter(|_| !is_ambient()).map(names_in_pattern).unwrap_or_default();
    names.into_iter().map(|name| (name, scope)).collect()
}

fn names_in_pattern(pattern: Node) -> Vec<Node> {
    let mut names = Vec::new();
    pattern.walk(|node| {
        let is_read = node != pattern && matches!(node.field_name(), "right" | "key");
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
