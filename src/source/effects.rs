//! What running some code may change, so that whatever fills a table is kept with that table.

use std::collections::{BTreeSet, HashMap};

use super::aliases::{ANY_STEPS, Aliases, Held, held_by, is_loop};
use super::chain::{is_self, names_to};
use super::changes::{self, Chain, Change, ELEMENT, How};
use super::locals::Locals;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{EMITTERS, LAUNCHERS};

/// As the name of a function, it stands for every one that is handed over to be called later.
pub(super) const LISTENERS: &str = "()";

#[derive(Clone, Default)]
pub(super) struct Effects<'a> {
    pub assigned: Vec<Chain<'a>>,
    pub touched: Vec<Chain<'a>>,
    /// What changes only if its callee turns out to change it.
    pub given: Vec<(How<'a>, Chain<'a>)>,
    /// For each variable, the most steps inside it at which it is changed.
    pub deepest: HashMap<&'a str, usize>,
    pub called: Vec<Chain<'a>>,
    /// The functions whose results it changes.
    pub changed_results: Vec<&'a str>,
    /// The names whose values it may hand out.
    pub returned: Vec<&'a str>,
    pub changes_parameter: bool,
    /// The functions that it gives a parameter to.
    pub passes_parameter_to: Vec<&'a str>,
}

impl<'a> Effects<'a> {
    /// Of the code itself, without the functions that it defines or calls. What it does to its
    /// own variables is left out, and what it does to `self` is not.
    pub fn of(code: Node<'a>, locals: &Locals) -> Self {
        let mut effects = Self::default();
        let mut aliases = Aliases::default();
        let mut changes = Vec::new();
        code.walk(|node| {
            let called = callee_of(node);
            let is_launch = called.last().is_some_and(|method| LAUNCHERS.contains(method));
            if is_launch || (node != code && is_run_later(node)) {
                return false;
            } else if node.role() == Role::Return {
                effects.note_returned(node);
            }
            if is_loop(node) {
                // As in `suffixes.forEach(register)`.
                let given = node.within("arguments").filter(|given| !given.is_call());
                effects.called.extend(given.map(names_to));
            }
            if is_dispatch(node, &called, &aliases) {
                effects.called.push(vec![LISTENERS]);
            }
            aliases.note(node);
            for change in changes::made_by(node, &called) {
                changes.push((node, change));
            }
            if !called.is_empty() {
                effects.called.push(called);
            }
            true
        });
        if code.field_name() == "body" && code.role() != Role::Block {
            effects.note_returned(code);
        }
        effects.note_calls_through(&aliases);
        let parameters = parameters_of(code);
        parameters.iter().for_each(|name| aliases.note_default(*name));
        for (node, change) in changes {
            if change.how == How::Assigned {
                // It may run a setter.
                effects.called.push(vec![ELEMENT, change.chain[change.chain.len() - 1]]);
            }
            for held in reached_by(&change, &aliases) {
                match held {
                    Held::ResultOf(function) if change.how.alters_value() => {
                        effects.changed_results.push(function)
                    }
                    Held::ResultOf(_) => {}
                    Held::Variable(root) if is_self(root) => effects.note(&change, root),
                    Held::Variable(root) if parameters.iter().any(|name| name.text() == root) => {
                        effects.note_of_parameter(change.how)
                    }
                    Held::Variable(root) if locals.has_at(root, node.start()) => {}
                    Held::Variable(root) => effects.note(&change, root),
                }
            }
        }
        effects
    }

