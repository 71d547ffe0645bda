//! Builds one tree for each document, within limits.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use granit_parser::{Event, Options, Parser, ScalarStyle, ScanError, Span, StrInput, Tag};

use super::{Content, Entry, Node, Style};

const MOST_DEPTH: usize = 128;
/// How many nodes aliases may add to a file, beyond a few for each of its bytes.
const MOST_ALIASED: usize = 1_000_000;

/// Why a document has no tree.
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

pub(crate) struct Documents<'a> {
    parser: Parser<'a, StrInput<'a>>,
    source: &'a str,
    /// `None` while the anchor's node is still open.
    anchors: HashMap<usize, Option<Rc<Node<'a>>>>,
    alias_budget: usize,
    is_done: bool,
}

impl<'a> Documents<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut options = Options::default();
        options.emit_comments = false;
        // The default refuses a JSON key of a thousand characters.
        options.simple_key_max_lookahead = 1 << 16;
        let parser = Parser::new_from_str_with_options(source, options);
        Self {
            parser,
            source,
            anchors: HashMap::new(),
            alias_budget: MOST_ALIASED + source.len(),
            is_done: false,
        }
    }

    fn event(&mut self) -> Result<(Event<'a>, Range<usize>), Unreadable> {
        let bytes = |span: Span| span.byte_range().unwrap_or(0..0);
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, bytes(span))),
            Some(Err(error)) => Err(self.refusal(&error)),
            None => Ok((Event::stream_end(), self.source.len()..self.source.len())),
        }
    }

    fn refusal(&self, error: &ScanError) -> Unreadable {
        let at = error.marker().byte_offset().unwrap_or(0).min(self.source.len());
        let words = error.info();
        if words.contains("recursion limit") {
            too_deep(at)
        } else {
            Unreadable::Syntax { at, words }
        }
    }

    /// The node that starts with the next event, or the end of the collection that is open.
    fn node(&mut self, level: usize) -> Result<Result<Rc<Node<'a>>, usize>, Unreadable> {
        let (event, span) = self.event()?;
        let (start, anchor) = (span.start, event.anchor_id().filter(|id| *id != 0));
        if level > MOST_DEPTH {
            return Err(too_deep(start));
        }
        self.anchors.extend(anchor.map(|id| (id, None)));
        let tag = event.tag().map(Tag::original);
        let mut children = Vec::new();
        let (content, end) = match event {
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, start, level).map(Ok),
            Event::Scalar { value, style, .. } => {
                let style = match style {
                    ScalarStyle::Plain { .. } => Style::Plain,
                    ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => {
                        Style::Quoted
                    }
                    _ => Style::Block,
                };
                (Content::Scalar { text: value, style }, span.end)
            }
            Event::SequenceStart { .. } => {
                let end = self.children(level, &mut children)?;
                (Content::List(children), end)
            }
            Event::MappingStart { .. } => {
                let end = self.children(level, &mut children)?;
                (Content::Map(self.entries(children, start)?), end)
            }
            _ => return Ok(Err(span.end)),
        };
        let mut node = Node {
            content,
            span: start..end.max(start),
            tag,
            has_anchor: anchor.is_some(),
            size: 1,
            depth: 1,
        };
        let below = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
        (node.size, node.depth) = below.fold((1, 1), |(size, depth), child| {
            (size + child.size, usize::max(depth, child.depth + 1))
        });
        let node = Rc::new(node);
        self.anchors.extend(anchor.map(|id| (id, Some(node.clone()))));
        Ok(Ok(node))
    }

    /// Reads to the end of a collection, and tells where that is.
    fn children(
        &mut self,
        level: usize,
        children: &mut Vec<Rc<Node<'a>>>,
    ) -> Result<usize, Unreadable> {
        loop {
            match self.node(level + 1)? {
                Ok(child) => children.push(child),
                Err(end) => return Ok(end),
            }
        }
    }

    fn entries(
        &mut self,
        children: Vec<Rc<Node<'a>>>,
        start: usize,
    ) -> Result<Vec<Entry<'a>>, Unreadable> {
        let mut entries = Vec::with_capacity(children.len() / 2);
        let mut children = children.into_iter();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            match &key.content {
                Content::Map(_)
                    if self.source.get(start..).is_some_and(|rest| rest.starts_with("{{")) =>
                {
                    return Err(Unreadable::Template);
                }
                Content::Scalar { text, style: Style::Plain } if text == "<<" => {
                    // Of several maps the first wins, and here the last entry does.
                    let maps = [&value].into_iter().chain(value.items().iter().rev());
                    entries.extend(
                        maps.flat_map(|map| map.entries())
                            .map(|entry| Entry { merges: entry.merges + 1, ..entry.clone() }),
                    );
                }
                _ => entries.push(Entry { key, value, merges: 0 }),
            }
        }
        Ok(entries)
    }

    fn alias(&mut self, id: usize, at: usize, level: usize) -> Result<Rc<Node<'a>>, Unreadable> {
        let Some(Some(node)) = self.anchors.get(&id) else {
            return Err(Unreadable::Limit {
                at,
                words: "this alias is inside the value that it stands for".into(),
            });
        };
        let too_many = || Unreadable::Limit {
            at,
            words: format!("aliases expand to more than {MOST_ALIASED} values"),
        };
        self.alias_budget = self.alias_budget.checked_sub(node.size).ok_or_else(too_many)?;
        if level + node.depth > MOST_DEPTH { Err(too_deep(at)) } else { Ok(node.clone()) }
    }

    fn document(&mut self) -> Result<Option<Rc<Node<'a>>>, Unreadable> {
        self.anchors.clear();
        loop {
            match self.event()?.0 {
                Event::StreamEnd { .. } => return Ok(None),
                Event::DocumentStart { .. } => {
                    let root = self.node(0)?.ok();
                    // Junk after the value is an error of this document.
                    return self.event().map(|_| root);
                }
                _ => {}
            }
        }
    }
}

impl<'a> Iterator for Documents<'a> {
    type Item = Result<Rc<Node<'a>>, Unreadable>;

    /// After a syntax error it goes on with the next document. Any other refusal is the last item.
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let document = self.document().transpose();
        self.is_done = match document {
            Some(Ok(_)) => false,
            Some(Err(Unreadable::Syntax { .. })) => {
                !matches!(self.parser.proceed_next_document(), Ok(true))
            }
            _ => true,
        };
        document
    }
}

fn too_deep(at: usize) -> Unreadable {
    Unreadable::Limit { at, words: format!("values are nested more than {MOST_DEPTH} deep") }
}
