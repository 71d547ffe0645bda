//! What running some code may change, so that whatever fills a table is kept with that table.

use std::collections::{HashMap, HashSet};

use super::aliases::{self, Aliases};
use super::chain::{is_call, is_self, names_to};
use super::locals::Locals;
use super::logging::is_logger;
use super::tree::Node;

const ASSIGNMENTS: [&str; 5] = [
    "assignment",
    "augmented_assignment",
    "assignment_expression",
    "augmented_assignment_expression",
    "assignment_statement",
];
const OTHER_CHANGES: [&str; 4] =
    ["update_expression", "inc_statement", "dec_statement", "delete_statement"];
const TARGET_LISTS: [&str; 4] =
    ["expression_list", "pattern_list", "tuple_pattern", "array_pattern"];
const FUNCTIONS: [&str; 9] = [
    "function_definition",
    "lambda",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
    "func_literal",
    "lambda_expression",
    "method_declaration",
];
/// The methods that change their receiver, wherever their result goes.
pub(super) const MUTATORS: [&str; 14] = [
    "add",
    "append",
    "delete",
    "extend",
    "insert",
    "pop",
    "push",
    "put",
    "putAll",
    "register",
    "set",
    "setdefault",
    "shift",
    "update",
];
/// The functions that call their argument at once.
const LOOPS: [&str; 8] = ["forEach", "each", "forOwn", "map", "flatMap", "reduce", "Do", "Range"];
/// The functions that change none of their arguments.
const READERS: [&str; 7] = ["print", "println", "pprint", "dump", "safe_dump", "write", "Println"];
/// These start the program, whatever else they may change.
const LAUNCHERS: [&str; 9] =
    ["main", "run", "start", "serve", "serve_forever", "listen", "mainloop", "mount", "exit"];

const ELEMENT: &str = "[]";

pub(super) type Chain = Vec<String>;

#[derive(Clone, Default)]
pub(super) struct Effects {
    /// What is assigned to.
    pub assigned: Vec<Chain>,
    /// What has a method called for its effect, or is given to such a call. A receiver ends with
    /// the method's name.
    pub touched: Vec<Chain>,
    pub called: Vec<Chain>,
    /// The names whose values it may hand out.
    returned: Vec<String>,
}

/// The effects of each function and method, by its own name. A constructor has its class's.
#[derive(Default)]
pub(super) struct Callees(HashMap<String, Effects>);

impl Effects {
    /// Of the code itself, without the functions that it defines or calls. What it does to its
    /// own variables is left out, and what it does to `self` is not.
    pub fn of(code: Node, locals: &Locals) -> Self {
        let (mut effects, mut aliases) = (Self::default(), Aliases::default());
        // Each thing that is changed, and whether that is by assignment.
        let mut changes: Vec<(Node, bool)> = Vec::new();
        code.walk(|node| {
            aliases.note(node);
            if node.is_any(&ASSIGNMENTS) || node.is_any(&OTHER_CHANGES) || is_deletion(node) {
                changes.extend(targets(node).into_iter().map(|target| (target, true)));
            } else if node.is("return_statement") {
                effects.returned.extend(aliases::sources(node).into_iter().map(String::from));
            } else if is_call(node) || node.is("decorator") {
                let call = node.children().next().filter(|_| !is_call(node)).unwrap_or(node);
                let names = names_to(call);
                if names.last().is_some_and(|method| LAUNCHERS.contains(method)) {
                    return false;
                }
                changes.extend(touched_by(node, call, &names).into_iter().map(|it| (it, false)));
                effects.called.push(names.into_iter().map(String::from).collect());
            }
            !node.is_any(&FUNCTIONS) || is_run_at_once(node)
        });
        for (target, is_assigned) in changes {
            let mut names = names_to(target);
            if names.is_empty() || names.iter().any(|name| is_logger(name)) {
                continue;
            }
            // `table[key] = 1` fills a table, where `table = 1` only binds a name.
            let is_rebound = is_assigned && target.is("identifier");
            if is_assigned && !is_rebound && names.len() == 1 {
                names.push(ELEMENT);
            }
            let originals = if is_rebound { Vec::new() } else { aliases.originals(names[0]) };
            for root in [names[0]].into_iter().chain(originals) {
                let chain = [root].into_iter().chain(names[1..].iter().copied()).map(String::from);
                let list = if is_assigned { &mut effects.assigned } else { &mut effects.touched };
                if is_self(root) || !locals.has_at(root, target.start()) {
                    list.push(chain.collect());
                }
            }
        }
        effects
    }

