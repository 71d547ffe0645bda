//! What `--to` names: a variable, a field, a key, `return`, or else an expression.

use super::nodes::{bare, called, dressed, is_statement, normalised, spelling};
use crate::source::setting::compound_operator;
use crate::source::signature::key_of;
use crate::source::table::{Child, Passage, Role};
use crate::source::tree::Node;

pub(super) const RETURN: &str = "return";

#[derive(Clone)]
pub(super) struct Landing<'a> {
    pub name: String,
    pub value: Node<'a>,
    pub kind: LandingKind<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LandingKind<'a> {
    /// With the name that is set.
    Variable(Node<'a>),
    /// The value is added to what is there.
    Total,
    /// A field, or a key of a mapping.
    Field,
    Return,
    Expression,
}

impl<'a> Landing<'a> {
    /// By the name of what takes the whole value, and otherwise by its own text.
    pub fn of(value: Node<'a>) -> Self {
        let value = dressed(value);
        let (name, kind) = taker_of(value).unwrap_or((spelling(value), LandingKind::Expression));
        Self { name, value, kind }
    }

    /// `None` unless something takes the whole of this very node.
    pub fn named(value: Node<'a>) -> Option<Self> {
        let is_whole = dressed(value) == value && !is_success(value) && !is_go_result(value);
        let (name, kind) = taker_of(value).filter(|_| is_whole)?;
        Some(Self { name, value, kind })
    }

    pub fn is_called(&self, to: &str) -> bool {
        normalised(&self.name) == normalised(to)
    }
}

fn taker_of(value: Node) -> Option<(String, LandingKind)> {
    // Go lists an error after the value, and Rust puts `Ok` around it.
    let listed = Some(value.parent())
        .filter(|it| it.is("expression_list") && it.parent().role() == Role::Return);
    let value = match listed {
        Some(list) if value.previous_token().is_none() && is_go_result(list) => list,
        _ if is_success(value.parent().parent()) && value.parent().field_name() == "arguments" => {
            value.parent().parent()
        }
        _ => value,
    };
    let outer = value.parent();
    match outer.role() {
        _ if outer.passage() == Passage::Entry => {
            let is_value = outer.part(Child::Last) == Some(value) && outer.children().count() > 1;
            is_value.then(|| (key_of(outer).to_owned(), LandingKind::Field))
        }
        Role::Bind(target, own) | Role::Assign(target, own) if outer.part(own) == Some(value) => {
            let target = first_target(outer.part(target)?)?;
            let kind = match (compound_operator(outer), target.role()) {
                (Some("+"), _) => LandingKind::Total,
                _ if addend_in(value, target).is_some() => return None,
                (_, Role::Name) => LandingKind::Variable(target),
                (None, Role::Member(..) | Role::Index) => LandingKind::Field,
                _ => return None,
            };
            Some((spelling(target), kind))
        }
        Role::Operator => {
            let (sum, assignment) = (dressed(outer), dressed(outer).parent());
            let Role::Assign(target, _) = assignment.role() else { return None };
            let target = first_target(assignment.part(target)?)?;
            (addend_in(sum, target) == Some(value)).then(|| (spelling(target), LandingKind::Total))
        }
        _ if outer.role() == Role::Return || is_answer(value) => {
            Some((RETURN.to_owned(), LandingKind::Return))
        }
        _ => None,
    }
}

/// Only Go's further targets are no amounts.
fn first_target(target: Node) -> Option<Node> {
    if target.is("expression_list") { target.children().next() } else { Some(bare(target)) }
}

/// `size` in `total + size`.
fn addend_in<'a>(sum: Node<'a>, total: Node) -> Option<Node<'a>> {
    let sum = Some(bare(sum)).filter(|it| it.role() == Role::Operator && it.sign() == "+")?;
    sum.part(Child::Last)
        .filter(|_| sum.part(Child::First).is_some_and(|it| it.text() == total.text()))
}

fn is_go_result(list: Node) -> bool {
    let last = list.part(Child::Last).map_or("", Node::text);
    let has_several = list.is("expression_list") && list.children().count() > 1;
    has_several && (matches!(last, "nil" | "true" | "false") || last.to_lowercase().contains("err"))
}

fn is_success(node: Node) -> bool {
    called(node).is_some_and(|call| matches!(call.name, "Ok" | "Some"))
}

/// The body of a lambda, or the expression that ends a Rust function.
fn is_answer(value: Node) -> bool {
    let is_last = is_statement(value)
        && value.kind().ends_with("_expression")
        && value.parent().part(Child::Last) == Some(value);
    let body = if is_last { value.parent() } else { value };
    body.field_name() == "body"
        && body.parent().role() == Role::Function
        && value.passage() != Passage::Statements
}
