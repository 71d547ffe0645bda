//! Makes a document of a file's blocks and attributes. A block is a map under its type and labels.

use std::ops::Range;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, FuncCall, ObjectKey, UnaryOperator};
use hcl_edit::structure::{Block, Body, Structure};

use super::names::{Context, Meaning, key_text};
use crate::document::masking::masked;
use crate::document::read::read;
use crate::document::tape::{Builder, Standing, Style};

/// How many names may stand for each other in a row.
const MOST_LOOKUPS: usize = 4;
/// How many nodes names may add to a file, beyond one for each of its bytes.
const MOST_LOOKED_UP: usize = 200_000;

pub(super) struct Tree<'a> {
    source: &'a str,
    pub builder: Builder<'a>,
}

/// How a value that a name stands for is put in the name's place.
#[derive(Clone, Copy)]
struct StandIn<'n> {
    /// Of the name, since the value may be written in another file.
    at: (usize, usize),
    standing: Standing,
    converted_to: Option<&'n str>,
    lookups: usize,
}

impl<'a> Tree<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, builder: Builder::with_alternatives(source) }
    }

    /// An expression that was parsed from a string at these bytes.
    pub fn value_at(&mut self, value: &Expression, span: Range<usize>, context: &Context) {
        let at = (span.start, span.end);
        self.value(
            value,
            Some(StandIn { at, standing: Standing::Written, converted_to: None, lookups: 0 }),
            context,
        );
    }

    pub fn body(&mut self, body: &Body, span: Range<usize>, context: &Context) {
        self.builder.open_map(span.start);
        for structure in body {
            match structure {
                Structure::Attribute(attribute) => {
                    self.builder.scalar(
                        span_of(&attribute.key),
                        attribute.key.as_str(),
                        Style::Quoted,
                    );
                    self.value(&attribute.value, None, context);
                }
                Structure::Block(block) => self.block(block, context),
            }
        }
        self.builder.close(span.end);
    }

    fn block(&mut self, block: &Block, context: &Context) {
        let span = span_of(block);
        let labels = block.labels.iter().take(2).map(|label| (span_of(label), label.as_str()));
        let mut keys: Vec<_> =
            [(span_of(&block.ident), block.ident.as_str())].into_iter().chain(labels).collect();
        let mut body = &block.body;
        // `dynamic "container" { content { ... } }` makes `container` blocks.
        if let (Some(content), [(_, "dynamic"), _]) = (body.get_blocks("content").next(), &keys[..])
        {
            (keys, body) = (keys.split_off(1), &content.body);
        }
        for (index, (key_span, key)) in keys.iter().enumerate() {
            if index > 0 {
                self.builder.open_map(span.start);
            }
            self.builder.scalar(key_span.clone(), key, Style::Quoted);
        }
        self.body(body, span.clone(), context);
        keys[1..].iter().for_each(|_| self.builder.close(span.end));
    }

    fn value(&mut self, value: &Expression, stand_in: Option<StandIn>, context: &Context) {
        let span = stand_in.map_or(span_of(value), |it| it.at.0..it.at.1);
        let inner = stand_in.map(|it| StandIn { converted_to: None, ..it });
        let standing = stand_in.map_or(Standing::Written, |it| it.standing);
        match value {
            Expression::Null(_) => self.scalar(span, "null", Style::Plain, inner),
            Expression::Bool(flag) => {
                self.scalar(span, &flag.value().to_string(), Style::Plain, stand_in)
            }
            Expression::Number(number) => {
                self.scalar(span, &number.value().to_string(), Style::Plain, stand_in)
            }
            Expression::String(text) => self.scalar(span, text.value(), Style::Quoted, stand_in),
            Expression::UnaryOp(operation) if *operation.operator.value() == UnaryOperator::Neg => {
                match operation.expr.as_number() {
                    Some(number) => {
                        self.scalar(span, &format!("-{number}"), Style::Plain, stand_in)
                    }
                    None => self.builder.unknown(span),
                }
            }
            Expression::Array(items) => {
                self.builder.open_list(span.start).standing(standing);
                items.iter().for_each(|item| self.value(item, stand_in, context));
                self.builder.close(span.end);
            }
            Expression::Object(entries) => {
                self.builder.open_map(span.start).standing(standing);
                for (key, entry) in entries.iter() {
                    self.key(key, inner.map(|_| span.clone()));
                    self.value(entry.expr(), stand_in, context);
                }
                self.builder.close(span.end);
            }
            Expression::Parenthesis(within) => match within.inner() {
                Expression::Traversal(reference) => {
                    self.named(context.meaning(reference), span, stand_in)
                }
                other => self.value(other, stand_in, context),
            },
            Expression::StringTemplate(template) => {
                match template.as_single_element().and_then(|it| it.as_interpolation()) {
                    Some(only) => self.value(&only.expr, stand_in, context),
                    None if stand_in.is_none() => self.text_with_variables(span),
                    None => self.builder.unknown(span),
                }
            }
            Expression::HeredocTemplate(_) if stand_in.is_none() => self.heredoc(span),
            Expression::FuncCall(call) if is_encoding(call) => match call.args.iter().next() {
                Some(encoded) => self.value(encoded, inner, context),
                None => self.builder.unknown(span),
            },
            Expression::Traversal(reference) => {
                self.named(context.meaning(reference), span, stand_in)
            }
            _ => self.builder.unknown(span),
        }
    }

    fn key(&mut self, key: &ObjectKey, in_place_of: Option<Range<usize>>) {
        // What is computed may be any key, as it may after CloudFormation's `Fn::`.
        let text = key_text(key).unwrap_or("${}::");
        self.builder.scalar(in_place_of.unwrap_or(span_of(key)), text, Style::Quoted);
    }

    fn scalar(&mut self, span: Range<usize>, text: &str, style: Style, stand_in: Option<StandIn>) {
        let style = match stand_in.and_then(|it| it.converted_to) {
            Some("string") => Style::Quoted,
            Some("number") => Style::Plain,
            _ => style,
        };
        self.builder
            .scalar(span, text, style)
            .standing(stand_in.map_or(Standing::Written, |it| it.standing));
    }

    fn text_with_variables(&mut self, span: Range<usize>) {
        let text = self.source.get(span.clone()).unwrap_or_default().trim_matches('"');
        self.builder.scalar(span, text, Style::Quoted);
    }

    fn named(&mut self, meaning: Option<Meaning>, span: Range<usize>, outer: Option<StandIn>) {
        let lookups = outer.map_or(1, |it| it.lookups + 1);
        let has_room =
            lookups <= MOST_LOOKUPS && self.builder.count() < MOST_LOOKED_UP + self.source.len();
        let Some(meaning) = meaning.filter(|_| has_room) else { return self.builder.unknown(span) };
        let converted_to = outer.and_then(|it| it.converted_to).or(meaning.scalar_type());
        let is_in_default = outer.is_some_and(|it| it.standing == Standing::Default);
        let stand_in = StandIn {
            at: (span.start, span.end),
            standing: if is_in_default { Standing::Default } else { meaning.standing },
            converted_to,
            lookups,
        };
        self.value(meaning.value, Some(stand_in), meaning.context);
    }

    /// JSON in a heredoc is taken as `jsonencode` is. Anything else is a text.
    fn heredoc(&mut self, span: Range<usize>) {
        let whole = self.source.get(span.clone()).unwrap_or_default().trim_end();
        let ends = whole.find('\n').zip(whole.rfind('\n'));
        let Some((first, last)) = ends.filter(|(first, last)| first < last) else {
            return self.builder.unknown(span);
        };
        let (text, start) = (&whole[first + 1..last], span.start + first + 1);
        if text.trim_start().starts_with(['[', '{']) {
            let json = masked(text);
            if let Some(Ok(document)) = read(&json, 0..json.len()).next() {
                return self.builder.copy(document.root(), &|it| start + it.start..start + it.end);
            }
        }
        self.builder.scalar(start..start + text.len(), text, Style::Block);
    }
}

fn is_encoding(call: &FuncCall) -> bool {
    call.name.namespace.is_empty() && matches!(call.name.name.as_str(), "jsonencode" | "yamlencode")
}

fn span_of(part: &impl Span) -> Range<usize> {
    part.span().unwrap_or(0..0)
}
