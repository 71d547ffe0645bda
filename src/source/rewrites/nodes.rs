//! What rewriting asks about a node, in the same way for every language.

use std::iter;

use crate::lines::line_at;
use crate::source::model::Span;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;

/// What a text says, if it is written out between plain quotes.
pub(super) fn quoted(node: Node<'_>) -> Option<&str> {
    let text = node.text();
    let quote =
        text.chars().next().filter(|it| node.role() == Role::Text && "\"'`".contains(*it))?;
    text[1..].strip_suffix(quote)
}

/// As in `strconv.Atoi` and `text.trim().parse::<u64>`.
pub(super) fn callee(call: Node<'_>) -> Option<&str> {
    let end = match call.role() {
        Role::Call(callee) | Role::Method(_, callee) => call.part(callee)?.end(),
        _ => return None,
    };
    call.text().get(..end - call.start())
}

/// The last name of a callee.
pub(super) fn called(call: Node<'_>) -> Option<&str> {
    callee(call)?.rsplit('.').next().map(str::trim)
}

/// What a method is called on.
pub(super) fn receiver(call: Node<'_>) -> Option<Node<'_>> {
    let holder = if let Role::Call(callee) = call.role() { call.part(callee)? } else { call };
    let (Role::Member(object, _) | Role::Method(object, _)) = holder.role() else { return None };
    holder.part(object)
}

pub(super) fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.within("arguments").collect()
}

pub(super) fn in_brackets(node: Node<'_>) -> Option<Node<'_>> {
    node.children().next().filter(|_| node.is("parenthesized_expression"))
}

pub(super) fn without_brackets(node: Node<'_>) -> Node<'_> {
    iter::successors(Some(node), |it| in_brackets(*it)).last().unwrap_or(node)
}

/// The sign and the two operands, if it has one of these signs.
pub(super) fn operation<'a>(
    node: Node<'a>,
    signs: &[&str],
) -> Option<(&'a str, Node<'a>, Node<'a>)> {
    let is_it = node.role() == Role::Operator && signs.contains(&node.sign());
    let mut operands = node.children().filter(|_| is_it);
    Some((node.sign(), operands.next()?, operands.next()?))
}

/// The first target and the first value of a declaration or an assignment.
pub(super) fn setting(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let (Role::Bind(target, value) | Role::Assign(target, value)) = node.role() else {
        return None;
    };
    Some((first_of(node.part(target)?), first_of(node.part(value)?)))
}

pub(super) fn first_of(node: Node<'_>) -> Node<'_> {
    node.children().next().filter(|_| node.role() == Role::Group).unwrap_or(node)
}

/// The node around it, past any list of values that it is in.
pub(super) fn holder(node: Node<'_>) -> Node<'_> {
    if node.parent().role() == Role::Group { node.parent().parent() } else { node.parent() }
}

pub(super) fn statement_of(node: Node<'_>) -> Option<Node<'_>> {
    let mut outward = iter::once(node).chain(node.ancestors());
    outward.find(|it| it.parent().passage() == Passage::Statements)
}

pub(super) fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|outer| outer.role() == Role::Function)
}

pub(super) fn holds(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

pub(super) fn starts_line(text: &str, at: usize) -> bool {
    text[line_at(text, at).start..at].trim().is_empty()
}

/// The end of the line that a byte is on, if only a comma or a comment is left of it.
pub(super) fn free_line_end(text: &str, at: usize) -> Option<usize> {
    let rest = text[at..].lines().next().unwrap_or_default();
    let words = rest.trim_start_matches([',', ' ', '\t']);
    (words.is_empty() || words.starts_with('#') || words.starts_with("//"))
        .then_some(at + rest.len())
}

/// One level of indentation, as the block that holds a statement has it.
pub(super) fn level_of(statement: Node<'_>) -> &str {
    let own = statement.indentation();
    let mut outer = statement.ancestors().map(Node::indentation);
    outer.find(|it| it.len() < own.len()).map_or("    ", |it| &own[it.len()..])
}
