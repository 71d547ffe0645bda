//! The changes to a file's text that repair a field.

use super::cursor::Field;
use crate::document::{Node, Plain, Shape, Standing, Style};
use crate::edit::Edit;

/// How a replacement is written.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lint) enum Quoting {
    Number,
    Text,
}

impl Field<'_> {
    /// An edit that puts another scalar in this one's place.
    pub fn replacement(&self, text: &str, quoting: Quoting) -> Option<Edit> {
        let Shape::Scalar(style) = self.node.shape() else { return None };
        if !is_bare(self.node) || style == Style::Block {
            return None;
        }
        let quote = match (quoting, style) {
            (Quoting::Number, _) => "",
            (_, Style::Quoted) => self.node.raw().get(..1)?,
            _ if self.schema.resolve(text) == Plain::Text => "",
            _ => "\"",
        };
        Some(Edit { span: self.node.span(), text: format!("{quote}{text}{quote}") })
    }

    /// An edit that leaves a list's only item in its place, and keeps any comment.
    pub fn unlisted(&self, item: Node) -> Option<Edit> {
        let (list, key, source) = (self.node, self.key?.span(), self.node.source());
        let lead =
            source.get(key.end..item.span().start).filter(|_| is_bare(list) && is_bare(item))?;
        if list.raw().starts_with('[') {
            let tail = source.get(item.span().end..list.span().end)?;
            return (!lead.contains('#') && !tail.contains('#'))
                .then(|| Edit { span: list.span(), text: item.raw().to_owned() });
        }
        // A list that a function holds has more than these between it and the key.
        let [(colon, ':'), (dash, '-')] = outside_comments(lead)[..] else { return None };
        let (colon, dash) = (key.end + colon, key.end + dash);
        let span = if lead.contains('#') { dash..dash + 1 } else { colon + 1..item.span().start };
        Some(Edit { span, text: " ".into() })
    }
}

/// A value that is used elsewhere too could mean something else there.
fn is_bare(node: Node) -> bool {
    node.standing() == Standing::Written && node.tag().is_none()
}

/// The characters that are neither blank nor in a comment, with their bytes.
fn outside_comments(text: &str) -> Vec<(usize, char)> {
    let mut is_in_comment = false;
    let is_code = |(_, c): &(usize, char)| {
        is_in_comment = *c == '#' || (is_in_comment && !matches!(c, '\n' | '\r'));
        !is_in_comment && !c.is_whitespace()
    };
    text.char_indices().filter(is_code).collect()
}
