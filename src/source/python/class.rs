//! A Python class, of which only the members that something names are kept.

use std::collections::HashSet;

use super::names;
use super::uses::Uses;
use crate::source::chain::{is_self, names_to};
use crate::source::effects::Effects;
use crate::source::locals::Locals;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;

/// Bases that call no method of the class by its name.
const PASSIVE_BASES: [&str; 8] =
    ["object", "ABC", "Enum", "NamedTuple", "TypedDict", "Generic", "Error", "Exception"];
/// Bases that make something of every field.
const RECORD_BASES: [&str; 6] = ["Enum", "Flag", "NamedTuple", "TypedDict", "Model", "Settings"];

/// `whole` is the part for the statement. Only the handler's own class may be constructed with
/// less than all of its `__init__`.
pub(super) fn parts(statement: Node, mut whole: Part, uses: &Uses, is_handlers: bool) -> Vec<Part> {
    let class = statement.field("definition").unwrap_or(statement);
    let members: Vec<Node> = class.within("body").collect();
    let inside = Key::Inside(uses.namespace.path.to_owned(), statement.start());
    // Needed once code relies on what a base does, which may be to call any method.
    let inheritance = Key::Inside(uses.namespace.path.to_owned(), statement.end());
    uses.collect(statement, &members, &mut whole);
    whole.needs.push(inside.clone());

    let bases: Vec<&str> =
        class.within("superclasses").filter_map(|it| names_to(it).pop()).collect();
    let is_of = |base: &&str, kinds: &[&str]| kinds.iter().any(|kind| base.ends_with(kind));
    let is_passive = |base| is_of(base, &PASSIVE_BASES) || uses.namespace.classes.contains(base);
    if !is_handlers && !bases.iter().all(is_passive) {
        whole.needs.push(inheritance.clone());
    }
    let is_record = statement != class || bases.iter().any(|base| is_of(base, &RECORD_BASES));
    let own_names = own_names(class);
    let relies_on_base = |code: Node| {
        let is_inherited = |access: Node| match names_to(access)[..] {
            ["super", ..] => true,
            [root, member] => is_self(root) && !own_names.contains(member),
            _ => false,
        };
        !bases.is_empty() && code.descendants().filter(|it| it.is("attribute")).any(is_inherited)
    };

    let mut parts = vec![whole];
    let mut add = |node: Node, mut provides: Vec<Key>, apart: &[Node]| {
        provides.extend([Key::EveryMember, inheritance.clone()]);
        let mut part = Part { provides, only_with: vec![inside.clone()], ..Part::at(node.span()) };
        uses.collect(node, apart, &mut part);
        part.needs.extend(bare_names(node));
        if apart.is_empty() && !node.text().starts_with("def __") && relies_on_base(node) {
            part.needs.push(inheritance.clone());
        }
        parts.push(part);
    };
    let constructed = Key::constructed(class.field_text("name"));
    for member in members {
        let method = Some(member.field("definition").unwrap_or(member))
            .filter(|it| it.is("function_definition"));
        let name = method.map_or("", |method| method.field_text("name"));
        let mut provides: Vec<Key> =
            names::bound_by(member).iter().map(|it| Key::member(it.text())).collect();
        provides.extend(Effects::of(member, &Locals::default()).changed_members().map(Key::member));
        let is_special = names::bound_by(member).iter().any(|it| it.text().ends_with("__"));
        if is_special && is_handlers && method.is_some() && !is_implicit_in_calls(name) {
            provides.push(constructed.clone());
        } else if is_special || (method.is_none() && is_record) {
            provides.push(inside.clone());
        }
        let setup: Vec<Node> = match method.filter(|_| is_handlers && name == "__init__") {
            Some(method) => method.within("body").collect(),
            None => Vec::new(),
        };
        add(member, provides, &setup);
        for line in setup {
            let mut provides = uses.namespace.members_set_by(line);
            provides.push(constructed.clone());
            if line.text().contains("setattr(") || line.text().contains("__dict__") {
                provides.push(inside.clone());
            }
            add(line, provides, &[]);
        }
    }
    parts
}

/// The special methods that matter even to an instance which only the driver makes.
fn is_implicit_in_calls(name: &str) -> bool {
    !matches!(name, "__repr__" | "__del__" | "__enter__" | "__exit__" | "__aenter__" | "__aexit__")
}

/// What the class defines, and what its methods set on `self`.
fn own_names(class: Node) -> HashSet<String> {
    let bound = class.field("body").map(names::bound_by).unwrap_or_default();
    let set = class.descendants().filter(|node| node.is("attribute") && node.role() == "left");
    let set = set.filter_map(|target| target.field("attribute"));
    bound.into_iter().chain(set).map(|name| name.text().to_owned()).collect()
}

/// In a class's body a bare name may be another member, and in `__init__` an earlier line's.
fn bare_names(member: Node) -> Vec<Key> {
    let mut names = Vec::new();
    member.walk(|node| {
        if node.is("identifier") && node.role() != "name" {
            names.push(Key::member(node.text()));
        }
        let is_in_method = node.parent().is("function_definition") && node.role() == "body";
        !is_in_method && crate::source::logging::call_in(node).is_none()
    });
    names
}
