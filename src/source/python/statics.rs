//! A static method is lifted without its class's bases and other members, which in a large project
//! lead to everything.

use crate::source::survey::blank;
use crate::source::tree::{Node, SourceFile};

/// The file's text with nothing else in the class. `None` unless `route` leads to a static method
/// that cannot come back to its class.
pub(super) fn alone(file: &SourceFile, route: &[&str]) -> Option<String> {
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
        !is_own && name.parent().role() != "superclasses"
    };
    let names = file.root().descendants().filter(|it| it.is("identifier"));
    let is_named = names.filter(|it| it.text() == *class_name).any(is_elsewhere);
    // A default is worked out in the class's body, and may be one of its members.
    let parameters = method.field("definition")?.within("parameters");
    let mut defaults = parameters.filter_map(|it| it.field("value")).flat_map(Node::descendants);
    let bases = class.field("superclasses");
    let has_metaclass = bases.is_some_and(|it| it.text().contains('='));
    if !is_static || is_named || has_metaclass || defaults.any(|it| it.is("identifier")) {
        return None;
    }

    let mut text = file.text.clone();
    if let Some(bases) = bases {
        blank(&mut text, bases.start() + 1..bases.end() - 1);
    }
    for member in class.within("body").filter(|it| *it != method) {
        blank(&mut text, member.span());
    }
    Some(text)
}
