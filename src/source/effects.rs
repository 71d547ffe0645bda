//! What running some code may change, so that whatever fills a table is kept with that table.

use std::collections::{HashMap, HashSet};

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
}

/// The effects of each function and method, by its own name. A constructor has its class's.
#[derive(Default)]
pub(super) struct Callees(HashMap<String, Effects>);

impl Effects {
    /// Of the code itself, without the functions that it defines or calls. What it does to its
    /// own variables is left out, and what it does to `self` is not.
    pub fn of(code: Node, locals: &Locals) -> Self {
        let mut effects = Self::default();
        let chain = |node: Node| {
            let names = names_to(node);
            let is_outer = |root: &&str| is_self(root) || !locals.has_at(root, node.start());
            let is_told =
                names.first().is_some_and(is_outer) && !names.iter().any(|it| is_logger(it));
            is_told.then(|| names.into_iter().map(String::from).collect::<Chain>())
        };
        code.walk(|node| {
            if node.is_any(&ASSIGNMENTS) || node.is_any(&OTHER_CHANGES) || is_deletion(node) {
                for target in targets(node) {
                    let mut names = chain(target).unwrap_or_default();
                    // `table[key] = 1` fills a table, where `table = 1` only binds a name.
                    if names.len() == 1 && !target.is("identifier") {
                        names.push(ELEMENT.to_owned());
                    }
                    effects.assigned.extend((!names.is_empty()).then_some(names));
                }
            } else if is_call(node) || node.is("decorator") {
                let call = if is_call(node) { Some(node) } else { node.children().next() };
                let names = call.map(names_to).unwrap_or_default();
                let method = names.last().copied().unwrap_or_default();
                if LAUNCHERS.contains(&method) {
                    return false;
                }
                effects.called.push(names.iter().map(|name| (*name).to_owned()).collect());
                let is_for_effect = node.is("decorator") || is_statement(node);
                if names.len() > 1 && (is_for_effect || MUTATORS.contains(&method)) {
                    effects.touched.extend(call.and_then(chain));
                }
                if is_for_effect && !names.iter().any(|name| is_logger(name) || *name == "print") {
                    let given = node.within("arguments").filter(|argument| !is_call(*argument));
                    let given = given.map(|it| {
                        it.field("value").filter(|_| it.is("keyword_argument")).unwrap_or(it)
                    });
                    effects.touched.extend(given.filter_map(chain));
                }
            }
            !node.is_any(&FUNCTIONS) || is_run_at_once(node)
        });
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
        self.0.entry(name.to_owned()).or_default().add(&effects);
    }

    /// A call of the handler itself fills nothing but its caches, and may be the whole program.
    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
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
        effects
    }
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
