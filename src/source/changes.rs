//! What one node of some code may change, under the names that it is written with.

use super::aliases::{ANY_STEPS, Held, held_by, is_loop};
use super::chain::{leftmost, names_to, steps_to, targets_in};
use super::logging::is_logger;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{MUTATORS, PRINTERS};

/// The last step of `table[key]`.
pub(super) const ELEMENT: &str = "[]";

pub(super) type Chain<'a> = Vec<&'a str>;

pub(super) struct Change<'a> {
    /// Never empty. A receiver's ends with the method's name.
    pub chain: Chain<'a>,
    pub how: How<'a>,
    /// How far inside the variable it lies: `all[0][key]` has two steps.
    pub steps: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum How<'a> {
    /// `table = 1` only binds a name, where `table[key] = 1` fills a table.
    Rebound,
    Assigned,
    /// It has a method called for its effect, or is given to such a call.
    Touched,
    /// It changes if this function changes its arguments.
    GivenTo(&'a str),
    /// The same for what is only inside an argument.
    InsideArgumentOf(&'a str),
    /// It is called for its effect. If it is a closure, it may change what it was made from.
    Invoked,
}

impl How<'_> {
    /// Whether the value itself changes, whatever any callee turns out to do.
    pub fn alters_value(self) -> bool {
        matches!(self, Self::Assigned | Self::Touched)
    }
}

/// `called` has the names of its callee, if it is a call or a decorator.
pub(super) fn made_by<'a>(node: Node<'a>, called: &[&'a str]) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    if matches!(node.role(), Role::Assign(..) | Role::Change) || has_operator(node, "delete") {
        for target in node.children().take(1).flat_map(targets_in) {
            changes.push(assignment(target));
            changes.extend(passed_through(target));
        }
    } else if let Role::Each(variable, _) = node.role() {
        let targets = node.part(variable).into_iter().flat_map(targets_in);
        changes.extend(targets.filter(|target| target.role() != Role::Name).map(assignment));
    } else if node.is_call() || node.role() == Role::Decorator {
        changes = of_call(node, called);
    } else if node.is_error() {
        // It may be an assignment to its first name, or a call that is given any loose one.
        let first = node.descendants().find(|inner| inner.is_variable());
        let names = first.into_iter().chain(node.children().filter(|child| child.is_variable()));
        changes.extend(names.map(|name| deep(vec![name.text()], How::Touched)));
    }
    changes.retain(|change| {
        !change.chain.is_empty() && !change.chain.iter().any(|name| is_logger(name))
    });
    changes
}

fn deep<'a>(chain: Chain<'a>, how: How<'a>) -> Change<'a> {
    Change { chain, how, steps: ANY_STEPS }
}

/// What a call hands back may be its argument, as in `row_of(table)[key] = 1`.
fn passed_through(target: Node) -> impl Iterator<Item = Change> {
    let calls = leftmost(target).skip(1).filter(|node| node.is_call());
    let held = calls.flat_map(|call| call.within("arguments")).flat_map(held_by);
    held.filter_map(Held::variable).map(|name| deep(vec![name], How::Touched))
}

fn assignment(target: Node) -> Change {
    let mut chain = names_to(target);
    // `table |= more` changes what the name stands for too.
    let is_merge = target.parent().sign() == "|=";
    let how = if target.role() == Role::Name && !is_merge { How::Rebound } else { How::Assigned };
    if how == How::Assigned && chain.len() == 1 {
        chain.push(ELEMENT);
    }
    Change { chain, how, steps: steps_to(target) + usize::from(is_merge) }
}

fn of_call<'a>(call: Node<'a>, called: &[&'a str]) -> Vec<Change<'a>> {
    let method = called.last().copied().unwrap_or_default();
    // The body of a short callback, as in `forEach((it) => fill(it))`, counts as a statement.
    let is_for_effect = call.role() == Role::Decorator
        || call.parent().role() == Role::Statement
        || call.field_name() == "body";
    let mut changes = Vec::new();
    let is_mutator = called.len() > 1 && MUTATORS.contains(method);
    if is_mutator || (called.len() > 1 && is_for_effect) {
        changes.push(Change { chain: called.to_vec(), how: How::Touched, steps: steps_to(call) });
    }
    if MUTATORS.contains(method) {
        changes.extend(passed_through(call));
    }
    if called.len() == 1 && call.parent().role() == Role::Statement {
        changes.push(deep(called.to_vec(), How::Invoked));
    }
    if is_loop(call) {
        changes.extend(given_in_turn(call));
    }
    if PRINTERS.contains(method) || called.iter().any(|name| is_logger(name)) {
        return changes;
    }
    for argument in call.within("arguments") {
        let chain = names_to(argument);
        if chain.is_empty()
            || argument.is_call()
            || argument.field("value").is_some_and(Node::is_call)
        {
            let inside = held_by(argument).into_iter().map(|held| match held {
                Held::Variable(name) => vec![name],
                Held::ResultOf(function) => vec![function, ELEMENT],
            });
            changes.extend(inside.map(|chain| deep(chain, How::InsideArgumentOf(method))));
            continue;
        }
        let is_bound_mutator = chain.len() > 1 && MUTATORS.contains(chain[chain.len() - 1]);
        if is_for_effect || is_mutator || is_bound_mutator || has_operator(argument, "&") {
            let steps = steps_to(argument) + usize::from(!is_bound_mutator);
            changes.push(Change { chain: chain.clone(), how: How::Touched, steps });
        }
        // A method of a literal, as in `"|".join(table)`, has no name here and changes nothing.
        if !called.is_empty() {
            changes.push(deep(chain, How::GivenTo(method)));
        }
    }
    changes
}

/// In `tables.forEach(fill)` and `map(fill, tables)`, each table is given to `fill`.
fn given_in_turn(call: Node) -> Vec<Change> {
    let receiver = leftmost(call).nth(2);
    let held = receiver.into_iter().chain(call.within("arguments")).flat_map(held_by);
    let variables = Vec::from_iter(held.filter_map(Held::variable));
    let mut changes = Vec::new();
    for function in call.within("arguments").take(2).filter_map(|given| names_to(given).pop()) {
        let how = How::InsideArgumentOf(function);
        changes.extend(variables.iter().map(|name| deep(vec![name], how)));
    }
    changes
}

fn has_operator(node: Node, sign: &str) -> bool {
    matches!(node.role(), Role::Wrapper(_)) && node.sign() == sign
}
