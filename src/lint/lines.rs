//! The line around a byte, whichever way lines end.

use std::ops::Range;

/// So that many findings on one enormous line stay cheap, a line is cut this far from the byte.
const FARTHEST: usize = 1000;

pub(super) fn line_at(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let from = text.floor_char_boundary(at.saturating_sub(FARTHEST));
    let to = text.ceil_char_boundary(at + FARTHEST);
    let start = text[from..at].rfind(['\n', '\r']).map_or(from, |end| from + end + 1);
    start..text[at..to].find(['\n', '\r']).map_or(to, |end| at + end)
}

pub(super) fn line_above(text: &str, line: &Range<usize>) -> Option<Range<usize>> {
    let before = &text[..line.start];
    let before = before.strip_suffix("\r\n").or(before.strip_suffix(['\n', '\r']))?;
    Some(line_at(text, before.len()))
}
