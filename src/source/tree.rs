//! A parsed source file, as plain nodes. Nothing else sees tree-sitter's own types.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::table::{Child, LanguageTable, Passage, Role};
use crate::lines::line_at;

/// The kind of a node that does not parse.
pub(super) const ERROR: u16 = u16::MAX;

/// In levels of the tree. So many calls fit any thread's stack, even without optimisation.
const DEEPEST_RECURSION: u32 = 200;

pub(super) struct Tree {
    pub text: Arc<str>,
    pub table: &'static LanguageTable,
    /// Each node comes before its children, so that its descendants are a slice.
    pub entries: Vec<NodeEntry>,
    /// The statements that the grammar cannot parse, in order.
    pub gaps: Vec<Range<usize>>,
}

#[derive(Clone, Default)]
pub(super) struct NodeEntry {
    pub kind: u16,
    /// Zero if it is in no field of its parent.
    pub field: u16,
    pub is_named: bool,
    pub is_faulty: bool,
    pub span: Range<usize>,
    pub depth: u32,
    pub parent: u32,
    /// The index after its last descendant.
    pub end: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

impl<'a> Node<'a> {
    pub fn table(self) -> &'static LanguageTable {
        self.tree.table
    }

    pub fn kind(self) -> &'static str {
        self.table()
            .resolved()
            .kinds
            .get(usize::from(self.entry().kind))
            .map_or("ERROR", |(kind, _)| kind)
    }

    pub fn role(self) -> Role {
        self.table().role(self.entry().kind)
    }

    pub fn passage(self) -> Passage {
        self.table().passage(self.entry().kind)
    }

    /// Whether it lies so deep that no function may go into it by calling itself.
    pub fn is_past_recursion(self) -> bool {
        self.entry().depth > DEEPEST_RECURSION
    }

    pub fn is_error(self) -> bool {
        self.entry().kind == ERROR
    }

    /// Whether it is a whole statement of which the grammar made nothing.
    pub fn is_gap(self) -> bool {
        self.is_error()
            && self.tree.gaps.binary_search_by_key(&self.start(), |gap| gap.start).is_ok()
    }

    pub fn is_call(self) -> bool {
        matches!(self.role(), Role::Call(_) | Role::Method(..))
    }

    pub fn is_type(self) -> bool {
        matches!(self.role(), Role::Type | Role::Enum)
    }

    /// Whether it is a name that is looked up in a scope, and not in an object.
    pub fn is_variable(self) -> bool {
        self.role() == Role::Name
            && match self.parent().role() {
                Role::Member(_, name) | Role::Method(_, name) => {
                    self.parent().part(name) != Some(self)
                }
                _ => true,
            }
    }

    /// `nodes` are in the order of the source.
    pub fn is_among(self, nodes: &[Self]) -> bool {
        nodes.binary_search_by_key(&self.index, |node| node.index).is_ok()
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind() == kind
    }

    pub fn is_any(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn is_comment(self) -> bool {
        self.role() == Role::Comment
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.span()]
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn start(self) -> usize {
        self.entry().span.start
    }

    pub fn end(self) -> usize {
        self.entry().span.end
    }

    /// The spaces and tabs with which its first line starts.
    pub fn indentation(self) -> &'a str {
        let line = &self.tree.text[line_at(&self.tree.text, self.start())];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The field of its parent that it is in, or nothing.
    pub fn field_name(self) -> &'static str {
        &self.table().resolved().fields[usize::from(self.entry().field)]
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.at(self.entry().parent)
    }

    /// From its parent up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| (node.index > 0).then(|| node.parent())).skip(1)
    }

    /// All its children, with punctuation, keywords and comments.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        let within = move |index: u32| (index < self.entry().end).then(|| self.at(index));
        iter::successors(within(self.index + 1), move |child| within(child.entry().end))
    }

    pub fn has_token(self, kind: &str) -> bool {
        self.tokens().any(|token| token.is(kind))
    }

    /// Its first keyword or mark, which in an operation is the operator.
    pub fn sign(self) -> &'a str {
        self.tokens().find(|token| !token.entry().is_named).map_or("", Self::text)
    }

    pub fn next_token(self) -> Option<Self> {
        let next = self.entry().end;
        (next < self.parent().entry().end).then(|| self.at(next))
    }

    pub fn previous_token(self) -> Option<Self> {
        // The node before this one is the last descendant of that token.
        let before = self.at(self.index.checked_sub(1)?);
        iter::once(before)
            .chain(before.ancestors())
            .find(|it| it.index > 0 && it.parent() == self.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.tokens().filter(|child| child.entry().is_named && !child.is_comment())
    }

    pub fn child(self, kind: &str) -> Option<Self> {
        self.children().find(|child| child.is(kind))
    }

    /// The child that a role names.
    pub fn part(self, child: Child) -> Option<Self> {
        match child {
            Child::First => self.children().next(),
            Child::Second => self.children().nth(1),
            Child::Last => self.children().last(),
            Child::In(field) => self.field(field),
        }
    }

    pub fn fields(self, field: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.field_name() == field)
    }

    pub fn field(self, field: &str) -> Option<Self> {
        self.fields(field).next()
    }

    /// Empty if there is no such field.
    pub fn field_text(self, field: &str) -> &'a str {
        self.field(field).map_or("", Self::text)
    }

    /// The children of a field, such as the statements of a body.
    pub fn within(self, field: &str) -> impl Iterator<Item = Self> {
        self.field(field).into_iter().flat_map(Self::children)
    }

    /// Itself and every named node below it, in the order of the source.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let all = (self.index..self.entry().end).map(move |index| self.at(index));
        all.filter(|node| node.entry().is_named)
    }

    /// Visits itself and the named nodes below it. `visit` says whether to go into each.
    pub fn walk(self, mut visit: impl FnMut(Self) -> bool) {
        let mut index = self.index;
        while index < self.entry().end {
            let node = self.at(index);
            let goes_in = node.entry().is_named && visit(node);
            index = if goes_in { index + 1 } else { node.entry().end };
        }
    }

    fn entry(self) -> &'a NodeEntry {
        &self.tree.entries[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}
