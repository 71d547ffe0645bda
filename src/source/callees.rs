//! The effects of a scope's functions, and of its code once its calls and aliases are followed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::aliases::{ANY_STEPS, ANY_VARIABLE, Aliases, Held, is_loop};
use super::chain::{is_self, names_to};
use super::changes::{ELEMENT, How};
use super::effects::{Effects, LISTENERS};
use super::locals::Locals;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{MUTATORS, READERS, VIEWS};
use crate::words::Words;

#[derive(Default)]
pub(super) struct Callees<'a> {
    /// Each function and method by its own name. A constructor has its class's.
    functions: HashMap<&'a str, Effects<'a>>,
    /// The functions that an assignment to their name runs. Any assignment runs [`ELEMENT`].
    pub setters: HashSet<&'a str>,
    /// Those that are not a function's own.
    aliases: Aliases<'a>,
    /// Whether each variable outside a function is only ever a text or a number.
    is_constant: HashMap<&'a str, bool>,
    /// The functions here that may change their arguments, once all are defined.
    changers: OnceCell<HashSet<&'a str>>,
    /// Set for Go, where a capital letter is no sign of a constructor.
    pub exports_by_capital: bool,
}

impl<'a> Callees<'a> {
    /// Takes note of the variables that a file has outside its functions, and of its classes' bases.
    pub fn note_variables(&mut self, root: Node<'a>, locals: &Locals) {
        // To call one of too many functions to follow may change anything.
        self.functions.entry(ANY_VARIABLE).or_default().touched = vec![vec![ANY_VARIABLE]];
        root.walk(|node| {
            self.aliases.note(node);
            if let Role::Bind(target, value) | Role::Assign(target, value) = node.role()
                && let Some((target, value)) = node.part(target).zip(node.part(value))
            {
                self.note_variable(target.text(), value, locals);
            } else if node.is_call() && node.parent().role() == Role::Statement && !is_loop(node) {
                node.within("arguments").for_each(|given| self.note_listener(given, locals));
            } else if node.role() == Role::Type {
                self.note_bases(node);
            }
            node.role() != Role::Function
        });
    }

    fn note_variable(&mut self, name: &'a str, value: Node<'a>, locals: &Locals) {
        let is_constant = self.is_constant(value);
        *self.is_constant.entry(name).or_insert(true) &= is_constant;
        let function = value.descendants().take(2).find(|inner| inner.role() == Role::Function);
        if let Some(body) = function.and_then(|function| function.field("body")) {
            self.define(name, body, locals, None);
        }
    }

    /// To construct a class is to construct its bases.
    fn note_bases(&mut self, class: Node<'a>) {
        let head = class
            .children()
            .filter(|child| !matches!(child.field_name(), "name" | "body" | "type"));
        let bases = head.flat_map(Node::descendants).filter(|name| name.role() == Role::Name);
        let constructor = self.functions.entry(class.field_text("name")).or_default();
        constructor.called.extend(bases.map(|name| vec![name.text()]));
    }

    /// As the last argument of `bus.on("ready", fill)` is.
    fn note_listener(&mut self, argument: Node<'a>, locals: &Locals) {
        match argument.field("body").filter(|_| argument.role() == Role::Function) {
            Some(body) => self.define(LISTENERS, body, locals, None),
            None if argument.is_call() || names_to(argument).is_empty() => {}
            None => self.functions.entry(LISTENERS).or_default().called.push(names_to(argument)),
        }
    }

