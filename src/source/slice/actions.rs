//! The actions of a Helm template, with the blocks that they are in and the paths that they read.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;
use crate::source::helm::{self, QUOTED};
use crate::source::model::Span;

/// Stands for the dot inside a `range`, which no path from the top leads to.
pub(super) const ELEMENT: &str = "$element";

pub(super) struct Action<'a> {
    pub span: Span,
    pub code: &'a str,
    pub kind: ActionKind<'a>,
    /// The places of the actions that open the blocks around it, from the outside in. An `else`
    /// and an `end` are in their own block, and so is its opening.
    pub blocks: Vec<usize>,
    /// Each path that it reads, with its bytes. One that starts at a dot starts at the top.
    pub paths: Vec<(Span, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ActionKind<'a> {
    Define,
    /// An `if`, a `with` or a `range`, or the `else` or the `end` of one.
    Control,
    Assignment(&'a str),
    Failure,
    Output,
}

pub(super) fn of(text: &str) -> Vec<Action<'_>> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"{QUOTED}|\)[.\w]*|\w[.\w]*|[$.][.\w]*")));
    let mut actions: Vec<Action> = Vec::new();
    // Each open block, with its dot.
    let mut open: Vec<(usize, String)> = Vec::new();
    for (span, inner) in
        helm::actions(text).filter(|(_, inner)| !text[inner.clone()].starts_with("/*"))
    {
        let code = &text[inner.clone()];
        let keyword = code.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let assigned = code.split_once('=').map(|(name, _)| name.trim_end_matches(':').trim());
        let kind = match (keyword, assigned.filter(|it| it.starts_with('$') && !it.contains(' '))) {
            ("define", _) => ActionKind::Define,
            ("if" | "with" | "range" | "block" | "else" | "end", _) => ActionKind::Control,
            (_, Some(variable)) => ActionKind::Assignment(variable),
            ("fail", _) => ActionKind::Failure,
            _ => ActionKind::Output,
        };
        let dot = open.last().map_or(String::new(), |(_, dot)| dot.clone());
        let tokens = TOKEN
            .find_iter(code.as_bytes())
            .skip(usize::from(matches!(kind, ActionKind::Assignment(_))));
        let paths =
            tokens.map(|it| it.range()).filter(|it| code[it.clone()].starts_with(['$', '.']));
        let paths =
            Vec::from_iter(paths.map(|it| {
                (inner.start + it.start..inner.start + it.end, from_top(&code[it], &dot))
            }));
        match (keyword, &paths[..]) {
            ("if", _) => open.push((actions.len(), dot)),
            ("define", _) => open.push((actions.len(), String::new())),
            ("with", [(_, path)]) if code.split_whitespace().count() == 2 => {
                open.push((actions.len(), path.clone()))
            }
            ("with" | "range" | "block", _) => open.push((actions.len(), ELEMENT.to_owned())),
            _ => {}
        }
        let blocks = open.iter().map(|(place, _)| *place).collect();
        open.pop_if(|_| keyword == "end");
        actions.push(Action { span, code, kind, blocks, paths });
    }
    actions
}

/// `dot` is empty at the top.
pub(super) fn from_top(path: &str, dot: &str) -> String {
    match path {
        "." if !dot.is_empty() => dot.to_owned(),
        "$" => ".".to_owned(),
        _ if path.starts_with("$.") => path[1..].to_owned(),
        _ if path.starts_with('.') => format!("{dot}{path}"),
        _ => path.to_owned(),
    }
}

impl Action<'_> {
    /// The variables that it reads.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().filter_map(|(_, path)| path.split('.').next().filter(|it| !it.is_empty()))
    }

    /// Whether it calls no function but those that join conditions, and so asks only what is set.
    pub fn only_asks_for_presence(&self) -> bool {
        let mut words = self.code.split([' ', '(', ')']).filter(|it| !it.is_empty());
        words.all(|word| {
            word.starts_with(['$', '.'])
                || matches!(word, "if" | "with" | "else" | "end" | "and" | "or" | "not" | "empty")
        })
    }
}
