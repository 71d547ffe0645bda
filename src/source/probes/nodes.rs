//! What probing asks about a node, in the same way for every language.

use std::iter;

use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::words::WordList;

/// The kinds of node whose value is written out.
const KEYWORDS: WordList =
    WordList("true false boolean_literal nil none null null_literal undefined super");

pub(super) fn outermost_function(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().filter(|outer| outer.role() == Role::Function).last()
}

/// Without the brackets that are part of its statement.
pub(super) fn condition_of(node: Node<'_>) -> Option<Node<'_>> {
    let condition = match node.passage() {
        Passage::Choice(child) => node.part(child),
        _ if node.is("switch_expression") => None,
        // Go's `for` with a condition alone has it in no field.
        _ if node.is("for_statement") && node.field("condition").is_none() => {
            let is_bare = |it: &Node| it.field_name().is_empty() && !it.kind().ends_with("_clause");
            node.children().find(is_bare)
        }
        _ => node.field("condition"),
    }?;
    let inner = condition.children().next().filter(|_| condition.is("parenthesized_expression"));
    Some(inner.unwrap_or(condition)).filter(|it| !it.kind().ends_with("_statement"))
}

/// Python's `elif` has its own beside it, and not in it.
pub(super) fn alternative_of(decision: Node<'_>) -> Option<Node<'_>> {
    if decision.is("elif_clause") { next_sibling(decision) } else { decision.field("alternative") }
}

pub(super) fn next_sibling(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().children().find(|sibling| sibling.start() >= node.end())
}

pub(super) fn is_written_out(node: Node) -> bool {
    matches!(node.role(), Role::Number | Role::Text) || KEYWORDS.contains(node.kind())
}

fn is_body(node: Node) -> bool {
    node.passage() == Passage::Statements || node.is("else_clause")
}

pub(super) fn first_statement(body: Node<'_>) -> Node<'_> {
    let inward = iter::successors(Some(body), |it| it.children().next().filter(|_| is_body(*it)));
    inward.last().unwrap_or(body)
}

/// Whether what follows a body is reached only by going round it.
pub(super) fn ends_path(body: Node) -> bool {
    let is_holder = |it: Node| is_body(it) || it.is("expression_statement");
    let inward = iter::successors(Some(body), |it| it.children().last().filter(|_| is_holder(*it)));
    inward.last().is_some_and(|it| it.role() == Role::Return || it.passage() == Passage::Exit)
}

/// The receiver and the name.
pub(super) fn method_of(call: Node<'_>) -> Option<(Node<'_>, &str)> {
    let holder = match call.role() {
        Role::Call(callee) => call.part(callee)?,
        Role::Method(..) => call,
        _ => return None,
    };
    let (Role::Member(object, name) | Role::Method(object, name)) = holder.role() else {
        return None;
    };
    Some((holder.part(object)?, holder.part(name)?.text()))
}

/// Whether it is only names with dots between them.
pub(super) fn is_path(node: Node) -> bool {
    node.text().chars().all(|it| it.is_alphanumeric() || "_.".contains(it))
}

/// What a look-up goes through: a table, or the ends of a range. `Paths.get` has a class before it.
pub(super) fn searched_in(receiver: Node<'_>) -> Vec<Node<'_>> {
    if let Some(range) = receiver.child("range_expression") {
        return range.children().collect();
    }
    let name = receiver.text().rsplit('.').next().unwrap_or_default();
    let is_class = name.starts_with(char::is_uppercase) && !is_upper_case(name);
    let is_table = receiver.role() == Role::Container || (is_path(receiver) && !is_class);
    Vec::from_iter(is_table.then_some(receiver))
}

pub(super) fn is_upper_case(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !name.contains(char::is_lowercase)
}
