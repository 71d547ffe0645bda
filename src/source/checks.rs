//! Which code is reached only if some condition is true. It goes by nesting and by early exits.

use super::chain::names_to;
use super::model::{Check, Span};
use super::table::{Child, Passage, Role};
use super::tree::Node;
use crate::vocabulary::{ARGUMENT_PARSERS, EXITS, NOTHINGS};

/// How some code leaves the block that it is in.
#[derive(Clone, Copy, PartialEq)]
enum Leaving {
    Returns,
    Fails,
}

pub(super) fn made_by(node: Node) -> Vec<Check> {
    let rest = || node.end()..node.parent().end();
    match (node.passage(), node.role()) {
        (Passage::Assertion, _) => {
            checks(node.part(Child::First), true, rest(), Some(Leaving::Fails))
        }
        // As in `[[ $size =~ $pattern ]] || exit 1`.
        (Passage::Logic, _) if let Some(leaving) = node.part(Child::Last).and_then(leaving) => {
            checks(node.part(Child::First), node.sign() == "||", rest(), Some(leaving))
        }
        (Passage::Choice(condition), _) => {
            let condition = node.part(condition);
            let arms = node.children().filter(|arm| Some(*arm) != condition).zip([true, false]);
            arms.flat_map(|(arm, truth)| checks(condition, truth, arm.span(), None)).collect()
        }
        (_, Role::Branch(condition)) if matches!(node.sign(), "if" | "elif") => {
            of_branch(node, node.part(condition))
        }
        _ => Vec::new(),
    }
}

fn of_branch(branch: Node, condition: Option<Node>) -> Vec<Check> {
    let is_else = |arm: &Node| {
        arm.field_name() == "alternative" || arm.is_any(&["else_clause", "elif_clause"])
    };
    let arms = branch.children().skip_while(|child| Some(*child) != condition).skip(1);
    let then = Vec::from_iter(arms.take_while(|arm| !is_else(arm)));
    let (Some(first), Some(last)) = (then.first(), then.last()) else { return Vec::new() };

    // Rust's `if` is an expression, and so is inside a statement.
    let is_wrapped = branch.parent().is("expression_statement");
    let block = if is_wrapped { branch.parent().parent() } else { branch.parent() };
    // An earlier arm may have been taken instead of a later one.
    let falls_back =
        condition.is_some_and(|it| resets_subject(*last, it)).then_some(Leaving::Returns);
    let leaving = leaving(*last).or(falls_back).filter(|_| !is_else(&branch));
    let end = if leaving.is_some() { block.end() } else { branch.end() };
    let mut found = checks(condition, true, first.start()..last.end(), None);
    found.extend(checks(condition, false, last.end()..end, leaving));
    found
}

/// One for each part of a condition that must be true for the whole to be `truth`.
fn checks(
    condition: Option<Node>,
    truth: bool,
    guarded: Span,
    otherwise: Option<Leaving>,
) -> Vec<Check> {
    let mut found = Vec::new();
    let mut pending = Vec::from_iter(condition.map(|condition| (condition, truth)));
    while let Some((node, truth)) = pending.pop() {
        let parts = Vec::from_iter(node.children().take(3));
        // Bash's grammar gives the `!` of `[[ ! $size =~ $pattern ]]` to the variable.
        let truth = truth != (node.sign() == "=~" && node.text().starts_with('!'));
        match (node.sign(), &parts[..]) {
            ("!" | "not", [inner]) => pending.push((*inner, !truth)),
            ("(" | "[[", [inner]) => pending.push((*inner, truth)),
            ("&&" | "and", [left, right]) if truth => {
                pending.extend([(*left, true), (*right, true)])
            }
            ("||" | "or", [left, right]) if !truth => {
                pending.extend([(*left, false), (*right, false)])
            }
            ("&&" | "and" | "||" | "or", _) => {}
            _ if matches!(node.passage(), Passage::Choice(_)) => {}
            (sign, [left, right]) if NOTHINGS.contains(right.text()) => {
                pending.push((*left, truth != matches!(sign, "==" | "===" | "is")));
            }
            _ if truth => found.push(Check {
                condition: node.span(),
                guarded: guarded.clone(),
                fails_otherwise: otherwise == Some(Leaving::Fails),
            }),
            _ => {}
        }
    }
    found
}

/// `None` if a statement or a block may go on to what follows it.
fn leaving(code: Node) -> Option<Leaving> {
    last_parts(code).find_map(|node| {
        let callee = if node.is_call() { names_to(node) } else { Vec::new() };
        match callee[..] {
            [.., "return" | "continue"] => Some(Leaving::Returns),
            [.., name] if EXITS.contains(name) => Some(Leaving::Fails),
            [.., parser, "error"] if ARGUMENT_PARSERS.contains(parser) => Some(Leaving::Fails),
            _ if node.passage() == Passage::Exit && matches!(node.sign(), "raise" | "throw") => {
                Some(Leaving::Fails)
            }
            _ => (node.role() == Role::Return || node.passage() == Passage::Exit)
                .then_some(Leaving::Returns),
        }
    })
}

/// Whether some code ends by giving a literal to a variable of a condition, so that the value
/// which failed goes no further.
fn resets_subject(code: Node, condition: Node) -> bool {
    last_parts(code).any(|node| {
        let Role::Assign(target, value) = node.role() else { return false };
        let is_subject = |it: Node| condition.descendants().any(|own| own.text() == it.text());
        let is_literal = |it: Node| last_parts(it).any(|it| it.role() == Role::Text);
        node.part(target).is_some_and(is_subject) && node.part(value).is_some_and(is_literal)
    })
}

/// Some code, its last part, and so on inwards, as far as each is sure to be run.
fn last_parts(code: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(code), |node| {
        let is_plain = !matches!(node.role(), Role::Branch(_) | Role::Function | Role::Each(..));
        node.part(Child::Last).filter(|_| is_plain && !node.is_call())
    })
}
