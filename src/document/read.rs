//! Reads YAML and JSON, within limits.

use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{Event, Options, Parser, ScalarStyle, ScanError, Span, StrInput, Tag};

use super::pieces::pieces;
use super::tape::{Builder, Document, Standing, Style};

pub(super) const MOST_DEPTH: usize = 128;
/// How many nodes aliases may add to a document, beyond one for each of its bytes.
const MOST_ALIASED: usize = 1_000_000;

/// Why a document has no tree.
#[derive(Clone)]
pub(crate) enum Unreadable {
    Syntax {
        at: usize,
        words: String,
    },
    Limit {
        at: usize,
        words: String,
    },
    /// A mapping as a key, which is what an unquoted `{{ value }}` is.
    Template,
}

impl Unreadable {
    pub(super) fn too_deep(at: usize) -> Self {
        Self::Limit { at, words: format!("values are nested more than {MOST_DEPTH} deep") }
    }
}

/// The documents in one of a text's [`pieces`], which is nearly always one. A refusal is the last.
pub(crate) fn read(
    source: &str,
    piece: Range<usize>,
) -> impl Iterator<Item = Result<Document<'_>, Unreadable>> {
    let mut reader = Some(Reader::new(source, piece));
    std::iter::from_fn(move || {
        let document = reader.as_mut()?.document().transpose();
        if !matches!(document, Some(Ok(_))) {
            reader = None;
        }
        document
    })
}

/// Those of a text's documents that can be read.
pub(crate) fn read_all(source: &str) -> Vec<Document<'_>> {
    pieces(source).into_iter().flat_map(|piece| read(source, piece)).flatten().collect()
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    source: &'a str,
    piece: Range<usize>,
    builder: Builder<'a>,
    /// Each anchor's node, or `None` while that is still open.
    anchors: HashMap<usize, Option<(usize, Extent)>>,
    alias_budget: usize,
}

/// Nodes and levels from a node down, with aliases expanded.
#[derive(Clone, Copy)]
struct Extent {
    size: usize,
    depth: usize,
}

enum Read {
    Node(Extent),
    /// The collection that was open ends at this byte.
    End(usize),
}

impl<'a> Reader<'a> {
    fn new(source: &'a str, piece: Range<usize>) -> Self {
        let mut options = Options::default();
        options.emit_comments = false;
        // The default refuses a JSON key of a thousand characters.
        options.simple_key_max_lookahead = 1 << 16;
        Self {
            parser: Parser::new_from_str_with_options(&source[piece.clone()], options),
            source,
            builder: Builder::new(source),
            anchors: HashMap::new(),
            alias_budget: MOST_ALIASED + piece.len(),
            piece,
        }
    }

    fn document(&mut self) -> Result<Option<Document<'a>>, Unreadable> {
        self.anchors.clear();
        loop {
            match self.event()?.0 {
                Event::StreamEnd { .. } => return Ok(None),
                Event::DocumentStart { .. } => break,
                _ => {}
            }
        }
        self.node(0)?;
        // Junk after the value is an error of this document.
        self.event()?;
        Ok(Some(std::mem::replace(&mut self.builder, Builder::new(self.source)).finish()))
    }

    // An event is large, and would otherwise be copied twice.
    #[inline(always)]
    fn event(&mut self) -> Result<(Event<'a>, Range<usize>), Unreadable> {
        let offset = self.piece.start;
        let bytes = |span: Span| span.byte_range().unwrap_or(0..0);
        let shifted = |span: Range<usize>| offset + span.start..offset + span.end;
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, shifted(bytes(span)))),
            Some(Err(error)) => Err(self.refusal(&error)),
            None => Ok((Event::stream_end(), self.piece.end..self.piece.end)),
        }
    }

    fn refusal(&self, error: &ScanError) -> Unreadable {
        let at = self.piece.end.min(self.piece.start + error.marker().byte_offset().unwrap_or(0));
        let words = error.info();
        if words.contains("recursion limit") {
            Unreadable::too_deep(at)
        } else {
            Unreadable::Syntax { at, words }
        }
    }

    fn node(&mut self, level: usize) -> Result<Read, Unreadable> {
        let (event, span) = self.event()?;
        let (start, index) = (span.start, self.builder.count());
        if level > MOST_DEPTH {
            return Err(Unreadable::too_deep(start));
        }
        let (anchor, tag) =
            (event.anchor_id().filter(|id| *id != 0), event.tag().map(Tag::original));
        // A long text costs as much to look at as several short ones.
        let weight = 1 + span.len() / 64;
        let is_scalar = matches!(event, Event::Scalar { .. });
        let node = match event {
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, span, level),
            Event::Scalar { value, style, .. } => {
                self.builder.scalar(span, &value, style_of(style))
            }
            Event::SequenceStart { .. } => self.builder.open_list(start),
            Event::MappingStart { .. } if self.source[start..].starts_with("{{") => {
                return Err(Unreadable::Template);
            }
            Event::MappingStart { .. } => self.builder.open_map(start),
            _ => return Ok(Read::End(span.end)),
        };
        node.tagged(tag.as_deref());
        if let Some(id) = anchor {
            node.standing(Standing::Anchored);
            self.anchors.insert(id, None);
        }
        let extent =
            if is_scalar { Extent { size: weight, depth: 1 } } else { self.children(level)? };
        self.anchors.extend(anchor.map(|id| (id, Some((index, extent)))));
        Ok(Read::Node(extent))
    }

    /// Reads to the end of the collection that is open.
    fn children(&mut self, level: usize) -> Result<Extent, Unreadable> {
        let mut extent = Extent { size: 1, depth: 1 };
        loop {
            match self.node(level + 1)? {
                Read::Node(child) => {
                    extent.size += child.size;
                    extent.depth = extent.depth.max(child.depth + 1);
                }
                Read::End(end) => {
                    self.builder.close(end);
                    return Ok(extent);
                }
            }
        }
    }

    fn alias(&mut self, id: usize, span: Range<usize>, level: usize) -> Result<Read, Unreadable> {
        let at = span.start;
        let Some(Some((target, extent))) = self.anchors.get(&id).copied() else {
            let words = "this alias is inside the value that it stands for".into();
            return Err(Unreadable::Limit { at, words });
        };
        let too_many = || Unreadable::Limit {
            at,
            words: format!("aliases expand to more than {MOST_ALIASED} values"),
        };
        self.alias_budget = self.alias_budget.checked_sub(extent.size).ok_or_else(too_many)?;
        if level + extent.depth > MOST_DEPTH {
            return Err(Unreadable::too_deep(at));
        }
        self.builder.alias(span, target);
        Ok(Read::Node(extent))
    }
}

fn style_of(style: ScalarStyle) -> Style {
    match style {
        ScalarStyle::Plain { .. } => Style::Plain,
        ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => Style::Quoted,
        _ => Style::Block,
    }
}
