//! Makes a tree of a text, in which syntax that the grammar lacks costs only its own statement.
//!
//! A fault can spoil all that follows it. So each statement that does not parse is found by the
//! layout and parsed apart. The file is then parsed with a placeholder there, which gives way to
//! whatever could be made of the statement.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use tree_sitter::Parser;

use super::layout::{self, Line, statement_length};
use super::table::{LanguageTable, Role};
use super::tree::{ERROR, NodeEntry, Tree};

/// Each operator of a chain such as `a + b + c` is a level.
pub(super) const DEEPEST_NESTING: u32 = 1000;
/// In bytes. This much of what is around a statement is parsed again with it.
const LONGEST_FRAME: usize = 2000;

/// The byte at which the code is nested too deeply.
pub(super) struct TooDeep(pub usize);

/// A statement that does not parse, with nodes whose depth counts from it.
struct Gap {
    span: Range<usize>,
    entries: Vec<NodeEntry>,
}

struct Parsing<'a> {
    parser: Parser,
    table: &'static LanguageTable,
    text: &'a str,
    gaps: Vec<Gap>,
}

pub(super) fn parse(text: Arc<str>, table: &'static LanguageTable) -> Result<Tree, TooDeep> {
    let (mut parser, readable) = (Parser::new(), (table.readable)(&text));
    parser.set_language(&(table.grammar)()).expect("the grammars suit this tree-sitter");
    let mut parsing = Parsing { parser, table, text: &readable, gaps: Vec::new() };
    let mut entries = parsing.entries_of(&readable);
    if has_fault(&entries) {
        parsing.find_gaps(&entries);
        entries = parsing.mended();
    }
    link(&mut entries, &text)?;
    let mut gaps: Vec<_> = parsing.gaps.into_iter().map(|gap| gap.span).collect();
    // Statements that parse apart may still not fit together.
    gaps.extend(entries.iter().filter(|entry| entry.is_faulty).map(|entry| entry.span.clone()));
    gaps.sort_by_key(|gap| gap.start);
    gaps.dedup_by(|inner, outer| inner.start <= outer.end);
    Ok(Tree { text, table, entries, gaps })
}

