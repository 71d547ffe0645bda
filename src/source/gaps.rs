//! Makes syntax that a grammar lacks cost only its own statement.
//!
//! A fault can spoil all that follows it. So each statement that does not parse, a gap, is found by
//! the layout and parsed apart. The file is then parsed with a placeholder in each gap, which gives
//! way to whatever could be made of that statement.

use std::collections::HashMap;

use super::grammar::{GrammarRun, has_fault};
use super::layout::{self, Line};
use super::model::Span;
use super::table::{LanguageTable, Role};
use super::tree::{ERROR, NodeEntry};

/// In bytes.
const LONGEST_FRAME: usize = 2000;

pub(super) struct Mending<'a> {
    text: &'a str,
    table: &'static LanguageTable,
    grammar: GrammarRun,
    gaps: Vec<Gap>,
}

struct Gap {
    span: Span,
    /// Their depths count from the statement.
    entries: Vec<NodeEntry>,
}

/// What a statement is parsed between. For a method that is `class A {` and `}`.
#[derive(Default)]
struct Frame {
    head: String,
    foot: String,
}

impl<'a> Mending<'a> {
    pub fn new(text: &'a str, table: &'static LanguageTable) -> Self {
        Self { text, table, grammar: GrammarRun::new(table), gaps: Vec::new() }
    }

    /// The file's nodes and its gaps. `spoilt` are its nodes as the grammar first gave them, and
    /// `original` is its text before it was made readable.
    pub fn mend(mut self, original: &str, spoilt: &[NodeEntry]) -> (Vec<NodeEntry>, Vec<Span>) {
        let statements = spoilt[1..].chunk_by(|_, next| next.depth > 1);
        let sound = statements.filter(|statement| statement[0].is_named && !has_fault(statement));
        let sound: HashMap<usize, usize> =
            sound.map(|statement| (statement[0].span.start, statement[0].span.end)).collect();
        for statement in layout::statements(&layout::lines(original, self.table, &sound)) {
            let span = span_of(statement);
            if sound.get(&span.start).is_none_or(|end| *end < span.end) {
                self.narrow(statement, &Frame::default());
            }
        }
        (self.grafted(), self.gaps.into_iter().map(|gap| gap.span).collect())
    }

    /// If a statement does not parse, notes the gaps inside it, or else notes it as one.
    fn narrow(&mut self, statement: &[Line], frame: &Frame) {
        let span = span_of(statement);
        let entries = self.nodes_in(frame, &self.text[span.clone()]);
        if !has_fault(&entries) {
            return;
        }
        let known_gaps = self.gaps.len();
        let inner = layout::statements_inside(statement);
        if let Some((first, last)) = inner.first().zip(inner.last()) {
            let frame = Frame {
                head: [&frame.head, &self.text[span.start..span_of(first).start]].concat(),
                foot: [&self.text[span_of(last).end..span.end], &frame.foot].concat(),
            };
            let is_small = frame.head.len() + frame.foot.len() <= LONGEST_FRAME;
            if is_small && !has_fault(&self.nodes_in(&frame, self.table.placeholder)) {
                inner.iter().for_each(|statement| self.narrow(statement, &frame));
            }
        }
        if self.gaps.len() == known_gaps {
            let entries = self.cut_out(entries, frame.head.len(), &span);
            self.gaps.push(Gap { entries: self.as_one_node(entries, &span), span });
        }
    }

    fn nodes_in(&mut self, frame: &Frame, statement: &str) -> Vec<NodeEntry> {
        self.grammar.nodes_of(&[&frame.head, statement, &frame.foot].concat())
    }

    /// The nodes of a statement that was parsed at byte `from` of its frame, moved to its `span`.
    fn cut_out(&self, all: Vec<NodeEntry>, from: usize, span: &Span) -> Vec<NodeEntry> {
        let mut entries = Vec::new();
        let mut outermost_depth = None;
        for mut entry in all {
            if outermost_depth.is_none_or(|depth| entry.depth <= depth) {
                let is_within = from <= entry.span.start && entry.span.end <= from + span.len();
                outermost_depth =
                    (is_within && !self.holds_statements(&entry)).then_some(entry.depth);
            }
            if let Some(depth) = outermost_depth {
                entry.depth -= depth;
                entry.span =
                    entry.span.start - from + span.start..entry.span.end - from + span.start;
                entries.push(entry);
            }
        }
        entries
    }

    /// Unless the grammar has made one statement with a fault in it, they go into an error's node.
    fn as_one_node(&self, mut entries: Vec<NodeEntry>, span: &Span) -> Vec<NodeEntry> {
        let is_statement = |entry: &&NodeEntry| {
            entry.depth == 0
                && !entry.span.is_empty()
                && self.table.role(entry.kind) != Role::Comment
        };
        let starts =
            Vec::from_iter(entries.iter().filter(is_statement).map(|entry| entry.span.start));
        if starts != [span.start] || !has_fault(&entries) {
            entries.iter_mut().for_each(|entry| entry.depth += 1);
            let error = NodeEntry {
                kind: ERROR,
                is_named: true,
                is_faulty: true,
                span: span.clone(),
                ..NodeEntry::default()
            };
            entries.insert(0, error);
        }
        entries
    }

    /// The whole file, with each gap's nodes in the place of its placeholder.
    fn grafted(&mut self) -> Vec<NodeEntry> {
        let mut masked = self.text.to_owned();
        for Gap { span, .. } in &self.gaps {
            masked.replace_range(
                span.clone(),
                &(self.table.placeholder.to_owned() + &" ".repeat(span.len() - 1)),
            );
        }
        let mut rest = self.grammar.nodes_of(&masked).into_iter().peekable();
        let mut entries = Vec::new();
        while let Some(entry) = rest.next() {
            let found = self.gaps.binary_search_by_key(&entry.span.start, |gap| gap.span.start);
            match found.map(|place| &self.gaps[place]) {
                Ok(gap) if entry.span.end <= gap.span.end && !self.holds_statements(&entry) => {
                    while rest.next_if(|inner| inner.depth > entry.depth).is_some() {}
                    let deeper = |own: &NodeEntry| NodeEntry {
                        depth: own.depth + entry.depth,
                        ..own.clone()
                    };
                    entries.extend(gap.entries.iter().map(deeper));
                }
                _ => entries.push(entry),
            }
        }
        entries
    }

    fn holds_statements(&self, entry: &NodeEntry) -> bool {
        entry.depth == 0 || self.table.role(entry.kind) == Role::Block
    }
}

fn span_of(lines: &[Line]) -> Span {
    lines[0].span.start..lines[lines.len() - 1].span.end
}