    pub fn changed(&self) -> impl Iterator<Item = &Chain> {
        self.assigned.iter().chain(&self.touched)
    }

    /// The names of the fields and the variables that it changes, with no regard to whose they are.
    pub fn changed_members(&self) -> impl Iterator<Item = &str> {
        self.changed()
            .filter_map(|chain| chain.iter().find(|name| !is_self(name)))
            .map(String::as_str)
    }

    fn add(&mut self, other: &Self) {
        self.assigned.extend(other.assigned.iter().cloned());
        self.touched.extend(other.touched.iter().cloned());
        self.called.extend(other.called.iter().cloned());
    }
}

impl Callees {
    /// `class` is what `cls` or `this` stands for in a static method.
    pub fn define(&mut self, name: &str, body: Node, locals: &Locals, class: Option<&str>) {
        let mut effects = Effects::of(body, locals);
        for chain in effects.assigned.iter_mut().chain(&mut effects.touched) {
            if let Some(class) = class.filter(|_| is_self(&chain[0])) {
                chain[0] = class.to_owned();
            }
        }
        let own = self.0.entry(name.to_owned()).or_default();
        own.add(&effects);
        own.returned.extend(
            effects
                .returned
                .into_iter()
                .filter(|it| !locals.has_at(it, body.end().saturating_sub(1))),
        );
    }

    /// A call of the handler itself fills nothing but its caches, and may be the whole program.
    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn returned_by(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], |own| &own.returned)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn of(&self, name: &str) -> Effects {
        self.follow(Effects { called: vec![vec![name.to_owned()]], ..Effects::default() })
    }

    /// The same with those of every function that it comes to call.
    pub fn follow(&self, mut effects: Effects) -> Effects {
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(call) = effects.called.get(next).cloned() {
            for name in call {
                if let Some(own) = self.0.get(&name).filter(|_| seen.insert(name)) {
                    effects.add(own);
                }
            }
            next += 1;
        }
        // `registry().add(...)` changes what `registry` hands out.
        for chains in [&mut effects.assigned, &mut effects.touched] {
            for chain in chains.clone() {
                for (at, name) in chain[..chain.len() - 1].iter().enumerate() {
                    let returned = self.0.get(name).into_iter().flat_map(|own| &own.returned);
                    let rest = &chain[at + 1..];
                    chains
                        .extend(returned.map(|it| [it].into_iter().chain(rest).cloned().collect()));
                }
            }
        }
        effects
    }
}

/// The receiver and the arguments that a call may change. `node` is the call, or its decorator.
fn touched_by<'a>(node: Node<'a>, call: Node<'a>, names: &[&str]) -> Vec<Node<'a>> {
    let method = names.last().copied().unwrap_or_default();
    let is_for_effect = node.is("decorator") || is_statement(node);
    let is_receiver_changed = names.len() > 1 && (is_for_effect || MUTATORS.contains(&method));
    let only_reads = READERS.contains(&method) || names.iter().any(|name| is_logger(name));
    let is_changed = |argument: &Node| {
        let is_pointer = argument.is("unary_expression") && argument.has_token("&");
        !only_reads && !is_call(*argument) && (is_for_effect || is_pointer)
    };
    let value =
        |it: Node<'a>| it.field("value").filter(|_| it.is("keyword_argument")).unwrap_or(it);
    let arguments = node.within("arguments").map(value).filter(is_changed);
    arguments.chain(is_receiver_changed.then_some(call)).collect()
}

fn targets(change: Node) -> Vec<Node> {
    match change.field("left").or(change.children().next()) {
        Some(list) if list.is_any(&TARGET_LISTS) => list.children().collect(),
        target => Vec::from_iter(target),
    }
}

fn is_deletion(node: Node) -> bool {
    node.is("unary_expression") && node.has_token("delete")
}

/// The body of a short callback, as in `forEach((it) => fill(it))`, counts as one.
fn is_statement(call: Node) -> bool {
    call.parent().is("expression_statement") || call.role() == "body"
}

fn is_run_at_once(function: Node) -> bool {
    let around = function.ancestors().find(|node| !node.is("parenthesized_expression"));
    match around {
        Some(list) if list.role() == "arguments" => {
            let method = list.parent().children().next().filter(|it| *it != list);
            let name = list.parent().field("name").or(method).map_or("", Node::text);
            LOOPS.iter().any(|word| name.ends_with(word))
        }
        around => around.is_some_and(is_call),
    }
}
