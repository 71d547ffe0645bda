//! Dotted names, as any language's table shows them in its tree.

use std::iter;

use super::table::Role;
use super::tree::Node;

/// The names that lead to an expression, through calls and subscripts: `a.b(x)[0].c` is `a`, `b`
/// and `c`. Empty if it starts with no name.
pub(super) fn names_to(expression: Node<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    let mut next = Some(expression);
    while let Some(node) = next {
        next = match node.role() {
            Role::Name => {
                names.push(node.text());
                None
            }
            Role::Member(object, name) | Role::Method(object, name) => {
                names.extend(node.part(name).map(Node::text));
                node.part(object)
            }
            Role::Call(inner) | Role::Wrapper(inner) => node.part(inner),
            Role::Index | Role::GenericType => node.children().next(),
            _ => return Vec::new(),
        };
    }
    names.reverse();
    names
}

/// How many members and subscripts lead to an expression: `a.b(x)[0]` has two.
pub(super) fn steps_to(expression: Node) -> usize {
    leftmost(expression)
        .filter(|node| matches!(node.role(), Role::Member(..) | Role::Method(..) | Role::Index))
        .count()
}

/// An expression, and each one inside it with which it starts.
pub(super) fn leftmost(expression: Node) -> impl Iterator<Item = Node> {
    iter::successors(Some(expression), |node| node.children().next())
}

/// Each variable, member and element that the left side of an assignment sets.
pub(super) fn targets_in(left: Node) -> Vec<Node> {
    let mut targets = Vec::new();
    left.walk(|node| {
        let is_target = !names_to(node).is_empty();
        targets.extend(is_target.then_some(node));
        !is_target
    });
    targets
}

/// A name, and the members that follow it with nothing between.
pub(super) fn names_from(name: Node<'_>) -> Vec<&str> {
    let mut names = vec![name.text()];
    let mut node = name;
    while let Role::Member(object, member) | Role::Method(object, member) = node.parent().role()
        && node.parent().part(object) == Some(node)
    {
        node = node.parent();
        names.extend(node.part(member).map(Node::text));
    }
    names
}

/// A definition's name, and its route through the types that it is in. `None` inside a function.
pub(super) fn route_to(definition: Node<'_>) -> Option<(Node<'_>, Vec<&str>)> {
    let is_nested = definition.ancestors().any(|outer| outer.role() == Role::Function);
    let name = definition.field("name").filter(|_| !is_nested)?;
    let types = definition.ancestors().filter(|outer| outer.is_type());
    let mut route: Vec<&str> = types.map(|outer| outer.field_text("name")).collect();
    route.reverse();
    route.push(name.text());
    Some((name, route))
}

/// What a statement that does not parse may define outside any function: the names before its first
/// `(` or `=`. Empty for any other node.
pub(super) fn names_in_head(statement: Node<'_>) -> Vec<Node<'_>> {
    if !statement.is_gap() || statement.ancestors().any(|outer| outer.role() == Role::Function) {
        return Vec::new();
    }
    let head = statement.text().split(['(', '=']).next().unwrap_or_default();
    let nodes =
        statement.descendants().take_while(|node| node.start() < statement.start() + head.len());
    nodes.filter(|node| matches!(node.role(), Role::Name | Role::Label)).collect()
}

pub(super) fn is_self(name: &str) -> bool {
    matches!(name, "self" | "cls" | "this")
}
