//! Dotted names, as Python, JavaScript, Go and Java all write them.

use super::tree::Node;

const MEMBER_ACCESSES: [&str; 5] =
    ["attribute", "member_expression", "selector_expression", "field_access", "method_invocation"];
const MEMBER_ROLES: [&str; 4] = ["attribute", "property", "field", "name"];
/// What leads on from its first child, as `table[key]` does from `table`.
const PASSAGES: [&str; 13] = [
    "call",
    "call_expression",
    "new_expression",
    "subscript",
    "subscript_expression",
    "index_expression",
    "array_access",
    "parenthesized_expression",
    "non_null_expression",
    "as_expression",
    "unary_expression",
    "await_expression",
    "generic_type",
];
const NAMES: [&str; 4] = ["identifier", "type_identifier", "this", "super"];

/// The names that lead to an expression, through calls and subscripts: `a.b(x)[0].c` is `a`, `b`
/// and `c`. Empty if it starts with no name.
pub(super) fn names_to<'a>(expression: Node<'a>) -> Vec<&'a str> {
    let (mut names, mut next) = (Vec::new(), Some(expression));
    while let Some(node) = next {
        next = node.children().next();
        if node.is_any(&NAMES) {
            names.push(node.text());
            break;
        } else if node.is_any(&MEMBER_ACCESSES) {
            names.extend(member_of(node).map(Node::text));
            if next == member_of(node) {
                break;
            }
        } else if node.is("object_creation_expression") {
            next = node.field("type");
        } else if !node.is_any(&PASSAGES) {
            return Vec::new();
        }
    }
    names.reverse();
    names
}

/// A name, and the members that follow it with nothing between.
pub(super) fn names_from<'a>(name: Node<'a>) -> Vec<&'a str> {
    let (mut names, mut node) = (vec![name.text()], name);
    while node.parent().is_any(&MEMBER_ACCESSES) && matches!(node.role(), "object" | "operand") {
        node = node.parent();
        names.extend(member_of(node).map(Node::text));
    }
    names
}

pub(super) fn is_call(node: Node) -> bool {
    node.is_any(&["call", "call_expression", "new_expression"])
        || node.is_any(&["method_invocation", "object_creation_expression"])
}

pub(super) fn is_self(name: &str) -> bool {
    matches!(name, "self" | "cls" | "this")
}

fn member_of(access: Node) -> Option<Node> {
    access.children().find(|child| MEMBER_ROLES.contains(&child.role()))
}
