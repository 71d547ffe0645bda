//! Cuts a text into its documents without parsing it, so that each can fail, or be skipped, alone.

use std::ops::Range;

/// The bytes of each document, from its `---` line or the directives before that.
pub(crate) fn pieces(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let is_marker = |at: &usize| {
        matches!(bytes[..*at].last(), Some(b'\n' | b'\r'))
            && bytes.get(at + 3).is_none_or(u8::is_ascii_whitespace)
    };
    let markers = memchr::memmem::find_iter(bytes, "---").filter(is_marker);
    let mut pieces = Vec::new();
    let mut start = 0;
    for marker in markers {
        let end = start + without_directives(&text[start..marker]).len();
        pieces.push(start..end);
        start = end;
    }
    pieces.push(start..text.len());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Directives at the end of a piece belong to the document that follows.
fn without_directives(piece: &str) -> &str {
    let (mut kept, mut unread) = (piece.len(), piece.len());
    for line in piece.split_inclusive(['\n', '\r']).rev() {
        unread -= line.len();
        if line.starts_with("%YAML") || line.starts_with("%TAG") {
            kept = unread;
        } else if !line.trim().is_empty() && !line.starts_with('#') {
            break;
        }
    }
    &piece[..kept]
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn a_text_is_cut_at_markers_and_keeps_directives_with_their_document() {
        let parts =
            ["a: ---\n----\n", "--- # b\r", "---\r\nc\n...\n", "%YAML 1.1\n# d\n---\n", "---"];
        let text = parts.concat();
        let cut: Vec<_> = pieces(&text).into_iter().map(|piece| &text[piece]).collect();
        assert_eq!(cut, parts);
    }
}
