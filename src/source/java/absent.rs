//! What lifted Java has in the place of code that needs an absent package.

use serde_json::json;

use crate::source::outline::{Key, Part, Remark, line_breaks};
use crate::source::tree::Node;
use crate::vocabulary::JAVA_ABSENT;

const LEAVING: [&str; 5] = [
    "return_statement",
    "throw_statement",
    "break_statement",
    "continue_statement",
    "yield_statement",
];

/// A place that can do without a package.
pub(super) enum Spare<'a> {
    /// A statement inside a branch.
    Statement,
    /// The making of an exception of this class, to be thrown.
    Thrown(Node<'a>),
    /// A class in a method's `throws`.
    Declared,
}

pub(super) fn spare(node: Node) -> Option<Spare> {
    match node.parent().kind() {
        _ if node.is_comment() => None,
        "throws" => Some(Spare::Declared),
        "throw_statement" if node.is("object_creation_expression") => {
            node.field("type").map(Spare::Thrown)
        }
        "block" => is_branch(node.parent()).then_some(Spare::Statement),
        "switch_block_statement_group" => (!node.is("switch_label")).then_some(Spare::Statement),
        "if_statement" => (is_branch(node) && !node.is("block")).then_some(Spare::Statement),
        _ => None,
    }
}

fn is_branch(node: Node) -> bool {
    let parent = node.parent();
    parent.is_any(&["catch_clause", "switch_rule"])
        || (parent.is("if_statement") && node.field_name() != "condition")
}

/// Takes the rest of the branch too, which may use what the statement declares. Gives where it ends.
pub(super) fn halt(statement: Node, package: &str, part: &mut Part) -> usize {
    let holder = statement.parent();
    let last = holder.children().last().filter(|_| !holder.is("if_statement")).unwrap_or(statement);
    let text = &holder.text()[statement.start() - holder.start()..last.end() - holder.start()];
    // The compiler refuses code that it knows to be out of reach, and does not look at an `if`.
    let guard =
        if last.is_any(&LEAVING) && !last.is("break_statement") { "" } else { "if (true) " };
    let leave = if last.is("break_statement") { last.text() } else { "" };
    let halt = format!("{{ {guard}throw {JAVA_ABSENT}.halt({}); {leave} }}", json!(package));
    part.edit(statement.start()..last.end(), halt + &line_breaks(text));
    part.needs.push(Key::Package(JAVA_ABSENT.to_owned()));
    last.end()
}

pub(super) fn halt_in_place_of(exception: Node, package: &str, part: &mut Part) {
    part.replace(exception, &format!("{JAVA_ABSENT}.halt({})", json!(package)));
    part.needs.push(Key::Package(JAVA_ABSENT.to_owned()));
}

pub(super) fn throw_plainly(made: Node, class: Node, package: &str, part: &mut Part) {
    let class = class.text();
    part.replace(made, &format!("new RuntimeException({})", json!(class)));
    let doubt = format!("{package} is not installed, so a plain exception stood in for {class}");
    part.remark.get_or_insert(Remark::Doubt(doubt));
}
