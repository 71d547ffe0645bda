//! The maps that a Helm template builds with `dict "key" "value" ...`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Match, Regex};

use super::read::MOST_DEPTH;
use super::tape::{Builder, Document, Style};
use crate::pattern::pattern;

/// A list of each outermost one. Only their texts and the maps inside them are known.
pub(crate) fn dictionaries(source: &str, piece: Range<usize>) -> Document<'_> {
    static START: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\bdict\s+""#));
    let bytes = &source.as_bytes()[..piece.end];
    let mut reader = Reader { source, bytes, at: piece.start, builder: Builder::new(source) };
    reader.builder.open_list(piece.start);
    while let Some(found) = START.find_at(bytes, reader.at) {
        reader.at = found.start() + "dict".len();
        reader.dictionary(0);
    }
    reader.builder.close(reader.at);
    reader.builder.finish()
}

struct Reader<'a> {
    source: &'a str,
    bytes: &'a [u8],
    at: usize,
    builder: Builder<'a>,
}

impl<'a> Reader<'a> {
    fn token(&mut self) -> Option<Match<'a>> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#""([^"\\\r\n]|\\.)*"|\(\s*dict\b|[()|]|-?\}\}|[^\s()|"}]+|\S"#)
        });
        TOKEN.find_at(self.bytes, self.at).inspect(|found| self.at = found.end())
    }

    /// Reads to the end of the call, or to the first key that is not written out.
    fn dictionary(&mut self, depth: usize) {
        self.builder.open_map(self.at);
        while let Some(key) = self.token().filter(is_string) {
            let Some(value) = self.token() else { break };
            self.string(key.range());
            match value.as_bytes() {
                _ if is_string(&value) => self.string(value.range()),
                [b'(', _, ..] if depth < MOST_DEPTH => self.dictionary(depth + 1),
                other => {
                    self.builder.unknown(key.end()..key.end());
                    if other.starts_with(b"(") {
                        self.skip_call();
                    }
                }
            }
        }
        self.builder.close(self.at);
    }

    fn string(&mut self, span: Range<usize>) {
        self.builder.scalar(
            span.clone(),
            &self.source[span.start + 1..span.end - 1],
            Style::Quoted,
        );
    }

    fn skip_call(&mut self) {
        let mut depth = 1_usize;
        while let Some(token) = (depth > 0).then(|| self.token()).flatten() {
            match token.as_bytes() {
                [b'(', ..] => depth += 1,
                [b')'] => depth -= 1,
                _ => {}
            }
        }
    }
}

fn is_string(token: &Match) -> bool {
    matches!(token.as_bytes(), [b'"', .., b'"'])
}
