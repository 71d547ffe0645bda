//! Where statements start and end, by indentation and brackets alone. It needs no grammar, so it
//! can part what a grammar refuses from the rest.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use super::table::LanguageTable;
use crate::pattern::pattern;
use crate::vocabulary::CONTINUATIONS;

/// In lines. A bracket that is still open so far past a statement's end is never closed.
const FARTHEST_CLOSING: usize = 200;
/// What may open a text or comment of several lines, a text of one, an escape, and the marks that count.
const PIECES: &str = r#""""|'''|`|/\*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\.|[(\[{}\])\n]"#;

/// A line of code, with any text or sound statement that runs on over line breaks.
pub(super) struct Line<'a> {
    /// Without the blanks at its ends.
    pub span: Range<usize>,
    pub indent: usize,
    code: &'a str,
    /// How many more brackets it opens than it closes.
    opened: isize,
}

/// `sound` has the start and the end of statements that are known to parse, and need no look inside.
pub(super) fn lines<'a>(
    text: &'a str,
    table: &LanguageTable,
    sound: &HashMap<usize, usize>,
) -> Vec<Line<'a>> {
    let pieces = pattern(&format!(r"{PIECES}|(?m:^|[ \t]){}.*", table.line_comment));
    let last_closers =
        Vec::from_iter(table.long_quotes.iter().map(|[_, closer]| text.rfind(closer)));
    // One that is never closed is no opener.
    let end_of_quote = |opener: &[u8], from: usize| {
        let kind = table.long_quotes.iter().position(|[own, _]| own.as_bytes() == opener)?;
        let closer =
            Some(table.long_quotes[kind][1]).filter(|_| last_closers[kind] >= Some(from))?;
        Some(from + text[from..].find(closer)? + closer.len())
    };
    let heredocs: HashMap<usize, usize> =
        (table.heredocs)(text).into_iter().map(|body| (body.start, body.end)).collect();
    let mut lines = Vec::new();
    let mut line_start = 0;
    while line_start < text.len() {
        let start = text.len() - text[line_start..].trim_start_matches([' ', '\t']).len();
        let mut at = sound.get(&start).map_or(start, |end| text.floor_char_boundary(*end));
        let mut opened = 0;
        let end = loop {
            let Some(piece) = pieces.find_at(text.as_bytes(), at) else { break text.len() };
            at = piece.end();
            match piece.as_bytes() {
                b"\n" => match heredocs.get(&piece.start()) {
                    Some(end) => at = *end,
                    None => break piece.start(),
                },
                b"(" | b"[" | b"{" => opened += 1,
                b")" | b"]" | b"}" => opened -= 1,
                other => at = end_of_quote(other, at).unwrap_or(at),
            }
        };
        let code = text[start..end].trim_end();
        let is_comment = code.starts_with(table.line_comment)
            || (code.starts_with("/*") && code.ends_with("*/"));
        if !code.is_empty() && !is_comment {
            lines.push(Line {
                span: start..start + code.len(),
                indent: start - line_start,
                code,
                opened,
            });
        }
        line_start = end + 1;
    }
    lines
}

pub(super) fn statements<'l, 'a>(
    mut lines: &'l [Line<'a>],
) -> impl Iterator<Item = &'l [Line<'a>]> {
    iter::from_fn(move || lines.split_off(..statement_length(lines)?))
}

/// Those that are indented under a statement's first line.
pub(super) fn statements_inside<'l, 'a>(outer: &'l [Line<'a>]) -> Vec<&'l [Line<'a>]> {
    let mut inner = Vec::new();
    let mut rest = &outer[1..];
    while let Some(next) = rest.first() {
        if next.indent > outer[0].indent {
            inner.extend(statement_length(rest).and_then(|length| rest.split_off(..length)));
        } else {
            rest = &rest[1..];
        }
    }
    inner
}

/// How many lines the first statement has. It goes on past where its indentation ends it, if that
/// is inside brackets which are closed soon.
fn statement_length(lines: &[Line]) -> Option<usize> {
    let first = lines.first()?;
    let by_indentation = length_by_indentation(lines);
    let mut open: isize = lines[..by_indentation - 1].iter().map(|line| line.opened).sum();
    for length in (by_indentation..=lines.len()).take(FARTHEST_CLOSING) {
        let last = &lines[length - 1];
        open += last.opened;
        if last.indent < first.indent && last.code.starts_with('}') {
            // That closes the block around it.
            break;
        } else if open <= 0 && lines.get(length).is_none_or(|next| !next.goes_on_from(first)) {
            return Some(length);
        }
    }
    Some(by_indentation)
}

fn length_by_indentation(lines: &[Line]) -> usize {
    let mut starts =
        (0..lines.len()).filter(|place| *place == 0 || !lines[*place].goes_on_from(&lines[0]));
    // Decorators belong to what follows them.
    starts.find(|place| !lines[*place].is_decorator());
    starts.next().unwrap_or(lines.len())
}

impl Line<'_> {
    fn is_decorator(&self) -> bool {
        self.code.starts_with('@') || self.code.starts_with("#[")
    }

    fn goes_on_from(&self, first: &Self) -> bool {
        self.indent > first.indent || (self.indent == first.indent && self.continues())
    }

    fn continues(&self) -> bool {
        let word = self.code.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        self.code.starts_with([')', ']', '}', '{', '>', '|', '&', '?', '='])
            || CONTINUATIONS.contains(word.unwrap_or_default())
    }
}
