//! The keys and values of a template that is not rendered, as far as its indentation shows them.
//! Nothing is refused: a line that makes no sense is left out.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::read::{MOST_DEPTH, read};
use super::tape::{Builder, Document, Standing, Style};
use crate::pattern::pattern;

/// `masked` is the source with its markers hidden. The branches of a template may repeat a key, and
/// a file of helpers may have several documents in a row.
pub(crate) fn outline<'a>(source: &'a str, masked: &str, piece: Range<usize>) -> Vec<Document<'a>> {
    let builder = Builder::with_alternatives(source);
    let mut outliner = Outliner {
        source,
        masked,
        builder,
        documents: Vec::new(),
        open: Vec::new(),
        waiting: None,
        end: piece.start,
    };
    let mut start = piece.start;
    for line in masked[piece].split_inclusive(['\n', '\r']) {
        outliner.line(start, start..start + line.trim_end().len());
        start += line.len();
    }
    outliner.settle_waiting();
    outliner.finish_document();
    outliner.documents
}

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    List,
    Map,
}

struct Outliner<'m, 'a> {
    source: &'a str,
    masked: &'m str,
    builder: Builder<'a>,
    documents: Vec<Document<'a>>,
    /// Each with its column.
    open: Vec<(LineKind, usize)>,
    /// What a key or a dash has on its own line, which is its value unless deeper lines follow.
    waiting: Option<Range<usize>>,
    /// Of the last line that was read.
    end: usize,
}

impl Outliner<'_, '_> {
    fn line(&mut self, line_start: usize, mut rest: Range<usize>) {
        loop {
            rest.start = rest.end - self.masked[rest.clone()].trim_start().len();
            let (text, column) = (&self.masked[rest.clone()], rest.start - line_start);
            // JSON starts the maps of a list with a brace, where YAML has a dash.
            let starts_item =
                text == "-" || text.starts_with("- ") || (text == "{" && !self.open.is_empty());
            if starts_item && self.enter(LineKind::List, column, rest.start) {
                (rest.start, self.end) = (rest.start + 1, rest.end);
                self.waiting = Some(self.without_comment(rest.clone()));
                continue;
            }
            let found = key_of(text).filter(|_| self.enter(LineKind::Map, column, rest.start));
            let Some((key, after)) = found else { return };
            self.scalar(rest.start..rest.start + key.len());
            self.waiting = Some(self.without_comment(rest.end - after.len()..rest.end));
            self.end = rest.end;
            return;
        }
    }

    /// Makes a collection at a column the innermost one that is open, if that can be done.
    fn enter(&mut self, kind: LineKind, column: usize, at: usize) -> bool {
        let is_inside = |(outer, its): &(LineKind, usize)| {
            column > *its || (column == *its && (*outer, kind) == (LineKind::Map, LineKind::List))
        };
        if self.open.is_empty()
            || (self.waiting.is_some() && self.open.last().is_some_and(is_inside))
        {
            if self.open.len() == MOST_DEPTH {
                return false;
            }
            self.waiting = None;
            self.open.push((kind, column));
            match kind {
                LineKind::List => self.builder.open_list(at),
                LineKind::Map => self.builder.open_map(at),
            };
            return true;
        }
        self.settle_waiting();
        // Where the column fits nothing, as in a helper's fragments, the line joins the nearest one out.
        let depth = self.open.iter().rposition(|(open, its)| *open == kind && *its <= column);
        let Some(depth) = depth.or((self.open[0].0 == kind).then_some(0)) else {
            self.finish_document();
            return self.enter(kind, column, at);
        };
        self.open.drain(depth + 1..).for_each(|_| self.builder.close(self.end));
        self.open[depth].1 = self.open[depth].1.min(column);
        true
    }

    fn finish_document(&mut self) {
        self.open.drain(..).for_each(|_| self.builder.close(self.end));
        let builder = std::mem::replace(&mut self.builder, Builder::with_alternatives(self.source));
        self.documents.push(builder.finish());
    }

    fn without_comment(&self, span: Range<usize>) -> Range<usize> {
        let text = &self.masked[span.clone()];
        let start = span.end - text.trim_start().len();
        let value = text.split(" #").next().unwrap_or_default().trim().trim_end_matches(',');
        start..start + if value.starts_with('#') { 0 } else { value.len() }
    }

    fn settle_waiting(&mut self) {
        let Some(span) = self.waiting.take() else { return };
        let text = &self.masked[span.clone()];
        if text.starts_with(['{', '[']) && self.open.len() < MOST_DEPTH / 2 {
            match read(self.masked, span.clone()).next() {
                Some(Ok(flow)) => self.builder.copy(flow.root(), &|span| span),
                _ => self.builder.unknown(span),
            }
        } else if text.is_empty() || text.starts_with(['|', '>', '&', '*', '!']) {
            // A marker may have stood for the lines below.
            self.builder.unknown(span);
        } else if let Some(default) = self.default_in(&span) {
            self.builder
                .scalar(default.clone(), &self.source[default], Style::Quoted)
                .standing(Standing::Default);
        } else {
            self.scalar(span);
        }
    }

    /// The text in a value that is wholly a marker such as `{{ .size | default "1Gi" }}`.
    fn default_in(&self, span: &Range<usize>) -> Option<Range<usize>> {
        static DEFAULT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"^["']?\{\{[^{}]*\bdefault[ (]\s*["']([0-9][\w. ]*)["'][^{}]*\}\}["']?$"#)
        });
        let written = Some(&self.source[span.clone()]).filter(|it| it.contains("default"))?;
        let is_passed_on = |filter: &str| {
            ["default", "quote", "squote"].iter().any(|it| filter.trim_start().starts_with(it))
        };
        let found = DEFAULT
            .captures(written.as_bytes())
            .filter(|_| written.split('|').skip(1).all(is_passed_on))?
            .get(1)?;
        Some(span.start + found.start()..span.start + found.end())
    }

    fn scalar(&mut self, span: Range<usize>) {
        let written = &self.source[span.clone()];
        let inside = |quote| written.strip_prefix(quote)?.strip_suffix(quote);
        match inside('"').or(inside('\'')) {
            Some(text) => self.builder.scalar(span, text, Style::Quoted),
            None => self.builder.scalar(span, written, Style::Plain),
        };
    }
}

/// The key that a line starts with, in any quotes, and what follows its colon.
fn key_of(line: &str) -> Option<(&str, &str)> {
    match line.chars().next()? {
        quote @ ('"' | '\'') => {
            let (key, rest) = line.split_at(line[1..].find(quote)? + 2);
            Some((key, rest.trim_start_matches([' ', '\t']).strip_prefix(':')?))
        }
        '#' | '[' | '{' => None,
        _ => {
            let end = line.bytes().position(|it| it.is_ascii_whitespace()).unwrap_or(line.len());
            Some((line[..end].strip_suffix(':').filter(|key| !key.is_empty())?, &line[end..]))
        }
    }
}
