//! What running some code may change, so that whatever fills a table is kept with that table.

use super::aliases::{Aliases, Held, held_by};
use super::chain::{is_self, names_to};
use super::locals::Locals;
use super::logging::is_logger;
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{LAUNCHERS, LOOPS, MUTATORS, PRINTERS};

/// The last step of `table[key]`.
pub(super) const ELEMENT: &str = "[]";

pub(super) type Chain<'a> = Vec<&'a str>;

#[derive(Clone, Default)]
pub(super) struct Effects<'a> {
    /// What is assigned to.
    pub assigned: Vec<Chain<'a>>,
    /// What has a method called for its effect, or is given to such a call. A receiver ends with
    /// the method's name.
    pub touched: Vec<Chain<'a>>,
    /// What is given to any other call, with the callee, on which it depends whether it changes.
    pub given: Vec<(&'a str, Chain<'a>)>,
    pub called: Vec<Chain<'a>>,
    /// The functions whose results it changes.
    pub changed_results: Vec<&'a str>,
    /// The names whose values it may hand out.
    pub returned: Vec<&'a str>,
    pub changes_parameter: bool,
    /// The functions that it gives a parameter to.
    pub passes_parameter_to: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Change<'a> {
    Assigned,
    Touched,
    GivenTo(&'a str),
}

impl<'a> Effects<'a> {
    /// Of the code itself, without the functions that it defines or calls. What it does to its
    /// own variables is left out, and what it does to `self` is not.
    pub fn of(code: Node<'a>, locals: &Locals) -> Self {
        let (mut effects, mut aliases, mut changes) =
            (Self::default(), Aliases::default(), Vec::new());
        code.walk(|node| {
            aliases.note(node);
            if matches!(node.role(), Role::Assign(..) | Role::Change)
                || has_operator(node, "delete")
            {
                changes.extend(targets(node).into_iter().map(|target| (target, Change::Assigned)));
            } else if node.role() == Role::Return {
                effects.returned.extend(held_by(node).into_iter().filter_map(Held::variable));
            } else if node.is_call() || node.role() == Role::Decorator {
                let call = node.children().next().filter(|_| !node.is_call()).unwrap_or(node);
                let names = names_to(call);
                if names.last().is_some_and(|method| LAUNCHERS.contains(method)) {
                    return false;
                }
                changes.extend(changed_by(node, call, &names));
                effects.called.push(names);
            } else if node.is_error() {
                // It may be an assignment to its first name, or a call that is given any loose one.
                let first = node.descendants().find(|inner| inner.is_variable());
                let names =
                    first.into_iter().chain(node.children().filter(|child| child.is_variable()));
                changes.extend(names.map(|name| (name, Change::Touched)));
            }
            node.role() != Role::Function || is_run_at_once(node)
        });
        let function = Some(code.parent()).filter(|_| code.field_name() == "body");
        let parameters = function
            .and_then(|function| function.field("parameters").or(function.field("parameter")));
        let parameters: Vec<&str> =
            parameters.into_iter().flat_map(Node::descendants).map(Node::text).collect();
        for (target, change) in changes {
            let mut names = names_to(target);
            if names.is_empty() || names.iter().any(|name| is_logger(name)) {
                continue;
            }
            // `table[key] = 1` fills a table, where `table = 1` only binds a name.
            let is_rebound = change == Change::Assigned && target.role() == Role::Name;
            if change == Change::Assigned && !is_rebound && names.len() == 1 {
                names.push(ELEMENT);
            }
            let originals = if is_rebound { Vec::new() } else { aliases.originals(names[0]) };
            for held in [Held::Variable(names[0])].into_iter().chain(originals) {
                match held {
                    Held::ResultOf(_) if matches!(change, Change::GivenTo(_)) => {}
                    Held::ResultOf(function) => effects.changed_results.push(function),
                    Held::Variable(root) if is_self(root) => effects.note(change, root, &names),
                    // `table |= more` binds a name, and may still change what it stood for.
                    Held::Variable(root) if parameters.contains(&root) => match change {
                        Change::GivenTo(callee) => effects.passes_parameter_to.push(callee),
                        _ => {
                            effects.changes_parameter |=
                                !is_rebound || target.parent().sign() != "="
                        }
                    },
                    Held::Variable(root) if locals.has_at(root, target.start()) => {}
                    Held::Variable(root) => effects.note(change, root, &names),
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
        self.called.extend_from_slice(&other.called);
        self.changed_results.extend(&other.changed_results);
    }

    /// `root` takes the place of the first of `names`.
    fn note(&mut self, change: Change<'a>, root: &'a str, names: &[&'a str]) {
        let chain = [&[root], &names[1..]].concat();
        match change {
            Change::Assigned => self.assigned.push(chain),
            Change::Touched => self.touched.push(chain),
            Change::GivenTo(callee) => self.given.push((callee, chain)),
        }
    }
}

/// The receiver and the arguments that a call may change. `node` is the call, or its decorator.
fn changed_by<'a>(
    node: Node<'a>,
    call: Node<'a>,
    names: &[&'a str],
) -> Vec<(Node<'a>, Change<'a>)> {
    let method = names.last().copied().unwrap_or_default();
    // The body of a short callback, as in `forEach((it) => fill(it))`, counts as a statement.
    let is_for_effect = node.role() == Role::Decorator
        || node.parent().role() == Role::Statement
        || node.field_name() == "body";
    let mut changes = Vec::new();
    if !PRINTERS.contains(method) && !names.iter().any(|name| is_logger(name)) {
        for argument in node.within("arguments") {
            let value = match argument.role() {
                Role::Wrapper(inner) => argument.part(inner).unwrap_or(argument),
                _ => argument,
            };
            let is_touched = is_for_effect || has_operator(argument, "&");
            let change = if is_touched { Change::Touched } else { Change::GivenTo(method) };
            changes.extend((!value.is_call()).then_some((value, change)));
        }
    }
    if names.len() > 1 && (is_for_effect || MUTATORS.contains(method)) {
        changes.push((call, Change::Touched));
    }
    changes
}

fn targets(change: Node) -> Vec<Node> {
    match change.children().next() {
        Some(list) if list.role() == Role::Group => list.children().collect(),
        target => Vec::from_iter(target),
    }
}

fn has_operator(node: Node, sign: &str) -> bool {
    matches!(node.role(), Role::Wrapper(_)) && node.sign() == sign
}

fn is_run_at_once(function: Node) -> bool {
    match function.ancestors().find(|node| !matches!(node.role(), Role::Wrapper(_))) {
        Some(list) if list.field_name() == "arguments" => {
            let call = list.parent();
            let name = call.field("name").or(call.children().next()).map_or("", Node::text);
            LOOPS.iter().any(|word| name.ends_with(word))
        }
        around => around.is_some_and(Node::is_call),
    }
}
