//! Which code is reached only if some condition is true. It goes by nesting and by early exits.

use super::chain::names_to;
use super::model::{Check, Span};
use super::table::{Child, Passage, Role};
use super::tree::Node;
use crate::vocabulary::{EXITS, NOTHINGS};

pub(super) fn made_by(node: Node) -> Vec<Check> {
    let rest = node.end()..node.parent().end();
    let mut checks = Vec::new();
    match (node.passage(), node.role()) {
        (Passage::Assertion, _) => add(node.part(Child::First), true, &rest, &mut checks),
        // As in `[[ $size =~ $pattern ]] || exit 1`.
        (Passage::Logic, _) if node.part(Child::Last).is_some_and(leaves) => {
            add(node.part(Child::First), node.sign() == "||", &rest, &mut checks);
        }
        (Passage::Choice(condition), _) => {
            let condition = node.part(condition);
            let arms = node.children().filter(|arm| Some(*arm) != condition);
            for (arm, truth) in arms.zip([true, false]) {
                add(condition, truth, &arm.span(), &mut checks);
            }
        }
        (_, Role::Branch(condition)) if matches!(node.sign(), "if" | "elif") => {
            let condition = node.part(condition);
            let is_else = |arm: &Node| {
                arm.field_name() == "alternative" || arm.is_any(&["else_clause", "elif_clause"])
            };
            let arms = node.children().skip_while(|child| Some(*child) != condition).skip(1);
            let then = Vec::from_iter(arms.take_while(|arm| !is_else(arm)));
            let (Some(first), Some(last)) = (then.first(), then.last()) else { return checks };
            add(condition, true, &(first.start()..last.end()), &mut checks);
            // Rust's `if` is an expression, and so is inside a statement.
            let is_wrapped = node.parent().span() == node.span();
            let block = if is_wrapped { node.parent().parent() } else { node.parent() };
            let is_first_arm = node.sign() == "if" && !is_else(&node);
            let end = if is_first_arm && leaves(*last) { block.end() } else { node.end() };
            add(condition, false, &(last.end()..end), &mut checks);
        }
        _ => {}
    }
    checks
}

/// Adds the parts of a condition that must be true for the whole to be `truth`.
fn add(condition: Option<Node>, truth: bool, guarded: &Span, checks: &mut Vec<Check>) {
    let mut pending = Vec::from_iter(condition.map(|condition| (condition, truth)));
    while let Some((node, truth)) = pending.pop() {
        let parts = Vec::from_iter(node.children().take(3));
        match (node.sign(), &parts[..]) {
            ("!" | "not", [inner]) => pending.push((*inner, !truth)),
            ("(" | "[[", [inner]) => pending.push((*inner, truth)),
            ("&&" | "and", [left, right]) if truth => pending.extend([(*left, true), (*right, true)]),
            ("||" | "or", [left, right]) if !truth => {
                pending.extend([(*left, false), (*right, false)]);
            }
            ("&&" | "and" | "||" | "or", _) => {}
            (sign, [left, right]) if NOTHINGS.contains(right.text()) => {
                pending.push((*left, truth != matches!(sign, "==" | "===" | "is")));
            }
            // Bash's grammar gives the `!` of `[[ ! $size =~ $pattern ]]` to the variable.
            ("=~", [left, _]) if (left.sign() == "!") == truth => {}
            (sign, _) if truth || sign == "=~" && node.text().starts_with('!') => {
                checks.push(Check { condition: node.span(), guarded: guarded.clone() });
            }
            _ => {}
        }
    }
}

/// Whether a statement or a block ends by leaving the code around it.
fn leaves(code: Node) -> bool {
    let mut last_parts = std::iter::successors(Some(code), |node| {
        let is_plain = !matches!(node.role(), Role::Branch(_) | Role::Function | Role::Each(..));
        node.part(Child::Last).filter(|_| is_plain && !node.is_call())
    });
    last_parts.any(|node| {
        let callee = names_to(node).pop().filter(|_| node.is_call());
        node.role() == Role::Return
            || node.passage() == Passage::Exit
            || callee.is_some_and(|name| EXITS.contains(name))
    })
}
