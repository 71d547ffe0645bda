//! From a conversion outwards, to where its number is complete.

use super::factors::{converts_unit, is_factor};
use super::nodes::{bare, called, converted_by, dressed, has_conversion};
use super::spread::{Share, Spread};
use crate::source::table::{Child, Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::NUMBER_KEEPERS;

/// The largest expression around a number that is still the same amount.
pub(super) fn grown<'a>(spread: &Spread<'a>, number: Node<'a>) -> Node<'a> {
    let mut node = dressed(number);
    while let Some(outer) = same_amount_around(spread, node) {
        node = dressed(outer);
    }
    node
}

fn same_amount_around<'a>(spread: &Spread<'a>, node: Node<'a>) -> Option<Node<'a>> {
    let outer = node.parent();
    let is_literal = |it: Node| {
        bare(it).role() == Role::Number
            || matches!(it.text(), "NaN" | "None" | "null" | "undefined")
    };
    // A branch on the input may have picked a factor, or the turn of a loop that has one.
    let is_variable =
        |it: Node| spread.variables.is_read(it) && !spread.variables.reaching(it).is_empty();
    let is_decided = |it: Node<'a>| {
        let has_text = spread.uses_in(it).iter().any(|(_, share)| *share != Share::Number);
        !has_conversion(it)
            && (has_text || (spread.is_steered(node) && it.descendants().any(is_variable)))
    };
    if let Passage::Choice(condition) = outer.passage() {
        let condition = outer.part(condition).filter(|it| *it != node)?;
        let has_default = !spread.uses_in(condition).is_empty()
            && outer.children().all(|it| it == node || it == condition || is_literal(it));
        return (has_default || spread.asked_in(condition.descendants()).is_some())
            .then_some(outer);
    }
    if matches!(outer.sign(), "||" | "??" | "or") {
        return outer.part(Child::Last).is_some_and(is_literal).then_some(outer);
    }
    if outer.role() == Role::Operator {
        return converts_unit(outer, node, is_decided).then_some(outer);
    }
    if let Some(branch) = branch_with_value(node) {
        let subject = branch.field("condition").or(branch.field("value"))?;
        return spread.asked_in(subject.descendants()).map(|_| branch);
    }
    let (call_node, call) =
        [outer, outer.parent()].into_iter().find_map(|it| Some((it, called(it)?)))?;
    let is_subject = call.receiver == Some(node) || (call.arguments.first() == Some(&node));
    let scales = matches!(call.name, "multiply" | "divide")
        && call.arguments.first().is_some_and(|it| is_factor(*it));
    (is_subject
        && (NUMBER_KEEPERS.contains(call.name) || converted_by(call_node).is_some() || scales))
        .then_some(call_node)
}

/// Rust's `if` or `match`, of which a node is the value of one arm.
fn branch_with_value(node: Node) -> Option<Node> {
    let is_last = |it: &Node| {
        it.parent().part(Child::Last) == Some(*it)
            || it.field_name() == "consequence"
            || it.is("match_arm")
    };
    let is_on_way = |it: &Node| it.is_any(&["block", "else_clause", "match_arm", "match_block"]);
    let mut way = std::iter::once(node).chain(node.ancestors().take_while(is_on_way));
    let branch = node.ancestors().find(|it| !is_on_way(it))?;
    (branch.is_any(&["if_expression", "match_expression"])
        && is_on_way(&node.parent())
        && way.all(|it| is_last(&it)))
    .then_some(branch)
}
