//! The code that a patch for a handler may edit: its own, and the helpers and tables that it uses.

use std::collections::HashSet;
use std::path::PathBuf;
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
    /// The handler's own comes first, if it is in this file.
    spans: Vec<Span>,
    pub(super) start: Option<Start>,
}

/// A handler's own code.
#[derive(Clone)]
pub(crate) enum Start {
    Function(Function),
    /// With its input, as the source spells that.
    Slice(Box<Cut>, String),
}

/// A function or a table.
struct Definition<'a> {
    file: usize,
    name: &'a str,
    span: &'a Span,
}

impl Extent {
    /// One for each file, of which the first has `start`. `checked` are the functions that are run
    /// after an edit, by their files and names. With those, what any other one uses is left out.
    pub fn all(
        files: &[Arc<SourceFile>],
        start: &Start,
        checked: Option<&[(PathBuf, String)]>,
    ) -> Vec<Self> {
        let own = match start {
            Start::Function(function) => function.span.clone(),
            Start::Slice(cut, _) => span_of(&files[0], cut),
        };
        let used = used_from(files, &own);
        let mut extents = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let mut spans = Vec::from_iter((index == 0).then(|| own.clone()));
            let here = Vec::from_iter(used.iter().filter(|it| it.file == index));
            let all = Vec::from_iter(spans.iter().chain(here.iter().map(|it| it.span)).cloned());
            let is_free = |it: &&Definition| {
                checked.is_none_or(|checked| !is_shared(file, it.name, &all, checked))
            };
            spans.extend(here.into_iter().filter(is_free).map(|it| it.span.clone()));
            let start = (index == 0).then(|| start.clone());
            extents.push(Self { file: file.clone(), spans, start });
        }
        extents
    }

    /// All the code that the handler uses, by which two versions of it are compared.
    pub fn wording(&self) -> String {
        self.spans.iter().map(|span| &self.text()[span.clone()]).collect()
    }

    pub(super) fn text(&self) -> &str {
        self.file.text()
    }

    pub(super) fn syntax(&self) -> Syntax {
        self.file.syntax
    }

    pub(super) fn has(&self, node: Node) -> bool {
        self.spans.iter().any(|span| holds(span, &node.span()))
    }

    /// The largest nodes that lie wholly within it.
    pub(super) fn roots(&self) -> Vec<Node<'_>> {
        let mut roots = Vec::new();
        self.file.root().walk(|node| {
            let overlaps = |span: &Span| span.start < node.end() && node.start() < span.end;
            roots.extend(self.has(node).then_some(node));
            !self.has(node) && self.spans.iter().any(overlaps)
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

/// What some code of the first file names, and what that names in turn.
fn used_from<'a>(files: &'a [Arc<SourceFile>], own: &Span) -> Vec<Definition<'a>> {
    let mut unused = Vec::new();
    for (file, source) in files.iter().enumerate() {
        let model = source.model();
        let functions = model.functions.iter().map(|it| (it.own_name.as_str(), &it.span));
        let all = functions.chain(model.tables());
        let others = all.filter(|(_, span)| file > 0 || !(holds(span, own) || holds(own, span)));
        unused.extend(others.map(|(name, span)| Definition { file, name, span }));
    }
    let (mut used, mut pending) = (Vec::new(), vec![(0, own.clone())]);
    while let Some((file, span)) = pending.pop() {
        let names: HashSet<&str> = files[file].model().within(&span).names().collect();
        for definition in unused.extract_if(.., |it| names.contains(it.name)) {
            pending.push((definition.file, definition.span.clone()));
            used.push(definition);
        }
    }
    used
}

fn is_shared(file: &SourceFile, name: &str, own: &[Span], checked: &[(PathBuf, String)]) -> bool {
    let model = file.model();
    let mentions = model.mentions.iter().filter(|it| it.names().any(|other| other == name));
    let mut elsewhere = mentions.filter(|it| !own.iter().any(|span| span.contains(&it.at)));
    elsewhere.any(|mention| {
        let user = model.functions.iter().find(|function| function.span.contains(&mention.at));
        user.is_some_and(|it| !checked.contains(&(it.file.clone(), file.syntax.spelt(&it.name))))
    })
}