    /// `class` is what `cls` or `this` stands for in a static method.
    pub fn define(
        &mut self,
        name: &'a str,
        body: Node<'a>,
        locals: &Locals,
        class: Option<&'a str>,
    ) {
        body.walk(|node| {
            self.aliases.note_lasting(node, locals);
            node.role() != Role::Function
        });
        let mut effects = Effects::of(body, locals);
        let given = effects.given.iter_mut().map(|(_, chain)| chain);
        for chain in effects.assigned.iter_mut().chain(&mut effects.touched).chain(given) {
            chain[0] = class.filter(|_| is_self(chain[0])).unwrap_or(chain[0]);
        }
        let of_self = effects.deepest.iter().filter(|(root, _)| is_self(root));
        if let Some((class, steps)) = class.zip(of_self.map(|(_, steps)| *steps).max()) {
            effects.deepen(class, steps);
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
        self.first_step(self.functions.get(name).cloned().unwrap_or_default())
    }

    /// The same for any code.
    pub fn first_step(&self, mut effects: Effects<'a>) -> (Effects<'a>, Vec<&'a str>) {
        let called = Vec::from_iter(effects.called.iter().flat_map(|call| self.reached_by(call)));
        effects.touched.extend(called.contains(&ANY_VARIABLE).then(|| vec![ANY_VARIABLE]));
        (self.settled(effects), called)
    }

    /// The functions here that a call may run: those that it names, or that its variable holds.
    fn reached_by(&self, call: &[&'a str]) -> Vec<&'a str> {
        let mut names = call.to_vec();
        if let [ELEMENT, _] = call {
            names.retain(|name| self.setters.contains(name));
        } else if let [variable] = call {
            for Held::Variable(name) | Held::ResultOf(name) in
                self.aliases.originals(variable, ANY_STEPS)
            {
                names.push(name);
            }
        }
        names.retain(|name| self.functions.contains_key(name));
        names
    }

    /// Some effects, with those of every function that it comes to call.
    pub fn follow(&self, mut effects: Effects<'a>) -> Effects<'a> {
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(call) = effects.called.get(next).cloned() {
            for name in self.reached_by(&call).into_iter().filter(|name| seen.insert(*name)) {
                effects.add(&self.functions[name]);
            }
            next += 1;
        }
        self.settled(effects)
    }

    /// With what its callees do to their arguments, and what it changes under another name.
    fn settled(&self, mut effects: Effects<'a>) -> Effects<'a> {
        let mut changed = effects.assigned.clone();
        changed.retain(|chain| chain.len() > 1);
        for (how, chain) in std::mem::take(&mut effects.given) {
            if let Some(steps) = self.steps_changed(how, chain[0]) {
                effects.deepen(chain[0], steps);
                effects.touched.push(chain);
            }
        }
        changed.extend(effects.touched.iter().cloned());
        for chain in changed {
            // `registry().add(...)` changes what `registry` hands out.
            effects.changed_results.extend(&chain[..chain.len() - 1]);
            // A method of the file's own may do anything inside its object.
            let is_own_method =
                chain.len() > 1 && self.functions.contains_key(chain[chain.len() - 1]);
            let steps = if is_own_method {
                ANY_STEPS
            } else {
                effects.deepest.get(chain[0]).copied().unwrap_or(1)
            };
            // In `Units.table[key] = 1`, the member may be an alias too.
            let members = chain[1..]
                .iter()
                .take(steps.saturating_sub(1))
                .flat_map(|member| self.aliases.originals(member, 1));
            for held in self.aliases.originals(chain[0], steps).into_iter().chain(members) {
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

    /// How far inside a variable a call may change it, if at all.
    fn steps_changed(&self, how: How, variable: &str) -> Option<usize> {
        match how {
            _ if self.is_constant.get(variable) == Some(&true) => None,
            How::GivenTo(callee) | How::InsideArgumentOf(callee)
                if self.functions.contains_key(callee) =>
            {
                self.changers().contains(callee).then_some(ANY_STEPS)
            }
            How::GivenTo(callee) => (!self.only_reads(callee)).then_some(1),
            How::Invoked => self.aliases.has(variable).then_some(ANY_STEPS),
            _ => None,
        }
    }

    /// Whether a function from elsewhere can be trusted with a table.
    fn only_reads(&self, name: &str) -> bool {
        // A constructor may keep its argument, but hardly changes it.
        let is_constructor = match self.exports_by_capital {
            true => name.starts_with("New") || name.starts_with("Must"),
            false => {
                name.starts_with(char::is_uppercase) && !MUTATORS.has_word_of(&Words::of(name))
            }
        };
        is_constructor || READERS.contains(name) || VIEWS.contains(name)
    }

    fn changers(&self) -> &HashSet<&'a str> {
        self.changers.get_or_init(|| {
            let mut callers: HashMap<&str, Vec<&str>> = HashMap::new();
            let mut pending = Vec::new();
            for (name, own) in &self.functions {
                let is_unsafe = |callee: &&str| {
                    !self.functions.contains_key(callee) && !self.only_reads(callee)
                };
                if own.changes_parameter || own.passes_parameter_to.iter().any(is_unsafe) {
                    pending.push(*name);
                }
                own.passes_parameter_to
                    .iter()
                    .for_each(|callee| callers.entry(callee).or_default().push(name));
            }
            let mut changers = HashSet::new();
            while let Some(name) = pending.pop() {
                changers.insert(name);
                pending.extend(callers.remove(name).unwrap_or_default());
            }
            changers
        })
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
