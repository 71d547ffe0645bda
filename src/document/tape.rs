//! How a document is stored: its nodes in one flat list, so that the densest file stays small.

use std::ops::Range;

/// The tag of a value that is not known.
pub(crate) const UNKNOWN: &str = "!Unknown";

/// One YAML or JSON value, or anything else that was built in its likeness.
pub(crate) struct Document<'a> {
    pub(super) source: &'a str,
    /// In the order of the text. A collection is followed by all that it holds.
    pub(super) slots: Vec<Slot>,
    /// The scalars that are not spelt out in the source, end to end, and where each one is.
    decoded: String,
    decoded_spans: Vec<Range<u32>>,
    /// Whether a repeated key is one of several values, as the branches of a template are.
    pub(super) has_alternatives: bool,
    /// By slot, in order.
    tags: Vec<(u32, Box<str>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub start: u32,
    pub end: u32,
    /// The slot after a collection's last, an alias's target, or a decoded scalar's number.
    pub link: u32,
    pub kind: Kind,
    pub standing: Standing,
    has_tag: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Scalar(Style, Storage),
    List,
    Map,
    Alias,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    AsWritten,
    BetweenQuotes,
    Decoded,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Scalar(Style),
    List,
    Map,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Plain,
    Quoted,
    Block,
}

/// How a node comes to be where it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Written,
    /// It has an anchor, so aliases may use it too.
    Anchored,
    /// It was looked up elsewhere in the file, where others may find it too.
    LookedUp,
    /// It is the default of the variable that is written in its place.
    Default,
}

impl Document<'_> {
    pub(super) fn text(&self, slot: Slot) -> Option<&str> {
        let (start, end) = (slot.start as usize, slot.end as usize);
        match slot.kind {
            Kind::Scalar(_, Storage::AsWritten) => self.source.get(start..end),
            Kind::Scalar(_, Storage::BetweenQuotes) => self.source.get(start + 1..end - 1),
            Kind::Scalar(_, Storage::Decoded) => {
                let span = &self.decoded_spans[slot.link as usize];
                self.decoded.get(span.start as usize..span.end as usize)
            }
            _ => None,
        }
    }

    pub(super) fn tag(&self, index: u32) -> Option<&str> {
        if !self.slots[index as usize].has_tag {
            return None;
        }
        let found = self.tags.binary_search_by_key(&index, |(tagged, _)| *tagged).ok()?;
        Some(&self.tags[found].1)
    }
}

/// Makes a document from its nodes, in order. A map's are its keys and values by turns.
pub(crate) struct Builder<'a> {
    document: Document<'a>,
    open: Vec<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str) -> Self {
        let document = Document {
            source,
            slots: Vec::new(),
            decoded: String::new(),
            decoded_spans: Vec::new(),
            has_alternatives: false,
            tags: Vec::new(),
        };
        Self { document, open: Vec::new() }
    }

    pub(super) fn with_alternatives(source: &'a str) -> Self {
        let mut builder = Self::new(source);
        builder.document.has_alternatives = true;
        builder
    }

    /// How many nodes there are so far, which is also the next one's number.
    pub fn count(&self) -> usize {
        self.document.slots.len()
    }

    pub fn scalar(&mut self, span: Range<usize>, text: &str, style: Style) -> &mut Self {
        let document = &mut self.document;
        let written = document.source.get(span.clone());
        let inside = written.and_then(|written| written.get(1..written.len().checked_sub(1)?));
        let link = document.decoded_spans.len();
        let storage = if written == Some(text) {
            Storage::AsWritten
        } else if inside == Some(text) {
            Storage::BetweenQuotes
        } else {
            let start = document.decoded.len() as u32;
            document.decoded.push_str(text);
            document.decoded_spans.push(start..document.decoded.len() as u32);
            Storage::Decoded
        };
        self.push(Kind::Scalar(style, storage), span, link)
    }

    /// A value that is not known before the file is rendered or deployed.
    pub fn unknown(&mut self, span: Range<usize>) {
        self.push(Kind::Scalar(Style::Plain, Storage::AsWritten), span, 0).tagged(Some(UNKNOWN));
    }

    pub fn open_list(&mut self, start: usize) -> &mut Self {
        self.open.push(self.count());
        self.push(Kind::List, start..start, 0)
    }

    pub fn open_map(&mut self, start: usize) -> &mut Self {
        self.open.push(self.count());
        self.push(Kind::Map, start..start, 0)
    }

    pub fn close(&mut self, end: usize) {
        let after = self.count() as u32;
        if let Some(index) = self.open.pop() {
            let slot = &mut self.document.slots[index];
            (slot.end, slot.link) = (slot.start.max(end as u32), after);
        }
    }

    pub(super) fn alias(&mut self, span: Range<usize>, target: usize) {
        self.push(Kind::Alias, span, target);
    }

    /// Gives the latest node a tag.
    pub fn tagged(&mut self, tag: Option<&str>) -> &mut Self {
        let index = self.count().saturating_sub(1) as u32;
        if let (Some(tag), Some(slot)) = (tag, self.document.slots.last_mut()) {
            slot.has_tag = true;
            self.document.tags.push((index, tag.into()));
        }
        self
    }

    /// Says how the latest node comes to be here.
    pub fn standing(&mut self, standing: Standing) {
        if let Some(slot) = self.document.slots.last_mut() {
            slot.standing = standing;
        }
    }

    pub fn finish(mut self) -> Document<'a> {
        while !self.open.is_empty() {
            self.close(self.document.source.len());
        }
        if self.count() == 0 {
            self.scalar(0..0, "", Style::Plain);
        }
        self.document
    }

    fn push(&mut self, kind: Kind, span: Range<usize>, link: usize) -> &mut Self {
        self.document.slots.push(Slot {
            start: span.start as u32,
            end: span.end.max(span.start) as u32,
            link: link as u32,
            kind,
            standing: Standing::Written,
            has_tag: false,
        });
        self
    }
}

const _: () = assert!(size_of::<Slot>() == 16, "a node may take as few as two bytes of a file");
