//! Each text that a file writes, with the names around it.

use std::cell::LazyCell;
use std::ops::Range;

use crate::document::{Node, Origin, masked, outline, pieces, read};
use crate::lint::signs;

/// How many strings a document may be inside.
const MOST_DEPTH: usize = 3;

/// A key or a value.
#[derive(Clone)]
pub(super) struct Written {
    pub span: Range<usize>,
    pub text: String,
    /// The keys that lead to it, innermost first.
    pub keys: Vec<String>,
    /// Those of the objects and containers that it is in.
    pub names: Vec<String>,
}

/// Takes the bytes of a text.
pub(super) type Filter<'f> = &'f dyn Fn(&Range<usize>) -> bool;

pub(super) fn written_in(text: &str, is_wanted: Filter) -> Vec<Written> {
    let mut walk = Walk {
        is_wanted,
        keys: Vec::new(),
        names: Vec::new(),
        origins: Vec::new(),
        found: Vec::new(),
    };
    walk.text(text);
    walk.found
}

struct Walk<'f> {
    is_wanted: Filter<'f>,
    /// Outermost first, as are the origins.
    keys: Vec<String>,
    names: Vec<String>,
    origins: Vec<Origin>,
    found: Vec<Written>,
}

impl Walk<'_> {
    fn text(&mut self, text: &str) {
        let masked_text = LazyCell::new(|| masked(text));
        for piece in pieces(text).into_iter().filter(|it| !signs::is_definition(&text[it.clone()]))
        {
            let documents = match read(text, piece.clone()).next() {
                Some(Ok(document)) => vec![document],
                _ => outline(text, &masked_text, piece),
            };
            documents.iter().for_each(|document| self.node(document.root()));
        }
    }

    fn node(&mut self, node: Node) {
        if let Some(text) = node.text() {
            self.scalar(node, text);
            if self.origins.len() < MOST_DEPTH && text.contains(':') && text.contains(['\n', '{']) {
                self.origins.push(Origin::of(node));
                self.text(text);
                self.origins.pop();
            }
            return;
        }
        let (key_count, name_count) = (self.keys.len(), self.names.len());
        let holders = [Some(node), node.get("metadata"), node.get("target")];
        self.names.extend(
            holders.into_iter().flatten().filter_map(|it| it.text_of("name")).map(String::from),
        );
        self.names.extend(node.text_of("kind").map(String::from));
        node.items().for_each(|item| self.node(item));
        // The value of a JSON patch is at the patch's path.
        let patched = node.text_of("path").filter(|_| node.has("op"));
        for entry in node.entries() {
            self.scalar(entry.key, entry.name());
            match patched.filter(|_| entry.name() == "value") {
                Some(path) => self.keys.extend(
                    path.split('/').filter(|it| it.contains(char::is_alphabetic)).map(String::from),
                ),
                None => self.keys.push(entry.name().to_owned()),
            }
            self.node(entry.value);
            self.keys.truncate(key_count);
        }
        self.names.truncate(name_count);
    }

    fn scalar(&mut self, node: Node, text: &str) {
        let span = self.origins.iter().rev().fold(node.span(), |span, origin| origin.span(&span));
        if (self.is_wanted)(&span) {
            let keys = self.keys.iter().rev().cloned().collect();
            self.found.push(Written {
                span,
                text: text.to_owned(),
                keys,
                names: self.names.clone(),
            });
        }
    }
}
