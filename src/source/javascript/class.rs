//! A JavaScript class, of which only the members that something names are kept.

use super::resolve::unquoted;
use super::types;
use super::uses::Uses;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;

/// The language calls these without naming them.
const IMPLICIT: [&str; 5] = ["constructor", "toString", "valueOf", "toJSON", "then"];

/// `whole` is the part for the statement. Only the handler's own class may be constructed with
/// less than all of its fields and its constructor.
pub(super) fn parts(
    class: Node,
    mut whole: Part,
    statement: Node,
    uses: &Uses,
    is_handlers: bool,
) -> Vec<Part> {
    let inside = Key::Inside(uses.namespace.path.to_owned(), statement.start());
    let constructed =
        if is_handlers { Key::constructed(class.field_text("name")) } else { inside.clone() };
    let is_member = |node: &Node| !node.is("decorator") && !types::is_only_a_type(*node);
    let members: Vec<Node> = class.within("body").filter(is_member).collect();
    uses.collect(statement, &members, &mut whole);
    whole.needs.push(inside.clone());

    let mut parts = vec![whole];
    let mut add = |node: Node, mut provides: Vec<Key>, apart: &[Node], needs: Vec<Key>| {
        provides.push(Key::EveryMember);
        let mut part =
            Part { provides, needs, only_with: vec![inside.clone()], ..Part::at(node.span()) };
        uses.collect(node, apart, &mut part);
        parts.push(part);
    };
    for member in members {
        let name = member.field("name").filter(|name| !name.is("computed_property_name"));
        let name = name.map(unquoted);
        let mut provides = Vec::from_iter(name.map(Key::member));
        if name.is_none_or(|name| IMPLICIT.contains(&name)) {
            provides.push(inside.clone());
        } else if member.is("public_field_definition") && !member.has_token("static") {
            provides.push(constructed.clone());
        }
        // A static instance may enter itself in a table.
        if member.is("public_field_definition") && member.has_token("static") {
            let mut filling = Part::default();
            uses.namespace.add_effects(member, &mut filling);
            provides.extend(filling.provides);
        }
        let is_pruned = is_handlers && name == Some("constructor");
        let setup = member.within("body").filter(|line| is_pruned && !types::is_super_call(*line));
        let setup: Vec<Node> = setup.collect();
        add(member, provides, &setup, Vec::new());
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
    parts
}
