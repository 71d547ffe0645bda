//! Cuts a definition down to the fields that matter, so that a tenth of it is left to parse.

use memchr::memmem;

/// Leaves out each key of a schema whose lines do not have `wanted`.
pub(super) fn shortened(text: &str, wanted: &str) -> String {
    let mut mentions = memmem::find_iter(text.as_bytes(), wanted).peekable();
    let (mut kept, mut at, mut schema_indent) = (String::new(), 0, None);
    while let Some(line) = lines(&text[at..]).next() {
        while mentions.next_if(|mention| *mention < at).is_some() {}
        let content = line.trim();
        if content == "openAPIV3Schema:" {
            schema_indent = Some(indent(line));
        } else if !content.is_empty() && schema_indent >= Some(indent(line)) {
            schema_indent = None;
        } else if schema_indent.is_some() && content.ends_with(':') && !content.starts_with('-') {
            let mention = mentions.peek().map_or(usize::MAX, |mention| mention - at);
            if let Some(length) = length_of_value(&text[at..], mention) {
                at += length;
                continue;
            }
        }
        kept += line;
        at += line.len();
    }
    kept
}

/// The bytes of a text's first key with all that is under it, unless that reaches past `limit`.
fn length_of_value(text: &str, limit: usize) -> Option<usize> {
    let mut lines = lines(text);
    let key = lines.next()?;
    let own = indent(key);
    let is_under = |line: &&str| match indent(line) {
        its if its > own => true,
        its => (its == own && line[its..].starts_with("- ")) || line.trim().is_empty(),
    };
    lines
        .take_while(is_under)
        .try_fold(key.len(), |sum, line| Some(sum + line.len()).filter(|it| *it <= limit))
}

/// Each with its end.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |end| end + 1);
        let line;
        (line, text) = text.split_at(length);
        (length > 0).then_some(line)
    })
}

fn indent(line: &str) -> usize {
    line.bytes().take_while(|byte| *byte == b' ').count()
}
