//! The forms of statements and calls that all languages share.

use std::iter;

use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::{EXITS, NUMBER_MAKERS, QUANTITY_NUMBERS};

/// The fields of a branch that come before any of its arms.
const HEAD_FIELDS: [&str; 4] = ["condition", "initializer", "subject", "value"];

pub(super) struct Called<'a> {
    pub name: &'a str,
    pub receiver: Option<Node<'a>>,
    pub arguments: Vec<Node<'a>>,
}

pub(super) fn called(node: Node) -> Option<Called> {
    let member = match node.role() {
        Role::Method(..) => node,
        Role::Call(callee) => bare(node.part(callee)?),
        _ => return None,
    };
    let (receiver, name) = match member.role() {
        Role::Member(object, name) | Role::Method(object, name) => {
            (member.part(object), member.part(name)?)
        }
        _ => (None, member),
    };
    Some(Called { name: name.text(), receiver, arguments: node.within("arguments").collect() })
}

/// The text or the quantity of which a node makes a number.
pub(super) fn converted_by(node: Node) -> Option<Node> {
    if node.is("arithmetic_expansion") {
        return node.descendants().find(|inner| inner.role() == Role::Name);
    }
    let Called { name, receiver, arguments } = called(node)?;
    let is_boxing = name == "valueOf"
        && receiver.is_some_and(|class| matches!(class.text(), "Long" | "Integer" | "Double"));
    if NUMBER_MAKERS.contains(name) || is_boxing {
        return arguments.first().copied();
    }
    receiver
        .filter(|_| QUANTITY_NUMBERS.contains(name) || (name == "parse" && arguments.is_empty()))
}

pub(super) fn has_conversion(node: Node) -> bool {
    node.descendants().any(|inner| converted_by(inner).is_some())
}

/// Without the brackets and the casts around it.
pub(super) fn bare(node: Node) -> Node {
    iter::successors(Some(node), |outer| wrapped_by(*outer)).last().unwrap_or(node)
}

/// With them.
pub(super) fn dressed(node: Node) -> Node {
    fn wrapper(inner: Node) -> Option<Node> {
        Some(inner.parent()).filter(|outer| wrapped_by(*outer) == Some(inner))
    }
    iter::successors(Some(node), |inner| wrapper(*inner)).last().unwrap_or(node)
}

fn wrapped_by(node: Node) -> Option<Node> {
    match node.role() {
        _ if node.passage() != Passage::None => None,
        Role::Wrapper(inner) => node.part(inner),
        Role::Group if node.children().count() == 1 => node.children().next(),
        _ => None,
    }
}

pub(super) fn contains(outer: Node, inner: Node) -> bool {
    outer.start() <= inner.start() && inner.end() <= outer.end()
}

/// Itself, and all that it is in.
pub(super) fn outwards(node: Node) -> impl Iterator<Item = Node> {
    iter::once(node).chain(node.ancestors())
}

pub(super) fn function_around(node: Node) -> Option<Node> {
    node.ancestors().find(|outer| outer.role() == Role::Function)
}

pub(super) fn is_statement(node: Node) -> bool {
    let parent = node.parent();
    let is_listed = parent.passage() == Passage::Statements;
    // The shell has its commands straight inside their branch.
    let is_command = node.is_any(&["command", "declaration_command", "variable_assignment"])
        && node.previous_token().is_some_and(|_| is_after_head(node));
    let is_in_arm = parent.passage() == Passage::Arm
        || parent.is("else_clause")
        || matches!(node.field_name(), "consequence" | "alternative" | "body");
    let is_named_so = node.kind().ends_with("_statement") || node.kind().ends_with("_declaration");
    !matches!(node.passage(), Passage::Statements | Passage::Arm)
        && !node.is_comment()
        && (is_listed || is_command || (is_in_arm && is_named_so))
}

fn is_after_head(command: Node) -> bool {
    let mut earlier = iter::successors(command.previous_token(), |token| token.previous_token());
    earlier.any(|token| token.is_any(&["then", "else", ")"]))
}

pub(super) fn statement_of(node: Node) -> Node {
    outwards(node).find(|outer| is_statement(*outer)).unwrap_or(node)
}

/// Rust's branches and loops are expressions, each inside a statement.
fn core_of(statement: Node) -> Node {
    statement
        .children()
        .next()
        .filter(|_| statement.is("expression_statement"))
        .unwrap_or(statement)
}

pub(super) fn is_loop(statement: Node) -> bool {
    core_of(statement).passage() == Passage::Loop
}

/// Whether it is a statement that chooses which of the statements in it are run.
pub(super) fn is_construct(node: Node) -> bool {
    is_statement(node) && (is_loop(node) || matches!(core_of(node).role(), Role::Branch(_)))
}

/// All that is in a construct and in none of its statements.
pub(super) fn head_of(construct: Node) -> Vec<Node> {
    let mut head = Vec::new();
    construct.walk(|node| {
        let is_own = node == construct || !is_statement(node);
        head.extend(is_own.then_some(node));
        is_own
    });
    head
}

/// The outermost statements inside a node.
pub(super) fn statements_in(outer: Node) -> Vec<Node> {
    let mut statements = Vec::new();
    outer.walk(|node| {
        let is_inner = node != outer && is_statement(node);
        statements.extend(is_inner.then_some(node));
        !is_inner
    });
    statements
}

/// The branch of which two nodes are in different arms, if there is one.
pub(super) fn fork_between<'a>(one: Node<'a>, other: Node<'a>) -> Option<Node<'a>> {
    let (first, second) = if one.start() < other.start() { (one, other) } else { (other, one) };
    let arm = outwards(first).take_while(|outer| !contains(*outer, second)).last()?;
    let is_fork = match arm.parent().role() {
        _ if arm.passage() == Passage::Arm => true,
        // The shell has no node for the first arm.
        Role::Branch(_) if arm.field_name().is_empty() && is_statement(arm) => {
            outwards(second).any(|it| it.parent() == arm.parent() && !is_statement(it))
        }
        Role::Branch(_) => !HEAD_FIELDS.contains(&arm.field_name()),
        _ => false,
    };
    is_fork.then(|| statement_of(arm.parent()))
}

/// Whether a statement leaves its block: by a return, an exception, a `continue` or the like.
pub(super) fn is_exit(statement: Node) -> bool {
    let core = core_of(statement);
    let name = called(core).map_or("", |call| call.name);
    core.role() == Role::Return
        || core.passage() == Passage::Exit
        || EXITS.contains(name)
        || matches!(name, "return" | "continue")
}

/// The loop or the `switch` that a `break` or a `continue` is about.
pub(super) fn jump_target(statement: Node) -> Option<Node> {
    let is_break = statement.text().starts_with("break");
    let is_target = |outer: &Node| {
        outer.passage() == Passage::Loop || (is_break && outer.kind().contains("switch_"))
    };
    let is_jump = is_break || statement.text().starts_with("continue");
    let target = statement.ancestors().find(is_target).filter(|_| is_jump)?;
    Some(statement_of(target))
}

/// An expression as `--from` and `--to` are compared: without spaces, and alike in any quotes and
/// with any mark for what may be missing.
pub(super) fn normalised(code: &str) -> String {
    let code = code.replace("?.[", "[").replace("?.", ".").replace("!.", ".").replace('\'', "\"");
    code.split_whitespace().collect()
}

/// On one line.
pub(super) fn spelling(node: Node) -> String {
    Vec::from_iter(node.text().split_whitespace()).join(" ").replace(" .", ".").replace(" ?.", "?.")
}
