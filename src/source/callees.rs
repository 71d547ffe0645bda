//! The effects of a scope's functions, and of its code once its calls and aliases are followed.

use std::collections::{HashMap, HashSet};

use super::aliases::{Aliases, Held};
use super::chain::is_self;
use super::effects::{ELEMENT, Effects};
use super::locals::Locals;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{MUTATORS, READERS, VIEWS};
use crate::words::Words;

#[derive(Default)]
pub(super) struct Callees<'a> {
    /// Each function and method by its own name. A constructor has its class's.
    functions: HashMap<&'a str, Effects<'a>>,
    /// Those outside any function.
    aliases: Aliases<'a>,
    /// Whether each variable outside a function is only ever a text or a number.
    is_constant: HashMap<&'a str, bool>,
}

impl<'a> Callees<'a> {
    /// Takes note of the variables that a file has outside its functions.
    pub fn note_variables(&mut self, root: Node<'a>) {
        root.walk(|node| {
            self.aliases.note(node);
            if let Role::Bind(target, value) | Role::Assign(target, value) = node.role()
                && let Some((target, value)) = node.part(target).zip(node.part(value))
            {
                let is_constant = self.is_constant(value);
                *self.is_constant.entry(target.text()).or_insert(true) &= is_constant;
            }
            node.role() != Role::Function
        });
    }

    /// `class` is what `cls` or `this` stands for in a static method.
    pub fn define(
        &mut self,
        name: &'a str,
        body: Node<'a>,
        locals: &Locals,
        class: Option<&'a str>,
    ) {
        let mut effects = Effects::of(body, locals);
        let given = effects.given.iter_mut().map(|(_, chain)| chain);
        for chain in effects.assigned.iter_mut().chain(&mut effects.touched).chain(given) {
            chain[0] = class.filter(|_| is_self(chain[0])).unwrap_or(chain[0]);
        }
        let own = self.functions.entry(name).or_default();
        own.add(&effects);
        own.changes_parameter |= effects.changes_parameter;
        own.passes_parameter_to.extend(effects.passes_parameter_to);
        let is_local = |name: &&str| locals.has_at(name, body.end().saturating_sub(1));
        own.returned.extend(effects.returned.into_iter().filter(|name| !is_local(name)));
    }

    /// A call of the handler itself fills nothing but its caches, and may be the whole program.
    pub fn forget(&mut self, name: &str) {
        if let Some(effects) = self.functions.get_mut(name) {
            *effects = Effects::default();
        }
    }

    pub fn returned_by(&self, name: &str) -> &[&'a str] {
        self.functions.get(name).map_or(&[], |own| &own.returned)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.functions.keys().copied()
    }

    pub fn of(&self, name: &'a str) -> Effects<'a> {
        self.follow(Effects { called: vec![vec![name]], ..Effects::default() })
    }

    /// What a function does itself, and the others here that it calls.
    pub fn first_step_of(&self, name: &str) -> (Effects<'a>, Vec<&'a str>) {
        let effects = self.settled(self.functions.get(name).cloned().unwrap_or_default());
        let called = effects.called.iter().flatten().copied();
        let callees = called.filter(|name| self.functions.contains_key(name)).collect();
        (effects, callees)
    }

    /// The same with those of every function that it comes to call.
    pub fn follow(&self, mut effects: Effects<'a>) -> Effects<'a> {
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(call) = effects.called.get(next).cloned() {
            for name in call.into_iter().filter(|name| seen.insert(*name)) {
                self.functions.get(name).inspect(|own| effects.add(own));
            }
            next += 1;
        }
        self.settled(effects)
    }

    /// With what its callees do to their arguments, and what it changes under another name.
    fn settled(&self, mut effects: Effects<'a>) -> Effects<'a> {
        let mut changed = effects.assigned.clone();
        changed.retain(|chain| chain.len() > 1);
        for (callee, chain) in std::mem::take(&mut effects.given) {
            let is_constant = chain.len() == 1 && self.is_constant.get(chain[0]) == Some(&true);
            if !is_constant && self.may_change_arguments(callee) {
                effects.touched.push(chain);
            }
        }
        changed.extend(effects.touched.iter().cloned());
        for chain in changed {
            // `registry().add(...)` changes what `registry` hands out.
            effects.changed_results.extend(&chain[..chain.len() - 1]);
            for held in self.aliases.originals(chain[0]) {
                match held {
                    Held::ResultOf(function) => effects.changed_results.push(function),
                    Held::Variable(name) if self.is_constant.get(name) == Some(&true) => {}
                    Held::Variable(name) => effects.touched.push(vec![name]),
                }
            }
        }
        for function in std::mem::take(&mut effects.changed_results) {
            effects
                .assigned
                .extend(self.returned_by(function).iter().map(|name| vec![*name, ELEMENT]));
        }
        effects
    }

    fn may_change_arguments(&self, function: &'a str) -> bool {
        let (mut seen, mut pending) = (HashSet::from([function]), vec![function]);
        while let Some(name) = pending.pop() {
            // A constructor may keep its argument, but hardly changes it.
            let only_reads = || {
                READERS.contains(name)
                    || VIEWS.contains(name)
                    || (name.starts_with(char::is_uppercase)
                        && !MUTATORS.has_word_of(&Words::of(name)))
            };
            match self.functions.get(name) {
                Some(own) if !own.changes_parameter => {
                    pending.extend(
                        own.passes_parameter_to.iter().filter(|callee| seen.insert(**callee)),
                    );
                }
                None if only_reads() => {}
                _ => return true,
            }
        }
        false
    }

    fn is_constant(&self, value: Node) -> bool {
        let mut is_constant = true;
        value.walk(|node| {
            match node.role() {
                Role::Operator | Role::Wrapper(_) | Role::Group => return true,
                Role::Text | Role::Number => {}
                _ => is_constant &= self.is_constant.get(node.text()) == Some(&true),
            }
            false
        });
        is_constant
    }
}
