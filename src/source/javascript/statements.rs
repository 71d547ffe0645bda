//! The parts of one top-level JavaScript statement that imports nothing.

use super::exports::{self, Assigned};
use super::uses::Uses;
use super::{class, names, page, types};
use crate::source::outline::{Key, Part};
use crate::source::table::Role;
use crate::source::tree::Node;

pub(super) fn parts<'a>(
    statement: Node<'a>,
    uses: &Uses<'a>,
    handlers_class: Option<&str>,
) -> Vec<Part> {
    let namespace = uses.namespace;
    let path = uses.namespace.path;
    let mut part = Part::at(statement.span());
    let declaration = statement.field("declaration").unwrap_or(statement);
    if types::is_only_a_type(declaration) || statement.has_token("type") {
        return vec![part];
    }
    if let Some(list) = statement.child("export_clause") {
        return list
            .children()
            .map(|name| listed_export(name, statement, uses))
            .chain([part])
            .collect();
    }
    let exported = |name| [Key::export(path, name), Key::Everything(path.to_owned())];
    let is_default = statement.is("export_statement") && statement.has_token("default");
    if is_default {
        part.provides.extend(exported("default"));
    }
    for name in names::declared_by(statement) {
        part.provides.push(Key::name(path, name.text()));
        if (statement.is("export_statement") || statement.is_error()) && !is_default {
            part.provides.extend(exported(name.text()));
            // Whatever fills it here knows it by its own name.
            part.needs.push(Key::name(path, name.text()));
        }
    }
    let is_directive = statement.children().next().is_some_and(|it| it.is("string"));
    // Such as `Object.assign(exports, ...)`, or a wrapper for several kinds of module.
    let is_other_export =
        part.provides.is_empty() && statement.descendants().any(exports::is_exports);
    match exports::assigned_by(statement) {
        Some(Assigned::One(name, value)) => {
            part.provides.extend(exported(name));
            part.needs.extend(filler_of(name, value));
        }
        Some(Assigned::All(value)) => return all_exports(statement, value, uses),
        None if is_directive || is_other_export => part.provides.push(Key::Scope(path.to_owned())),
        None => {}
    }
    if declaration.role() == Role::Type {
        let name = declaration.field_text("name");
        let is_handlers =
            handlers_class.is_some_and(|it| it == name || (it == "default" && is_default));
        return class::parts(declaration, part, statement, uses, is_handlers);
    }
    namespace.add_effects(statement, &mut part);
    part.provides.extend(page::filled_by(statement, namespace, uses.hung));
    // A value that cannot be made is missed only if the function comes to read it.
    let mut values: Vec<Node> = declaration
        .children()
        .filter(|it| may_wait(*it))
        .filter_map(|it| it.field("value"))
        .collect();
    values.extend(statement.field("value").filter(|value| value.is_call()));
    values.iter().for_each(|value| part.insert(value.start(), "millicore.attempt(() => ("));
    uses.collect(statement, &[], &mut part);
    values.iter().for_each(|value| part.insert(value.end(), "))"));
    vec![part]
}

/// For a table that has no name but that of its export.
fn filler_of(name: &str, value: Node) -> Option<Key> {
    value.is_any(&["object", "array", "new_expression"]).then(|| Key::filler(name))
}

fn may_wait(declarator: Node) -> bool {
    let Some(value) = declarator.field("value").filter(|_| declarator.is("variable_declarator"))
    else {
        return false;
    };
    !matches!(value.role(), Role::Function | Role::Type)
        && !value.descendants().any(|node| node.is("await_expression"))
}

/// One name of `export { a, b as c }`.
fn listed_export(listed: Node, statement: Node, uses: &Uses) -> Part {
    let namespace = uses.namespace;
    let name = listed.field_text("name");
    if !namespace.has(name) {
        return Part::default();
    }
    let alias = listed.field("alias").map_or(name, Node::text);
    let provides =
        vec![Key::export(namespace.path, alias), Key::Everything(namespace.path.to_owned())];
    let text = format!("export {{ {name} as {alias} }};");
    Part::insertion(statement.start(), text, provides, namespace.needs(&[name]))
}

/// Of an object that is given to `module.exports`, each member is a part.
fn all_exports(statement: Node, value: Node, uses: &Uses) -> Vec<Part> {
    let path = uses.namespace.path;
    let mut whole =
        Part { provides: vec![Key::Scope(path.to_owned())], ..Part::at(statement.span()) };
    if statement.is("export_statement") {
        whole.edit(statement.start()..value.start(), "module.exports = ");
    }
    let members =
        value.children().filter(|it| value.is("object") && exports::member_name(*it).is_some());
    let members: Vec<Node> = members.collect();
    uses.collect(statement, &members, &mut whole);
    let mut parts = Vec::new();
    for member in members {
        let name = exports::member_name(member).unwrap_or_default();
        // Its siblings reach it through `this`.
        let provides = vec![
            Key::export(path, name),
            Key::Everything(path.to_owned()),
            Key::member(name),
            Key::EveryMember,
        ];
        let mut part = Part { provides, filler: Some("...{}"), ..Part::at(member.span()) };
        part.needs.extend(filler_of(name, member.field("value").unwrap_or(member)));
        uses.collect(member, &[], &mut part);
        parts.push(part);
    }
    parts.push(whole);
    parts
}