impl Parsing<'_> {
    /// Their parents and ends are not yet known.
    fn entries_of(&mut self, text: &str) -> Vec<NodeEntry> {
        let tree = self.parser.parse(text, None).expect("the parser has a language");
        let (mut cursor, mut entries, mut depth) = (tree.walk(), Vec::new(), 0);
        loop {
            let node = cursor.node();
            entries.push(NodeEntry {
                kind: node.kind_id(),
                field: cursor.field_id().map_or(0, u16::from),
                is_named: node.is_named(),
                is_faulty: node.is_error() || node.is_missing(),
                span: node.byte_range(),
                depth,
                ..NodeEntry::default()
            });
            if depth <= DEEPEST_NESTING && cursor.goto_first_child() {
                depth += 1;
                continue;
            }
            // A token that is missing may be one that has no node.
            entries.last_mut().expect("just pushed").is_faulty |= node.has_error();
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    entries[0].is_faulty =
                        tree.root_node().has_error() && !has_fault(&entries[1..]);
                    return entries;
                }
                depth -= 1;
            }
        }
    }

    /// `spoilt` is the whole file's, whose sound statements know their ends better than the layout.
    fn find_gaps(&mut self, spoilt: &[NodeEntry]) {
        let statements = spoilt[1..].chunk_by(|_, next| next.depth > 1);
        let sound = statements.filter(|statement| statement[0].is_named && !has_fault(statement));
        let ends: HashMap<usize, usize> =
            sound.map(|statement| (statement[0].span.start, statement[0].span.end)).collect();
        let all = layout::lines(self.text, self.table.line_comment);
        let mut lines = &all[..];
        while let Some(first) = lines.first() {
            let mut length = statement_length(lines);
            match ends.get(&first.span.start) {
                Some(end) if *end >= lines[length - 1].span.end - 1 => {
                    length = lines.partition_point(|line| line.span.start < *end);
                }
                _ => self.narrow(&lines[..length], "", ""),
            }
            lines = &lines[length..];
        }
    }

    /// Notes a statement if it does not parse between two texts, or else those in it that do not.
    fn narrow(&mut self, lines: &[Line], before: &str, after: &str) {
        let span = lines[0].span.start..lines[lines.len() - 1].span.end;
        let entries = self.entries_of(&format!("{before}{}{after}\n", &self.text[span.clone()]));
        if !has_fault(&entries) {
            return;
        }
        let (mut inner, mut rest) = (Vec::new(), &lines[1..]);
        while let Some(next) = rest.first() {
            let is_inner = next.indent > lines[0].indent;
            let (statement, others) =
                rest.split_at(if is_inner { statement_length(rest) } else { 1 });
            inner.extend(is_inner.then_some(statement));
            rest = others;
        }
        if let (Some([first, ..]), Some([.., last])) = (inner.first(), inner.last()) {
            let head = [before, &self.text[span.start..first.span.start]].concat();
            let foot = [&self.text[last.span.end..span.end], after].concat();
            let (frame, known) =
                (format!("{head}{}{foot}\n", self.table.placeholder), self.gaps.len());
            if frame.len() <= LONGEST_FRAME && !has_fault(&self.entries_of(&frame)) {
                inner.into_iter().for_each(|statement| self.narrow(statement, &head, &foot));
            }
            if self.gaps.len() > known {
                return;
            }
        }
        let entries = self.cut_out(entries, before.len(), &span);
        self.gaps.push(Gap { span, entries });
    }

    /// The nodes of a statement that was parsed at byte `from`, as one node in its real place.
    fn cut_out(&self, all: Vec<NodeEntry>, from: usize, span: &Range<usize>) -> Vec<NodeEntry> {
        let (mut entries, mut top_depth, mut tops) = (Vec::new(), u32::MAX, 0);
        for mut entry in all {
            let is_within = entry.span.start >= from && entry.span.end <= from + span.len();
            let is_top = entry.depth <= top_depth;
            if !is_within || (is_top && self.holds_statements(&entry)) {
                top_depth = if is_top { u32::MAX } else { top_depth };
                continue;
            } else if is_top {
                top_depth = entry.depth;
                tops += usize::from(entry.is_named && self.role(&entry) != Role::Comment);
            }
            entry.depth -= top_depth;
            entry.span = entry.span.start - from + span.start..entry.span.end - from + span.start;
            entries.push(entry);
        }
        let is_whole = |first: &NodeEntry| first.is_named && first.span.start == span.start;
        if tops != 1 || !has_fault(&entries) || !is_whole(&entries[0]) {
            entries.iter_mut().for_each(|entry| entry.depth += 1);
            let (span, plain) = (span.clone(), NodeEntry::default());
            entries.insert(
                0,
                NodeEntry { kind: ERROR, is_named: true, is_faulty: true, span, ..plain },
            );
        }
        entries
    }

    /// The whole file, with each gap's nodes in the place of its placeholder.
    fn mended(&mut self) -> Vec<NodeEntry> {
        let mut masked = self.text.to_owned();
        for Gap { span, .. } in &self.gaps {
            let blank = " ".repeat(span.len() - 1);
            masked.replace_range(span.clone(), &[self.table.placeholder, &blank].concat());
        }
        let all = self.entries_of(&masked);
        let gaps: HashMap<usize, &Gap> =
            self.gaps.iter().map(|gap| (gap.span.start, gap)).collect();
        let (mut entries, mut rest) = (Vec::new(), all.into_iter().peekable());
        while let Some(entry) = rest.next() {
            let is_placeholder =
                |gap: &&&Gap| entry.span.end <= gap.span.end && !self.holds_statements(&entry);
            let Some(gap) = gaps.get(&entry.span.start).filter(is_placeholder) else {
                entries.push(entry);
                continue;
            };
            while rest.next_if(|inner| inner.depth > entry.depth).is_some() {}
            let moved =
                |own: &NodeEntry| NodeEntry { depth: own.depth + entry.depth, ..own.clone() };
            entries.extend(gap.entries.iter().map(moved));
        }
        entries
    }

    fn role(&self, entry: &NodeEntry) -> Role {
        self.table.resolved().kinds.get(usize::from(entry.kind)).map_or(Role::Other, |kind| kind.1)
    }

    fn holds_statements(&self, entry: &NodeEntry) -> bool {
        entry.depth == 0 || self.role(entry) == Role::Block
    }
}

fn has_fault(entries: &[NodeEntry]) -> bool {
    entries.iter().any(|entry| entry.is_faulty)
}

/// Gives each node its parent and its end, and makes it span all its children.
fn link(entries: &mut [NodeEntry], text: &str) -> Result<(), TooDeep> {
    let mut open: Vec<u32> = Vec::new();
    for (index, entry) in (0..).zip(entries.iter_mut()) {
        entry.span =
            text.floor_char_boundary(entry.span.start)..text.ceil_char_boundary(entry.span.end);
        if entry.depth > DEEPEST_NESTING {
            return Err(TooDeep(entry.span.start));
        }
        open.truncate(entry.depth as usize);
        (entry.parent, entry.end) = (open.last().copied().unwrap_or(0), index + 1);
        open.push(index);
    }
    for index in (1..entries.len()).rev() {
        let child = entries[index].clone();
        let parent = &mut entries[child.parent as usize];
        parent.end = parent.end.max(child.end);
        parent.span.end = parent.span.end.max(child.span.end);
    }
    Ok(())
}
