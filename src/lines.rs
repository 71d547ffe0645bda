//! Lines, whichever way they end.

use std::ops::Range;

/// So that many findings on one enormous line stay cheap, a line is cut this far from the byte.
const FARTHEST: usize = 1000;

pub(crate) fn line_at(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let from = text.floor_char_boundary(at.saturating_sub(FARTHEST));
    let to = text.ceil_char_boundary(at + FARTHEST);
    let start = text[from..at].rfind(['\n', '\r']).map_or(from, |end| from + end + 1);
    start..text[at..to].find(['\n', '\r']).map_or(to, |end| at + end)
}

pub(crate) fn line_above(text: &str, line: &Range<usize>) -> Option<Range<usize>> {
    let before = &text[..line.start];
    let before = before.strip_suffix("\r\n").or(before.strip_suffix(['\n', '\r']))?;
    Some(line_at(text, before.len()))
}

pub(crate) fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect()
}

/// Counts lines and columns through a text, which it reads once.
pub(crate) struct Positions<'a> {
    text: &'a str,
    done: usize,
    line: usize,
    column: usize,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, done: 0, line: 1, column: 1 }
    }

    /// The line and the column of a byte, which is not before the last one asked for.
    pub fn of(&mut self, at: usize) -> (usize, usize) {
        let at = self.text.floor_char_boundary(at).max(self.done);
        for (offset, c) in self.text[self.done..at].char_indices() {
            let ends_line =
                c == '\n' || (c == '\r' && !self.text[self.done + offset..].starts_with("\r\n"));
            (self.line, self.column) =
                if ends_line { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.done = at;
        (self.line, self.column)
    }
}
