//! The variables that may stand for another or hold it, as `row` does for `TABLE` in
//! `for row in TABLE`, and `ALL` does in `ALL = {"cpu": TABLE}`.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::chain::{is_self, leftmost, names_to, steps_to, targets_in};
use super::locals::Locals;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{LOOPS, MUTATORS, READERS, VIEWS};

/// The steps of a change that may reach anything inside a variable.
pub(super) const ANY_STEPS: usize = usize::MAX;
/// How many aliases of aliases are followed, which keeps a long chain of them linear.
const MOST_HOPS: usize = 16;
/// What stands for a variable's originals once it has more than [`MOST_ORIGINALS`].
pub(super) const ANY_VARIABLE: &str = "*";
const MOST_ORIGINALS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Held<'a> {
    Variable(&'a str),
    /// Whatever a function of this name hands out.
    ResultOf(&'a str),
}

/// What each variable holds, in the order of how many steps inside it that lies.
#[derive(Default)]
pub(super) struct Aliases<'a>(HashMap<&'a str, BTreeSet<(usize, Held<'a>)>>);

impl<'a> Aliases<'a> {
    /// Takes note of a node, if it gives something to a variable.
    pub fn note(&mut self, node: Node<'a>) {
        match node.role() {
            Role::Bind(target, value) | Role::Assign(target, value) | Role::Each(target, value) => {
                let Some((target, value)) = node.part(target).zip(node.part(value)) else { return };
                let is_unpacked =
                    matches!(node.role(), Role::Each(..)) || names_to(target).is_empty();
                let steps = steps_to(target) + usize::from(is_container(value) && !is_unpacked);
                self.add(roots_of(target), value, steps);
            }
            _ if node.is_call() => {
                if let [root, .., method] = names_to(node)[..]
                    && let Some(arguments) =
                        node.field("arguments").filter(|_| MUTATORS.contains(method))
                {
                    self.add(vec![root], arguments, steps_to(node));
                }
            }
            // As in `tables.forEach((table) => ...)`.
            Role::Function if is_loop(node.parent().parent()) => {
                let call = node.parent().parent();
                let parameters = node.field("parameters").or(node.field("parameter"));
                let receiver = call.field("object").or(leftmost(call).nth(2));
                for source in receiver.into_iter().chain(call.within("arguments").take(1)) {
                    self.add(parameters.map(roots_of).unwrap_or_default(), source, 0);
                }
            }
            _ => {}
        }
    }

    /// The same inside a function, for a field or a variable that outlives its call.
    pub fn note_lasting(&mut self, node: Node<'a>, locals: &Locals) {
        let Role::Assign(target, value) = node.role() else { return };
        let Some((target, value)) = node.part(target).zip(node.part(value)) else { return };
        let is_local = |name| locals.has_at(name, node.start());
        let holder = match names_to(target)[..] {
            [root, field] if is_self(root) => field,
            [variable] if target.role() == Role::Name && !is_local(variable) => variable,
            _ => return,
        };
        let held = held_by(value).into_iter().filter(|held| !held.variable().is_some_and(is_local));
        let steps = usize::from(is_container(value));
        self.0.entry(holder).or_default().extend(held.map(|held| (steps, held)));
    }

    /// As in `def fill(table=TABLE)`.
    pub fn note_default(&mut self, parameter: Node<'a>) {
        if let Some(default) = parameter.parent().field("value") {
            self.add(vec![parameter.text()], default, 0);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// All that changes with a variable, where the change lies some steps inside it. So
    /// `all[0][key] = 1` changes what `all` holds, and `all.append(x)` does not.
    pub fn originals(&self, name: &'a str, steps: usize) -> Vec<Held<'a>> {
        let mut seen = HashSet::from([Held::Variable(name)]);
        let mut originals = Vec::new();
        let mut pending = VecDeque::from([(name, 0)]);
        while let Some((alias, hops)) = pending.pop_front() {
            // An alias may stand for a part of its original, as a loop's variable does.
            let is_reached =
                |(depth, _): &&(usize, Held)| *depth == 0 || *depth < steps || hops > 0;
            for (_, held) in self.0.get(alias).into_iter().flatten().take_while(is_reached) {
                if originals.len() == MOST_ORIGINALS {
                    return vec![Held::Variable(ANY_VARIABLE)];
                } else if hops < MOST_HOPS && seen.insert(*held) {
                    originals.push(*held);
                    pending.extend(held.variable().map(|name| (name, hops + 1)));
                }
            }
        }
        originals
    }

    fn add(&mut self, holders: Vec<&'a str>, value: Node<'a>, steps: usize) {
        let held = held_by(value);
        for holder in holders.into_iter().filter(|holder| !is_self(holder)) {
            self.0.entry(holder).or_default().extend(held.iter().map(|held| (steps, *held)));
        }
    }
}

impl<'a> Held<'a> {
    pub fn variable(self) -> Option<&'a str> {
        if let Self::Variable(name) = self { Some(name) } else { None }
    }
}

/// Whether it is a call such as `forEach`, which calls its argument at once.
pub(super) fn is_loop(call: Node) -> bool {
    let callee = || call.field("name").or(call.children().next()).map_or("", Node::text);
    call.is_call() && LOOPS.iter().any(|word| callee().ends_with(word))
}

/// Whether it makes something new, which has the values that it names inside it.
fn is_container(value: Node) -> bool {
    let is_new = |name: &str| name.starts_with(char::is_uppercase) && !VIEWS.contains(name);
    matches!(value.role(), Role::Container | Role::Construct(_))
        || (value.is_call() && names_to(value).pop().is_some_and(is_new))
}

/// The variables that a target sets, or sets a part of.
fn roots_of(left: Node<'_>) -> Vec<&str> {
    targets_in(left).into_iter().map(|target| names_to(target)[0]).collect()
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
        if node.is_variable() {
            held.push(Held::Variable(node.text()));
        }
        !matches!(node.role(), Role::Function | Role::Text)
    });
    held
}
