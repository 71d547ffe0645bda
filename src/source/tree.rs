//! A parsed source file, as plain nodes. Nothing else sees tree-sitter's own types.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use tree_sitter::{Language, Parser};

use super::component::{is_component, scripts_of};
use crate::error::{Context, Error, Result};
use crate::files::{self, shown};
use crate::printable::printable;

/// In MiB.
const LARGEST_FILE: u64 = 4;
/// Each operator of a chain such as `a + b + c` is a level.
const DEEPEST_NESTING: usize = 1000;

pub(super) struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    language: Language,
    /// Each node comes before its children, so that its descendants are a slice.
    entries: Vec<Entry>,
}

struct Entry {
    kind: u16,
    /// Zero if it is in no field of its parent.
    field: u16,
    is_named: bool,
    is_faulty: bool,
    span: Range<usize>,
    line: usize,
    parent: usize,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    file: &'a SourceFile,
    index: usize,
}

pub(crate) fn read(path: &Path) -> Result<String> {
    let reading = || format!("cannot read {}", printable(&shown(path)));
    let found = fs::metadata(path).context(reading())?;
    if !found.is_file() || found.len() > LARGEST_FILE << 20 {
        let why = format!("{}: it must be a source file of at most {LARGEST_FILE} MiB", reading());
        return Err(Error::unsuited(why));
    }
    let text = encoding_rs::UTF_8.decode(&files::read(path)?).0.into_owned();
    Ok(if is_component(path) { scripts_of(&text) } else { text })
}

impl SourceFile {
    pub fn parse(path: &Path, text: String, language: Language) -> Result<Self> {
        let mut parser = Parser::new();
        parser.set_language(&language).expect("the grammars suit this tree-sitter");
        let tree = parser.parse(&text, None).expect("the parser has a language");
        let (mut cursor, mut entries) = (tree.walk(), Vec::<Entry>::new());
        let mut open: Vec<usize> = Vec::new();
        loop {
            let node = cursor.node();
            let line = node.start_position().row + 1;
            if open.len() > DEEPEST_NESTING {
                let file = printable(&shown(path));
                return Err(Error::unsuited(format!(
                    "{file}:{line}: the code is nested more than {DEEPEST_NESTING} levels deep"
                )));
            }
            entries.push(Entry {
                kind: node.kind_id(),
                field: cursor.field_id().map_or(0, u16::from),
                is_named: node.is_named(),
                is_faulty: node.is_error() || node.is_missing(),
                span: text.floor_char_boundary(node.start_byte())
                    ..text.ceil_char_boundary(node.end_byte()),
                line,
                parent: open.last().copied().unwrap_or(0),
                end: 0,
            });
            open.push(entries.len() - 1);
            if cursor.goto_first_child() {
                continue;
            }
            loop {
                let Some(closed) = open.pop() else { unreachable!("the root is closed last") };
                entries[closed].end = entries.len();
                if cursor.goto_next_sibling() {
                    break;
                }
                if !cursor.goto_parent() {
                    return Ok(Self { path: path.to_owned(), text, language, entries });
                }
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { file: self, index: 0 }
    }

    /// The first place within `span` that does not parse.
    pub fn faulty_line(&self, span: &Range<usize>) -> Option<usize> {
        let is_within = |entry: &Entry| (span.start..=span.end).contains(&entry.span.start);
        let outer = self.entries.iter().position(|entry| entry.is_faulty && is_within(entry))?;
        // A fault can spoil all that is around it, and the innermost one is nearest to its cause.
        let mut inner = self.entries[outer + 1..self.entries[outer].end].iter();
        Some(inner.find(|entry| entry.is_faulty).unwrap_or(&self.entries[outer]).line)
    }

    pub fn syntax_error(&self, span: &Range<usize>) -> Option<Error> {
        let line = self.faulty_line(span)?;
        let words: String =
            self.text.lines().nth(line - 1).unwrap_or("").chars().take(80).collect();
        Some(Error::unsuited(format!(
            "{}:{line}: syntax error; correct it, so that the function can be lifted:\n    {}",
            printable(&shown(&self.path)),
            printable(words.trim())
        )))
    }
}

impl<'a> Node<'a> {
    pub fn kind(self) -> &'a str {
        self.file.language.node_kind_for_id(self.entry().kind).unwrap_or("ERROR")
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind() == kind
    }

    pub fn is_any(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn is_comment(self) -> bool {
        self.is_any(&["comment", "line_comment", "block_comment"])
    }

    pub fn text(self) -> &'a str {
        &self.file.text[self.span()]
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

    pub fn line(self) -> usize {
        self.entry().line
    }

    /// The field of its parent that it is in, or nothing.
    pub fn role(self) -> &'a str {
        self.file.language.field_name_for_id(self.entry().field).unwrap_or_default()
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
        let within = move |index: usize| (index < self.entry().end).then(|| self.at(index));
        iter::successors(within(self.index + 1), move |child| within(child.entry().end))
    }

    pub fn has_token(self, kind: &str) -> bool {
        self.tokens().any(|token| token.is(kind))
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

    pub fn fields(self, role: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.role() == role)
    }

    pub fn field(self, role: &str) -> Option<Self> {
        self.fields(role).next()
    }

    /// Empty if there is no such field.
    pub fn field_text(self, role: &str) -> &'a str {
        self.field(role).map_or("", Self::text)
    }

    /// The children of a field, such as the statements of a body.
    pub fn within(self, role: &str) -> impl Iterator<Item = Self> {
        self.field(role).into_iter().flat_map(Self::children)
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

    fn entry(self) -> &'a Entry {
        &self.file.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}
