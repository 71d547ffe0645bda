//! Where statements start and end, by indentation and brackets alone. It needs no grammar, so it
//! can part what a grammar refuses from the rest.

use std::ops::Range;

use crate::pattern::pattern;
use crate::vocabulary::CONTINUATIONS;

/// In lines. A bracket that is still open so far past a statement's end is never closed.
const FARTHEST_CLOSING: usize = 200;
/// Texts and block comments, in which neither brackets nor line breaks count.
const QUOTED: &str = r#"(?s:""".*?(?:"""|\z)|'''.*?(?:'''|\z)|`[^`]*`?|(?m:^|[ \t])/\*.*?(?:\*/|\z))|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;

/// A line of code, with any text that runs on over line breaks.
pub(super) struct Line<'a> {
    /// Without its indentation.
    pub span: Range<usize>,
    pub indent: usize,
    code: &'a str,
    /// How many more brackets it opens than it closes.
    opened: isize,
}

pub(super) fn lines<'a>(text: &'a str, line_comment: &str) -> Vec<Line<'a>> {
    let pieces = pattern(&format!(r"{QUOTED}|(?m:^|[ \t]){line_comment}.*|[(\[{{}}\])\n]"));
    let (mut lines, mut start, mut opened) = (Vec::new(), 0, 0);
    let ends = pieces.find_iter(text.as_bytes()).map(|piece| (piece.start(), piece.as_bytes()));
    for (at, piece) in ends.chain([(text.len(), &b"\n"[..])]) {
        match piece {
            b"(" | b"[" | b"{" => opened += 1,
            b")" | b"]" | b"}" => opened -= 1,
            b"\n" => {
                let code = text[start..at].trim_start();
                let is_comment = code.starts_with(line_comment)
                    || (code.starts_with("/*") && code.trim_end().ends_with("*/"));
                if !code.is_empty() && !is_comment {
                    let span = at - code.len()..at;
                    lines.push(Line { indent: span.start - start, span, code, opened });
                }
                (start, opened) = (at + 1, 0);
            }
            _ => {}
        }
    }
    lines
}

/// How many lines the first statement has.
pub(super) fn statement_length(lines: &[Line]) -> usize {
    let first = &lines[0];
    let (mut is_decorated, mut open, mut by_indentation) = (first.is_decorator(), 0, None);
    for (count, line) in (1..).zip(lines) {
        open += line.opened;
        match lines.get(count) {
            _ if by_indentation.is_some_and(|length| count > length + FARTHEST_CLOSING) => break,
            Some(next) if next.indent > first.indent => {}
            Some(next) if next.indent == first.indent && next.continues() => {}
            Some(next) if is_decorated => is_decorated = next.is_decorator(),
            _ if open <= 0 => return count,
            _ => by_indentation = by_indentation.or(Some(count)),
        }
    }
    by_indentation.unwrap_or(lines.len())
}

impl Line<'_> {
    fn is_decorator(&self) -> bool {
        self.code.starts_with('@') || self.code.starts_with("#[")
    }

    fn continues(&self) -> bool {
        let word = self.code.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        self.code.starts_with([')', ']', '}', '{', '>', '|', '&', '?', '='])
            || CONTINUATIONS.contains(word.unwrap_or_default())
    }
}
