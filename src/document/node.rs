//! The tree that a document is read into.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// A value and its bytes in the source. An alias is the same node as its anchor.
pub(crate) struct Node<'a> {
    pub content: Content<'a>,
    pub span: Range<usize>,
    /// Such as `!Ref` or `!!str`.
    pub tag: Option<String>,
    pub has_anchor: bool,
    /// Nodes and levels from here down, with aliases expanded.
    pub(super) size: usize,
    pub(super) depth: usize,
}

pub(crate) enum Content<'a> {
    Scalar {
        text: Cow<'a, str>,
        style: Style,
    },
    List(Vec<Rc<Node<'a>>>),
    /// In the order written, with duplicates, and with merged maps' entries in place of `<<`.
    Map(Vec<Entry<'a>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Plain,
    Quoted,
    Block,
}

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub key: Rc<Node<'a>>,
    pub value: Rc<Node<'a>>,
    /// How many merge keys it came through.
    pub merges: usize,
}

impl<'a> Node<'a> {
    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Rc<Node<'a>>] {
        match &self.content {
            Content::List(items) => items,
            _ => &[],
        }
    }

    pub fn entries(&self) -> &[Entry<'a>] {
        match &self.content {
            Content::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The last value written for a key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries()
            .iter()
            .rev()
            .find(|entry| entry.key.text() == Some(key))
            .map(|entry| &*entry.value)
    }
}