    pub fn changed(&self) -> impl Iterator<Item = &Chain<'a>> {
        self.assigned.iter().chain(&self.touched)
    }

    /// The names of the fields and the variables that it changes, with no regard to whose they are.
    pub fn changed_members(&self) -> impl Iterator<Item = &'a str> {
        self.changed().filter_map(|chain| chain.iter().copied().find(|name| !is_self(name)))
    }

    pub fn add(&mut self, other: &Self) {
        self.assigned.extend_from_slice(&other.assigned);
        self.touched.extend_from_slice(&other.touched);
        self.given.extend_from_slice(&other.given);
        other.deepest.iter().for_each(|(root, steps)| self.deepen(root, *steps));
        self.called.extend_from_slice(&other.called);
        self.changed_results.extend(&other.changed_results);
    }

    pub fn deepen(&mut self, root: &'a str, steps: usize) {
        let known = self.deepest.entry(root).or_default();
        *known = steps.max(*known);
    }

    fn note_returned(&mut self, code: Node<'a>) {
        self.returned.extend(held_by(code).into_iter().filter_map(Held::variable));
    }

    /// As in `for hook in HOOKS: hook()`.
    fn note_calls_through(&mut self, aliases: &Aliases<'a>) {
        let variables: BTreeSet<&str> =
            self.called.iter().filter(|called| called.len() == 1).map(|called| called[0]).collect();
        for variable in variables {
            let originals = aliases.originals(variable, ANY_STEPS).into_iter();
            self.called.extend(originals.filter_map(Held::variable).map(|name| vec![name]));
        }
    }

    /// `root` is the variable that the change is written with, or one that this stands for.
    fn note(&mut self, change: &Change<'a>, root: &'a str) {
        let chain = [&[root], &change.chain[1..]].concat();
        if change.how.alters_value() {
            self.deepen(root, if root == change.chain[0] { change.steps } else { ANY_STEPS });
        }
        match change.how {
            How::Rebound | How::Assigned => self.assigned.push(chain),
            How::Touched => self.touched.push(chain),
            How::GivenTo(_) | How::InsideArgumentOf(_) | How::Invoked => {
                self.given.push((change.how, chain))
            }
        }
    }

    fn note_of_parameter(&mut self, how: How<'a>) {
        match how {
            How::GivenTo(callee) => self.passes_parameter_to.push(callee),
            How::InsideArgumentOf(_) | How::Invoked | How::Rebound => {}
            How::Assigned | How::Touched => self.changes_parameter = true,
        }
    }
}

/// The variable that a change is written with, and all that changes with it.
fn reached_by<'a>(change: &Change<'a>, aliases: &Aliases<'a>) -> Vec<Held<'a>> {
    let mut reached = vec![Held::Variable(change.chain[0])];
    if change.how != How::Rebound {
        reached.extend(aliases.originals(change.chain[0], change.steps));
    }
    reached
}

/// Empty unless it is a call or a decorator.
fn callee_of(node: Node<'_>) -> Chain<'_> {
    match node.children().next() {
        Some(inner) if node.role() == Role::Decorator => names_to(inner),
        _ if node.is_call() => names_to(node),
        _ => Vec::new(),
    }
}

/// Whether it calls functions that were stored, as `hooks[name]()` and `bus.emit(name)` do.
fn is_dispatch(call: Node, called: &[&str], aliases: &Aliases) -> bool {
    let is_picked = call.children().next().is_some_and(|callee| callee.role() == Role::Index);
    match called {
        [] => false,
        [variable] if aliases.has(variable) => true,
        [.., method] => is_picked || EMITTERS.contains(method),
    }
}

/// The name of each, if the code is a function's body.
fn parameters_of(code: Node) -> Vec<Node> {
    let Some(function) = Some(code.parent()).filter(|_| code.field_name() == "body") else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for list in function.fields("parameters").chain(function.field("parameter")) {
        list.walk(|node| {
            let is_declaration = !matches!(node.field_name(), "value" | "type");
            if is_declaration && node.role() == Role::Name {
                names.push(node);
            }
            is_declaration
        });
    }
    names
}

/// Whether it is the body of a function that is not called where it is written.
fn is_run_later(code: Node) -> bool {
    let function = code.parent();
    if code.field_name() != "body" || function.role() != Role::Function {
        return false;
    }
    match function.ancestors().find(|node| !matches!(node.role(), Role::Wrapper(_))) {
        Some(list) if list.field_name() == "arguments" => !is_loop(list.parent()),
        around => !around.is_some_and(Node::is_call),
    }
}
