//! The variables that may stand for another or hold it, as `row` does for `TABLE` in
//! `for row in TABLE`, and `ALL` does in `ALL = {"cpu": TABLE}`.

use std::collections::{HashMap, HashSet};

use super::chain::{is_self, names_to};
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{MUTATORS, READERS, VIEWS};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Held<'a> {
    Variable(&'a str),
    /// Whatever a function of this name hands out.
    ResultOf(&'a str),
}

#[derive(Default)]
pub(super) struct Aliases<'a>(HashMap<&'a str, Vec<Held<'a>>>);

impl<'a> Aliases<'a> {
    /// Takes note of a node, if it gives something to a variable.
    pub fn note(&mut self, node: Node<'a>) {
        let (holders, value) = match node.role() {
            Role::Bind(target, value) | Role::Assign(target, value) | Role::Each(target, value) => {
                (node.part(target).map(roots_of).unwrap_or_default(), node.part(value))
            }
            _ if node.is_call() => match names_to(node)[..] {
                [root, .., method] if MUTATORS.contains(method) => {
                    (vec![root], node.field("arguments"))
                }
                _ => return,
            },
            _ => return,
        };
        let held = value.map(held_by).unwrap_or_default();
        for holder in holders.into_iter().filter(|holder| !is_self(holder)) {
            self.0.entry(holder).or_default().extend(&held);
        }
    }

    pub fn originals(&self, name: &'a str) -> Vec<Held<'a>> {
        let (mut seen, mut originals, mut pending) =
            (HashSet::from([Held::Variable(name)]), Vec::new(), vec![name]);
        while let Some(alias) = pending.pop() {
            for held in self.0.get(alias).into_iter().flatten().filter(|held| seen.insert(**held)) {
                originals.push(*held);
                pending.extend(held.variable());
            }
        }
        originals
    }
}

impl<'a> Held<'a> {
    pub fn variable(self) -> Option<&'a str> {
        if let Self::Variable(name) = self { Some(name) } else { None }
    }
}

/// The variables that a target sets, or sets a part of.
fn roots_of(target: Node<'_>) -> Vec<&str> {
    let mut roots = Vec::new();
    target.walk(|node| {
        let root = names_to(node).first().copied();
        roots.extend(root);
        root.is_none()
    });
    roots
}

/// That of which some code may give the value, or a part.
pub(super) fn held_by(code: Node<'_>) -> Vec<Held<'_>> {
    let mut held = Vec::new();
    code.walk(|node| {
        let parent = node.parent();
        let is_key = parent.role() == Role::Index && node.start() > parent.start();
        let is_view = || names_to(parent).pop().is_some_and(|name| VIEWS.contains(name));
        let is_callee = parent.is_call() && node.field_name() != "arguments" && !is_view();
        if node != code && (is_key || is_callee) {
            return false;
        } else if let Some(callee) = node.is_call().then(|| names_to(node).pop()).flatten() {
            held.push(Held::ResultOf(callee));
            return !READERS.contains(callee);
        }
        held.extend(node.is_variable().then(|| Held::Variable(node.text())));
        !matches!(node.role(), Role::Function | Role::Text)
    });
    held
}
