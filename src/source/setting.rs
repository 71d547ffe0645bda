//! How a declaration or an assignment sets its variable.

use super::model::Setting;
use super::table::{Passage, Role};
use super::tree::Node;

const CONSTANT_MARKS: [&str; 3] = ["const", "final", "readonly"];

/// `is_shared` says that its function has left the variable to the code around it.
pub(super) fn of(binding: Node, is_shared: bool) -> Setting {
    let statement = binding.parent();
    let declares = [binding, statement].iter().any(|it| it.passage() == Passage::Declaration);
    match binding.role() {
        Role::Each(..) => Setting::Looped,
        Role::Assign(..) if is_shared || !declares => Setting::Assigned,
        _ if binding.tokens().chain(head_of(statement)).any(is_constant_mark) => Setting::Constant,
        _ => Setting::Declared,
    }
}

/// The operator of an assignment such as `size //= 1024`.
pub(super) fn compound_operator(binding: Node<'_>) -> Option<&str> {
    let operator = binding.sign().strip_suffix('=').filter(|it| !it.is_empty() && *it != ":");
    operator.filter(|_| matches!(binding.role(), Role::Assign(..)))
}

/// Its first token, or each of Java's modifiers.
fn head_of(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let first = statement.tokens().next();
    first
        .into_iter()
        .chain(first.filter(|it| it.is("modifiers")).into_iter().flat_map(Node::tokens))
}

fn is_constant_mark(token: Node) -> bool {
    CONSTANT_MARKS.contains(&token.text())
}
