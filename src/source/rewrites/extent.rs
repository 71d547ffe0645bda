//! The code that a patch for a handler may edit: its own, and the helpers and tables that it uses.

use std::collections::HashSet;
use std::sync::Arc;

use super::nodes::holds;
use super::rewrite::Rewrite;
use crate::edit::Edit;
use crate::source::file::SourceFile;
use crate::source::model::{Function, Span};
use crate::source::slice::{Cut, Purpose};
use crate::source::syntax::Syntax;
use crate::source::table::Role;
use crate::source::tree::Node;

/// Such code in one file.
pub(crate) struct Extent {
    pub file: Arc<SourceFile>,
    /// The handler's own, if it is in this file.
    pub own: Option<Span>,
    pub used: Vec<Used>,
    pub(super) start: Option<Start>,
}

/// A handler's own code.
#[derive(Clone)]
pub(crate) enum Start {
    Function(Box<Function>),
    /// With its input, as the source spells that.
    Slice(Box<Cut>, String),
}

/// A function, or a statement that fills a table.
#[derive(Clone)]
pub(crate) struct Used {
    pub name: String,
    pub span: Span,
}

impl Extent {
    /// One for each file, of which the first has `start`.
    pub fn all(files: &[Arc<SourceFile>], start: &Start) -> Vec<Self> {
        let own = match start {
            Start::Function(function) => function.span.clone(),
            Start::Slice(cut, _) => span_of(&files[0], cut),
        };
        let used = used_from(files, &own);
        let in_file = |((index, file), used): ((usize, &Arc<SourceFile>), _)| Self {
            file: file.clone(),
            own: (index == 0).then(|| own.clone()),
            used,
            start: (index == 0).then(|| start.clone()),
        };
        files.iter().enumerate().zip(used).map(in_file).collect()
    }

    fn spans(&self) -> impl Iterator<Item = &Span> {
        self.own.iter().chain(self.used.iter().map(|it| &it.span))
    }

    /// All the code that the handler uses, by which two versions of it are compared.
    pub fn wording(&self) -> String {
        self.spans().map(|span| &self.text()[span.clone()]).collect()
    }

    pub(super) fn text(&self) -> &str {
        self.file.text()
    }

    pub(super) fn syntax(&self) -> Syntax {
        self.file.syntax
    }

    pub(super) fn has(&self, node: Node) -> bool {
        self.spans().any(|span| holds(span, &node.span()))
    }

    /// The largest nodes that lie wholly within it.
    pub(super) fn roots(&self) -> Vec<Node<'_>> {
        let mut roots = Vec::new();
        self.file.root().walk(|node| {
            let overlaps = |span: &Span| span.start < node.end() && node.start() < span.end;
            roots.extend(self.has(node).then_some(node));
            !self.has(node) && self.spans().any(overlaps)
        });
        roots
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.roots().into_iter().flat_map(Node::descendants)
    }

    /// `None` if there are no edits.
    pub(super) fn rewrite(&self, edits: Vec<Edit>) -> Option<Rewrite> {
        (!edits.is_empty()).then(|| Rewrite { file: self.file.clone(), edits })
    }
}

/// A writer's own span ends with its number, and the text with the suffix is a part of it too.
fn span_of(file: &SourceFile, cut: &Cut) -> Span {
    let Span { start, end } = cut.span;
    let around = file.root().descendants().filter(|it| it.start() < end && end <= it.end());
    let with_text = around.filter(|it| it.descendants().any(|inner| inner.role() == Role::Text));
    match with_text.last().filter(|_| matches!(cut.purpose, Purpose::Writes { .. })) {
        Some(writing) => start.min(writing.start())..writing.end(),
        None => start..end,
    }
}

/// For each file, what some code of the first names there, and what that names in turn.
fn used_from(files: &[Arc<SourceFile>], own: &Span) -> Vec<Vec<Used>> {
    let mut unused = Vec::new();
    for (file, source) in files.iter().enumerate() {
        let model = source.model();
        let functions = model.functions.iter().map(|it| (it.own_name.as_str(), &it.span));
        let all = functions.chain(model.tables());
        let others = all.filter(|(_, span)| file > 0 || !(holds(span, own) || holds(own, span)));
        unused.extend(others.map(|(name, span)| (file, name, span)));
    }
    let (mut used, mut pending) = (vec![Vec::new(); files.len()], vec![(0, own)]);
    while let Some((user, span)) = pending.pop() {
        let names: HashSet<&str> = files[user].model().within(span).names().collect();
        for (file, name, span) in unused.extract_if(.., |(_, name, _)| names.contains(name)) {
            pending.push((file, span));
            used[file].push(Used { name: name.to_owned(), span: span.clone() });
        }
    }
    used
}
