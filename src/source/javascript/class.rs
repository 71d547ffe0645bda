//! A JavaScript class, of which only the members that something names are kept.

use super::resolve::unquoted;
use super::types;
use super::uses::Uses;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;
use crate::vocabulary::JAVASCRIPT_IMPLICIT;

/// `whole` is the part for the statement. Only the handler's own class may be constructed with
/// less than all of its fields and its constructor.
pub(super) fn parts<'a>(
    class: Node<'a>,
    mut whole: Part,
    statement: Node,
    uses: &Uses<'a>,
    is_handlers: bool,
) -> Vec<Part> {
    let inside = Key::Inside(uses.namespace.path.to_owned(), statement.start());
    let constructed =
        if is_handlers { Key::constructed(class.field_text("name")) } else { inside.clone() };
    let is_member = |node: &Node| !node.is("decorator") && !types::is_only_a_type(*node);
    let members: Vec<Node> = class.within("body").filter(is_member).collect();
    uses.collect(statement, &members, &mut whole);
    whole.needs.push(inside.clone());

    let mut parts = Vec::new();
    let mut add = |node: Node, mut provides: Vec<Key>, apart: &[Node], needs: Vec<Key>| {
        provides.extend([Key::EveryMember, Key::MembersOf(class.field_text("name").to_owned())]);
        let mut part =
            Part { provides, needs, only_with: vec![inside.clone()], ..Part::at(node.span()) };
        uses.collect(node, apart, &mut part);
        parts.push(part);
    };
    for member in members {
        let name = member.field("name").filter(|name| !name.is("computed_property_name"));
        let name = name.map(unquoted);
        let mut provides = Vec::from_iter(name.map(Key::member));
        if member.is_error() {
            provides = Key::of_unparsed(member, Key::member);
        } else if name.is_none_or(|name| JAVASCRIPT_IMPLICIT.contains(name)) {
            provides.push(inside.clone());
        } else if member.is("public_field_definition") && !member.has_token("static") {
            provides.push(constructed.clone());
        }
        // These run as the class is defined, and may fill a table.
        let mut filling = Part::default();
        let is_field = member.is("public_field_definition");
        if member.is("class_static_block") || (is_field && member.has_token("static")) {
            uses.namespace.add_effects(member, &mut filling);
            provides.extend_from_slice(&filling.provides);
            whole.provides.extend(filling.provides);
        }
        let is_pruned = is_handlers && name == Some("constructor");
        let setup = member.within("body").filter(|line| is_pruned && !types::is_super_call(*line));
        let setup: Vec<Node> = setup.collect();
        add(member, provides, &setup, filling.needs);
        for line in setup {
            let mut provides = uses.namespace.set_by(line);
            let declared =
                line.children().filter_map(|it| it.field("name")).flat_map(Node::descendants);
            provides.extend(declared.map(|name| Key::Local(name.text().to_owned())));
            provides.push(if line.text().contains("assign(this") {
                inside.clone()
            } else {
                constructed.clone()
            });
            add(line, provides, &[], uses.namespace.variables_in(line));
        }
    }
    parts.push(whole);
    parts
}
