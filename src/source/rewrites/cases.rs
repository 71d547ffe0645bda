//! The pieces of code that are each about one suffix: branches, arms and entries of tables.

use super::extent::Extent;
use super::nodes::{called, quoted, statement_of};
use super::rewrite::Worths;
use crate::source::model::Span;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;

const BRANCHES: [&str; 3] = ["if_statement", "elif_clause", "if_expression"];

#[derive(Clone)]
pub(super) struct SuffixCase<'a> {
    /// As the source spells it.
    pub suffix: &'a str,
    pub key: Node<'a>,
    pub worth: f64,
    pub form: Form,
    /// For a branch, without those that follow its `else`.
    pub span: Span,
    pub nodes: Vec<Node<'a>>,
    /// What it shares with the cases beside it.
    pub family: Node<'a>,
    /// The branch, the arm or the entry.
    pub whole: Node<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A text in a list of texts.
    Element,
    /// One of several with commas between them, which has a factor.
    Entry,
    /// An arm, or a statement such as an `if` that has no `else`.
    Statement,
    /// One of a chain of `else if`.
    Link,
}

/// In the order of the source.
pub(super) fn cases_in<'a>(extent: &'a Extent, worths: &Worths) -> Vec<SuffixCase<'a>> {
    let case = |key: Node<'a>| {
        let suffix = key_text(key)?;
        let worth = worths.of_literal(suffix)?;
        let (form, whole, nodes) = surroundings(key)?;
        let end = extent.text()[..nodes.last()?.end()].trim_end().len();
        let start = if form == Form::Entry { nodes[0].start() } else { whole.start() };
        let family = family_of(whole);
        Some(SuffixCase { suffix, key, worth, form, span: start..end, nodes, family, whole })
    };
    let mut cases =
        Vec::from_iter(extent.nodes().filter_map(case).filter(|it| extent.has(it.whole)));
    cases.dedup_by(|a, b| a.span == b.span && a.suffix == b.suffix);
    cases
}

/// A text, or the bare key of an object.
pub(super) fn key_text(node: Node<'_>) -> Option<&str> {
    let is_key = node.role() == Role::Label && node.field_name() == "key";
    if is_key { Some(node.text()) } else { quoted(node) }
}

fn surroundings(key: Node<'_>) -> Option<(Form, Node<'_>, Vec<Node<'_>>)> {
    if let Some(listed) = in_list(key) {
        return Some(listed);
    }
    for outer in key.ancestors().take_while(|it| it.role() != Role::Function) {
        let is_in_head = outer.children().next().is_some_and(|head| key.end() <= head.end());
        if outer.is_any(&BRANCHES) {
            let body = outer.field("consequence").filter(|body| key.end() <= body.start())?;
            let nodes = outer.children().take_while(|it| it.start() <= body.start()).collect();
            let is_link = outer.field("alternative").is_some() || follows_else(outer);
            return Some((if is_link { Form::Link } else { Form::Statement }, outer, nodes));
        } else if outer.passage() == Passage::Arm {
            return is_in_head.then(|| (Form::Statement, outer, vec![outer]));
        } else if outer.passage() == Passage::Entry {
            return is_in_head.then(|| (Form::Entry, outer, vec![outer]));
        } else if outer.passage() == Passage::Statements {
            break;
        }
    }
    None
}

/// For a key among the items of a list, or the arguments of a call that fills a table.
fn in_list(key: Node<'_>) -> Option<(Form, Node<'_>, Vec<Node<'_>>)> {
    let key = if key.parent().is("literal_element") { key.parent() } else { key };
    let list = key.parent();
    let items = Vec::from_iter(list.children());
    let is_text = |it: &Node| it.descendants().take(2).any(|it| it.role() == Role::Text);
    let are_texts = items.len() > 1 && items.iter().all(is_text);
    let call = Some(list.parent()).filter(|_| list.field_name() == "arguments");
    match call.and_then(called) {
        Some("of" | "asList") if are_texts => Some((Form::Element, key, vec![key])),
        Some("of") => {
            let value = items.iter().find(|it| it.start() >= key.end())?;
            Some((Form::Entry, key, vec![key, *value]))
        }
        Some("entry") => call.map(|call| (Form::Entry, call, vec![call])),
        Some("put" | "set" | "insert") => {
            statement_of(key).map(|it| (Form::Statement, it, vec![it]))
        }
        Some(_) => None,
        None if list.role() != Role::Container
            && !list.is_any(&["tuple_expression", "array_expression", "literal_value"]) =>
        {
            None
        }
        None if are_texts => Some((Form::Element, key, vec![key])),
        None if items.len() == 2 => {
            let wrappers = list.ancestors().take_while(|it| matches!(it.role(), Role::Wrapper(_)));
            let pair = wrappers.last().unwrap_or(list);
            Some((Form::Entry, pair, vec![pair]))
        }
        None => None,
    }
}

fn follows_else(branch: Node) -> bool {
    branch.field_name() == "alternative" || branch.parent().is("else_clause")
}

fn family_of(whole: Node<'_>) -> Node<'_> {
    let is_of_chain =
        |it: &Node| it.is_any(&BRANCHES) || it.is("else_clause") || it.role() == Role::Statement;
    whole.ancestors().find(|it| !is_of_chain(it)).unwrap_or(whole)
}
