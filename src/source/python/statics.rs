//! A static method is lifted without its class's bases and other members, which in a large project
//! lead to everything.

use super::uses::Uses;
use crate::source::file::SourceFile;
use crate::source::outline::{Key, Part, line_breaks};
use crate::source::tree::Node;

/// The static method that `route` leads to, if it cannot come back to its class.
pub(super) fn alone<'a>(file: &'a SourceFile, route: &[&str], uses: &Uses<'a>) -> Option<Node<'a>> {
    let [class_name, method_name] = route else { return None };
    let is_class = |it: &Node| it.is("class_definition") && it.field_text("name") == *class_name;
    let class = file.root().children().find(is_class)?;
    let is_it = |member: &Node| {
        member.field("definition").is_some_and(|it| it.field_text("name") == *method_name)
    };
    let method = class.within("body").filter(is_it).last()?;
    let decorators = method.children().filter(|it| it.is("decorator")).map(Node::text);
    let is_static = decorators.eq(["@staticmethod"]);

    // Another class may derive from it, or its own members name it, but nothing else may.
    let is_elsewhere = |name: Node| {
        let is_own = class.span().contains(&name.start()) && !method.span().contains(&name.start());
        !is_own && name.parent().field_name() != "superclasses"
    };
    let names = file.root().descendants().filter(|it| it.is("identifier"));
    let is_named = names.filter(|it| it.text() == *class_name).any(is_elsewhere);
    // A default is worked out in the class's body, and may be one of its members.
    let parameters = method.field("definition")?.within("parameters");
    let mut defaults = parameters.filter_map(|it| it.field("value")).flat_map(Node::descendants);
    let bases = class.field("superclasses");
    let has_metaclass = bases.is_some_and(|it| it.text().contains('='));
    let fills_table =
        class.within("body").any(|member| !uses.filled_by_member(member).provides.is_empty());
    let is_alone = is_static
        && !fills_table
        && !is_named
        && !has_metaclass
        && !defaults.any(|it| it.is("identifier"));
    is_alone.then_some(method)
}

/// The class with nothing else in it.
pub(super) fn parts(class: Node, method: Node, uses: &Uses) -> Vec<Part> {
    let name = Key::name(uses.namespace.path, class.field_text("name"));
    let mut whole = Part { provides: vec![name], ..Part::at(class.span()) };
    if let Some(bases) = class.field("superclasses") {
        whole.edit(bases.span(), format!("({})", line_breaks(bases.text())));
    }
    uses.collect(method, &[], &mut whole);
    let others = class.within("body").filter(|member| *member != method);
    others.map(|member| Part::at(member.span())).chain([whole]).collect()
}
