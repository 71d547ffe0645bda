//! How far an input spreads in a function: into which variables, and which conditions.

use std::collections::HashMap;

use super::nodes::{
    bare, called, contains, converted_by, dressed, has_conversion, head_of, is_construct,
    normalised,
};
use super::variables::{Manner, Variables};
use crate::source::chain::leftmost;
use crate::source::model::Span;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::{COPYING, NOTHINGS, PRESENCE_TESTS};

/// In levels of the tree.
const MOST_COPIES: usize = 8;

/// What a value has of the input.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Share {
    /// The input as it came.
    Whole,
    /// A part of it, or something that it decides, which may stand for its suffix.
    Part,
    Number,
}

pub(super) struct Spread<'a> {
    pub variables: &'a Variables<'a>,
    /// Where the input is read.
    pub inputs: Vec<Node<'a>>,
    /// In this, the input's spelling means one and the same value.
    pub region: Span,
    /// By their places among the setters.
    shares: HashMap<usize, Share>,
}

impl<'a> Spread<'a> {
    /// `input` is one place at which it is read.
    pub fn of(variables: &'a Variables<'a>, input: Node<'a>) -> Self {
        let (region, spelt) = (region_of(variables, input), normalised(input.text()));
        let is_input = |node: &Node| {
            node.role() == input.role()
                && region.contains(&node.start())
                && node.text().len() < 3 * input.text().len()
                && normalised(node.text()) == spelt
                && (node.role() != Role::Name || variables.is_read(*node))
        };
        let inputs = variables.root.descendants().filter(is_input).collect();
        let mut own = Self { variables, inputs, region, shares: HashMap::new() };
        for (place, setter) in variables.setters.iter().enumerate() {
            if setter.manner == Manner::Parameter || !own.region.contains(&setter.name.start()) {
                continue;
            }
            let earlier = setter.is_compound().then(|| own.share_at(setter.name)).flatten();
            let of_value = setter.value.and_then(|value| own.share_of(value)).max(earlier);
            let share = match of_value {
                Some(_) if setter.is_status() => Some(Share::Part),
                None if own.is_steered(setter.binding) => Some(Share::Part),
                share => share,
            };
            own.shares.extend(share.map(|share| (place, share)));
        }
        own
    }

    pub fn share_of_setter(&self, place: usize) -> Option<Share> {
        self.shares.get(&place).copied()
    }

    /// For the input itself, and for a variable.
    pub fn share_at(&self, node: Node) -> Option<Share> {
        let is_input = node.is_among(&self.inputs);
        if !self.variables.is_read(node) || !self.region.contains(&node.start()) {
            return is_input.then_some(Share::Whole);
        }
        let setters = self.variables.reaching(node).into_iter();
        let set = setters.filter_map(|place| self.share_of_setter(place)).max();
        set.or(is_input.then_some(Share::Whole))
    }

    /// Each place in a node that has something of the input.
    pub fn uses_in(&self, outer: Node<'a>) -> Vec<(Node<'a>, Share)> {
        outer.descendants().filter_map(|node| Some((node, self.share_at(node)?))).collect()
    }

    pub fn share_of(&self, value: Node<'a>) -> Option<Share> {
        let most = self.uses_in(value).into_iter().map(|(_, share)| share).max()?;
        Some(match copied_by(value) {
            _ if has_conversion(value) => Share::Number,
            copied if self.share_at(copied) == Some(Share::Whole) => Share::Whole,
            _ => most.max(Share::Part),
        })
    }

    /// The least share that the conditions of a construct have, unless they ask only whether
    /// there is an input.
    pub fn asked_by(&self, construct: Node<'a>) -> Option<Share> {
        self.asked_in(head_of(construct))
    }

    pub fn asked_in(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Option<Share> {
        let uses = nodes.into_iter().filter_map(|node| Some((node, self.share_at(node)?)));
        let telling =
            uses.filter(|(node, share)| *share != Share::Whole || !is_presence_test(*node));
        telling.map(|(_, share)| share).min()
    }

    /// The constructs around a node whose conditions are about the input.
    pub fn steering(&self, node: Node<'a>) -> impl Iterator<Item = (Node<'a>, Share)> {
        let around = node.ancestors().take_while(|outer| contains(self.variables.root, *outer));
        let constructs = around.filter(|outer| is_construct(*outer));
        constructs.filter_map(|construct| Some((construct, self.asked_by(construct)?)))
    }

    /// Whether the input's text decides if a node is reached.
    pub fn is_steered(&self, node: Node<'a>) -> bool {
        self.steering(node).any(|(_, share)| share != Share::Number)
    }

    /// Whether a use ends up inside a conversion with no statement between.
    pub fn is_converted(&self, node: Node) -> bool {
        node.ancestors().filter_map(converted_by).any(|operand| contains(operand, node))
    }
}

/// What a value is a mere copy of, perhaps with a default: `x` for `(x ?? "0").trim()`.
pub(super) fn copied_by(value: Node) -> Node {
    let mut node = bare(value);
    loop {
        let is_default = matches!(node.sign(), "||" | "??" | "or") && node.children().count() == 2;
        let inner = match called(node) {
            // In Go, this prints a quantity.
            Some(call) if call.name == "String" && call.arguments.is_empty() => None,
            Some(call) if COPYING.contains(call.name) => {
                let given = call.arguments.first().filter(|it| it.role() != Role::Text);
                given.copied().or(call.receiver.filter(|_| call.arguments.is_empty()))
            }
            _ if is_default => node.children().next(),
            _ => None,
        };
        match inner {
            Some(inner) => node = bare(inner),
            None => return node,
        }
    }
}

/// The reverse.
pub(super) fn copy_around(node: Node) -> Node {
    let copies = node.ancestors().take(MOST_COPIES).filter(|outer| copied_by(*outer) == node);
    copies.last().unwrap_or(node)
}

/// From where the variable that an input starts with got its value, until it gets another.
fn region_of(variables: &Variables, input: Node) -> Span {
    let whole = variables.root.span();
    let Some(name) = leftmost(input).last().filter(|it| it.role() == Role::Name) else {
        return whole;
    };
    let fresh = || variables.named(name.text()).map(|(_, it)| it).filter(|it| !it.reads_itself());
    let latest = fresh().rfind(|setter| setter.visible.contains(&name.start()));
    let visible = latest.map_or(whole, |setter| setter.visible.clone());
    let next = fresh().map(|setter| setter.name.start()).find(|at| *at > name.start());
    visible.start..next.unwrap_or(usize::MAX).min(visible.end)
}

/// As `if (size)`, `size != nil` and `isEmpty(size)` are.
fn is_presence_test(node: Node) -> bool {
    let node = dressed(node);
    let outer = node.parent();
    let is_nothing = |it: Node| NOTHINGS.contains(it.text()) || matches!(it.text(), "\"\"" | "''");
    let call = called(outer).or(called(outer.parent())).map_or("", |call| call.name);
    match outer.role() {
        _ if PRESENCE_TESTS.contains(call) => true,
        Role::Operator if !matches!(outer.sign(), "&&" | "||") => outer.children().any(is_nothing),
        Role::Operator => true,
        _ => {
            node.field_name() == "condition"
                || outer.is("not_operator")
                || matches!(outer.passage(), Passage::Logic | Passage::Choice(_))
        }
    }
}
