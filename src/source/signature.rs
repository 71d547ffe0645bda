//! The head of any function: its name, its decorators, and the variables that its parameters bind.

use super::chain::names_to;
use super::model::{Expr, Function, Scope};
use super::table::{Passage, Role};
use super::tree::Node;

/// `function` is the language's account of it, if a name leads to it.
pub(super) fn scope(node: Node, function: Option<&Function>) -> Scope {
    let mut parameters = parameters(node);
    if let Some(function) = function {
        // The account leaves out a receiver, and has those that a shell function only reads.
        let receivers = parameters.len().saturating_sub(function.parameters.len());
        parameters.drain(..receivers);
        let unwritten = function.parameters.iter().skip(parameters.len());
        parameters.extend(unwritten.map(|parameter| Expr::name(&parameter.name)));
    }
    let nested_name = || Some(node.field("name")?.text().to_owned());
    let decorators = node.parent().children().take_while(|child| child.role() == Role::Decorator);
    let decorators = decorators.flat_map(Node::children).flat_map(names_to);
    Scope {
        span: node.span(),
        name: function.map(|function| function.name.clone()).or_else(nested_name),
        own_name: function.map(|function| function.own_name.clone()).or_else(nested_name),
        is_private: function.is_none_or(|function| function.is_private),
        parameters,
        decorators: decorators.map(String::from).collect(),
        ..Scope::default()
    }
}

/// Without any quotes.
pub(super) fn key_of(entry: Node<'_>) -> &str {
    entry.children().next().unwrap_or(entry).text().trim_matches(['"', '\''])
}

fn parameters(function: Node) -> Vec<Expr> {
    let Some(list) = function.field("parameters").or(function.field("parameter")) else {
        return Vec::new();
    };
    if list.role() == Role::Name {
        return vec![pattern(list)];
    }
    let mut patterns = Vec::new();
    for parameter in list.children() {
        // Go declares several at once.
        let named = Vec::from_iter(parameter.fields("name").chain(parameter.field("pattern")));
        patterns.extend(named.iter().copied().map(pattern));
        patterns.extend(named.is_empty().then(|| pattern(parameter)));
    }
    patterns
}

fn pattern(node: Node) -> Expr {
    let bare = match node.role() {
        _ if node.is_past_recursion() => Expr::NOTHING,
        Role::Name => Expr::name(node.text()),
        _ => {
            let is_variable = |it: &Node| !matches!(it.field_name(), "type" | "key" | "right");
            Expr::Other(node.children().filter(is_variable).map(pattern).collect())
        }
    };
    if node.passage() == Passage::Entry { bare.under(key_of(node)) } else { bare }
}
