//! The definition by which a slice is spelt, and the values of the model that its ends are.

use super::nodes::bare;
use crate::source::file::SourceFile;
use crate::source::loose;
use crate::source::model::{Access, Expr, Function, Model};
use crate::source::table::{Child, Role};
use crate::source::tree::Node;

/// For statements that are in no function and no type.
const WHOLE_FILE: &str = "module";

/// The outermost function that a node is in.
pub(super) fn function_of<'a>(file: &'a SourceFile, node: Node) -> Option<&'a Function> {
    file.model().functions.iter().find(|function| function.span.contains(&node.start()))
}

pub(super) fn name_of(file: &SourceFile, node: Node) -> String {
    let outermost_type = node.ancestors().filter(|outer| outer.is_type()).last();
    let of_type = outermost_type.map(|it| it.field_text("name")).filter(|name| !name.is_empty());
    let name = function_of(file, node).map(|function| function.name.as_str()).or(of_type);
    file.syntax.spelt(name.unwrap_or(WHOLE_FILE))
}

pub(super) fn value_of(node: Node, model: &Model) -> Expr {
    let node = bare(node);
    let part = |child| node.part(child).map_or(Expr::NOTHING, |inner| value_of(inner, model));
    let earlier = model.calls.partition_point(|call| call.span.start < node.start());
    let mut from_here =
        model.calls[earlier..].iter().take_while(|it| it.span.start == node.start());
    if let Some(place) = from_here.position(|call| call.span == node.span()) {
        return Expr::Call(earlier + place);
    }
    match node.role() {
        _ if node.is_past_recursion() => Expr::NOTHING,
        Role::Name => Expr::name(node.text()),
        Role::Text => Expr::Literal(loose::text(node.text())),
        Role::Member(object, name) => {
            part(object).then(Access::Field(node.part(name).map_or("", Node::text).to_owned()))
        }
        Role::Index => part(Child::First).then(Access::Element(part(Child::Last))),
        _ => Expr::Other(node.children().map(|child| value_of(child, model)).collect()),
    }
}
