//! Shows users' text so that it stays text: on one line, with nothing for a terminal to obey.

use std::fmt::Write;

/// A text in printable ASCII alone, with JSON's escapes for the rest.
pub(crate) fn ascii(text: &str) -> String {
    escape_where(text, |c| !matches!(c, ' '..='~'))
}

/// A text that is safe to show on one line: what a terminal would obey or hide is escaped.
pub(crate) fn printable(text: &str) -> String {
    escape_where(text, |c| {
        c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    })
}

fn escape_where(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => escaped.push_str("\\n"),
            _ if needs_escape(c) => c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| {
                let _ = write!(escaped, "\\u{unit:04x}");
            }),
            _ => escaped.push(c),
        }
    }
    escaped
}
