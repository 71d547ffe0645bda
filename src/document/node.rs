//! Moving about in a document.

use std::ops::Range;

use super::tape::{Document, Kind, Shape, Slot, Standing, Style};

/// A value and its bytes in the source. An alias is the same node as its anchor.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    index: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub key: Node<'a>,
    pub value: Node<'a>,
    /// How many merge keys it came through.
    pub merges: usize,
}

impl Document<'_> {
    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.document, other.document) && self.index == other.index
    }
}

impl<'a> Entry<'a> {
    pub fn name(&self) -> &'a str {
        self.key.text().unwrap_or_default()
    }
}

impl<'a> Node<'a> {
    pub fn shape(self) -> Shape {
        match self.slot().kind {
            Kind::Scalar(style, _) => Shape::Scalar(style),
            Kind::Map => Shape::Map,
            Kind::List | Kind::Alias => Shape::List,
        }
    }

    pub fn is_map(self) -> bool {
        self.shape() == Shape::Map
    }

    pub fn is_collection(self) -> bool {
        !matches!(self.shape(), Shape::Scalar(_))
    }

    pub fn text(self) -> Option<&'a str> {
        self.document.text(self.slot())
    }

    pub fn span(self) -> Range<usize> {
        self.slot().start as usize..self.slot().end as usize
    }

    /// The whole text that the span is of.
    pub fn source(self) -> &'a str {
        self.document.source
    }

    /// The node as it is written.
    pub fn raw(self) -> &'a str {
        self.source().get(self.span()).unwrap_or_default()
    }

    /// Such as `!Ref` or `!!str`.
    pub fn tag(self) -> Option<&'a str> {
        self.document.tag(self.index)
    }

    pub fn standing(self) -> Standing {
        self.slot().standing
    }

    /// Whether a key that it repeats has several values, and not one that replaces another.
    pub fn has_alternatives(self) -> bool {
        self.document.has_alternatives
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children(Kind::List)
    }

    /// In the order written, with duplicates, and with merged maps' entries in place of `<<`.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        Entries { current: (self.children(Kind::Map), 0), waiting: Vec::new() }
    }

    /// Each key and value that is written anywhere inside it, much more quickly than by a walk.
    pub fn written_inside(self) -> impl Iterator<Item = Self> {
        let end = if self.is_collection() { self.slot().link } else { 0 };
        let target = move |index: u32| {
            let slot = self.document.slots[index as usize];
            Self { index: if slot.kind == Kind::Alias { slot.link } else { index }, ..self }
        };
        (self.index + 1..end).map(target).filter(|node| !node.is_collection())
    }

    /// The last value written for a key.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().filter(|entry| entry.key.text() == Some(key)).last().map(|it| it.value)
    }

    pub fn has(self, key: &str) -> bool {
        self.entries().any(|entry| entry.key.text() == Some(key))
    }

    pub fn has_any(self, keys: &[&str]) -> bool {
        self.entries().any(|entry| keys.contains(&entry.name()))
    }

    /// The text under a key.
    pub fn text_of(self, key: &str) -> Option<&'a str> {
        self.get(key)?.text()
    }

    fn slot(self) -> Slot {
        self.document.slots[self.index as usize]
    }

    /// None, unless the node is of this kind.
    fn children(self, kind: Kind) -> Children<'a> {
        let slot = self.slot();
        let end = if slot.kind == kind { slot.link } else { 0 };
        Children { document: self.document, next: self.index + 1, end }
    }
}

struct Children<'a> {
    document: &'a Document<'a>,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        if self.next >= self.end {
            return None;
        }
        let (own, slot) = (self.next, self.document.slots[self.next as usize]);
        self.next = if matches!(slot.kind, Kind::List | Kind::Map) { slot.link } else { own + 1 };
        let index = if slot.kind == Kind::Alias { slot.link } else { own };
        Some(Node { document: self.document, index })
    }
}

/// Each map that is being read comes with the number of merge keys that led to it.
struct Entries<'a> {
    current: (Children<'a>, usize),
    waiting: Vec<(Children<'a>, usize)>,
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    fn next(&mut self) -> Option<Entry<'a>> {
        loop {
            let (children, merges) = (&mut self.current.0, self.current.1);
            let (Some(key), Some(value)) = (children.next(), children.next()) else {
                self.current = self.waiting.pop()?;
                continue;
            };
            if key.span().len() != 2
                || key.text() != Some("<<")
                || key.shape() != Shape::Scalar(Style::Plain)
            {
                return Some(Entry { key, value, merges });
            }
            let merged = |map: Node<'a>| (map.children(Kind::Map), merges + 1);
            self.waiting.push(std::mem::replace(&mut self.current, merged(value)));
            // Of several maps the first wins, so it must come last.
            self.waiting.extend(value.items().map(merged));
        }
    }
}
