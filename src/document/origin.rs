//! Where the text of a string is written, for the faults of a document inside that string.

use std::ops::Range;

use super::node::Node;
use super::tape::{Shape, Style};

/// Quotes, escapes, indentation and folding change only a string's blanks and its spelling, so its
/// other characters are written in the same order.
pub(crate) struct Origin {
    /// A byte of the text and its byte in the source, wherever the distance between them changes.
    steps: Vec<(usize, usize)>,
    start: usize,
}

impl Origin {
    pub fn of(string: Node) -> Self {
        let (text, start) = (string.text().unwrap_or_default(), string.span().start);
        let characters = text.char_indices().filter(|(_, c)| !c.is_whitespace());
        let mut steps = Vec::<(usize, usize)>::new();
        for ((at, _), written) in characters.zip(written_characters(string)) {
            let written = start + written;
            if steps.last().is_none_or(|(last, its)| its + (at - last) != written) {
                steps.push((at, written));
            }
        }
        Self { steps, start }
    }

    /// The source's bytes for some bytes of the string's text.
    pub fn span(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.byte(span.start);
        start..if span.is_empty() { start } else { self.byte(span.end - 1) + 1 }
    }

    fn byte(&self, at: usize) -> usize {
        let earlier = &self.steps[..self.steps.partition_point(|(step, _)| *step <= at)];
        earlier.last().map_or(self.start, |(step, written)| written + (at - step))
    }
}

/// Where each character that is not blank is written, from the start of the node.
fn written_characters(string: Node<'_>) -> impl Iterator<Item = usize> {
    let raw = string.raw();
    let quote = raw.chars().next().filter(|_| string.shape() == Shape::Scalar(Style::Quoted));
    let mut characters = raw.char_indices().skip(quote.iter().len());
    std::iter::from_fn(move || {
        loop {
            let (at, c) = characters.next()?;
            let stands_for = match (quote, c) {
                (Some('\''), '\'') => characters.next()?.1,
                (Some('"'), '\\') => escaped(&mut characters)?,
                _ => c,
            };
            if !stands_for.is_whitespace() {
                return Some(at);
            }
        }
    })
}

/// The character that an escape stands for, as far as telling whether it is blank.
fn escaped(after_backslash: &mut impl Iterator<Item = (usize, char)>) -> Option<char> {
    let length = match after_backslash.next()?.1 {
        'n' | 'r' | 't' | 'v' | 'f' | 'N' | 'L' | 'P' | '_' => return Some(' '),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        other => return Some(other),
    };
    let digits: String = after_backslash.take(length).map(|(_, digit)| digit).collect();
    Some(match u32::from_str_radix(&digits, 16).ok()? {
        // The second half of a pair adds no character.
        0xdc00..=0xdfff => ' ',
        code => char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER),
    })
}

#[cfg(test)]
mod tests {
    use super::Origin;
    use crate::document::read_all;

    #[test]
    fn a_value_is_found_in_every_style_of_string() {
        let styles = [
            "a: | # 1GB\n\n  > é\n    b: 1GB\n",
            "a: >-\n  x\n  y\n\n  1GB",
            "a: 'it''s\n  1GB'",
            "a: \"{\\\"\\u00e9\\u0020\\\\n\\n\\\n  \\ \\t\\\"1GB\\\"\"",
            "a: plain\n  1GB",
        ];
        for source in styles {
            let documents = read_all(source);
            let string = documents[0].root().get("a").unwrap();
            let at = string.text().unwrap().find("1GB").unwrap();
            let written = source.rfind("1GB").unwrap();
            assert_eq!(Origin::of(string).span(&(at..at + 3)), written..written + 3, "{source}");
        }
    }
}
