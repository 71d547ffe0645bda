//! Terraform's JSON, in which a block is an object and an expression is a string such as `"${var.size}"`.

use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::{Decorated, Ident};

use super::names::{Call, Context, Names, Variable};
use super::parse::parse_expression;
use super::tree::Tree;
use crate::document::masking::masked;
use crate::document::node::{Entry, Node};
use crate::document::origin::Origin;
use crate::document::read::{self, Unreadable};
use crate::document::tape::{Document, Shape, Style};

/// The arguments whose strings hold JSON.
const ENCODED: [&str; 4] =
    ["container_definitions", "container_properties", "node_properties", "ecs_properties"];

pub(super) fn read(text: &str) -> Result<Document<'_>, Unreadable> {
    let empty = || Unreadable::Syntax { at: 0, words: "the file is empty".to_owned() };
    read::read(text, 0..text.len()).next().ok_or_else(empty)?
}

pub(super) fn names(root: Node) -> Names {
    let variable = |entry: Entry| {
        let body = bodies(entry.value).next().unwrap_or(entry.value);
        let converted_to = body.text_of("type").and_then(parse_expression);
        (
            entry.name().to_owned(),
            Variable { default: body.get("default").map(expression), converted_to },
        )
    };
    Names {
        locals: under(root, "locals")
            .map(|it| (it.name().to_owned(), expression(it.value)))
            .collect(),
        variables: under(root, "variable").map(variable).collect(),
    }
}

pub(super) fn calls(root: Node) -> Vec<Call> {
    let call = |entry: Entry| {
        let body = bodies(entry.value).next()?;
        let inputs = body
            .entries()
            .map(|it| (it.name().to_owned(), (expression(it.value), it.value.span())));
        Some(Call {
            name: entry.name().to_owned(),
            source: body.text_of("source")?.to_owned(),
            span: entry.key.span(),
            inputs: inputs.collect(),
        })
    };
    under(root, "module").filter_map(call).collect()
}

/// A list of objects stands for a block of each.
fn bodies(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.items().chain([node]).filter(|it| it.is_map())
}

fn under<'a>(root: Node<'a>, kind: &str) -> impl Iterator<Item = Entry<'a>> {
    root.get(kind).into_iter().flat_map(bodies).flat_map(Node::entries)
}

fn expression(node: Node) -> Expression {
    let text = node.text().unwrap_or_default();
    let known = match node.shape() {
        Shape::List => Some(node.items().map(expression).collect()),
        Shape::Map => Some(
            node.entries()
                .map(|it| (ObjectKey::from(Expression::from(it.name())), expression(it.value)))
                .collect(),
        ),
        Shape::Scalar(Style::Plain) => parse_expression(text),
        Shape::Scalar(_) if text.contains("${") => interpolated(text),
        Shape::Scalar(_) => Some(text.into()),
    };
    // No context has this name.
    known.unwrap_or_else(|| Expression::Variable(Decorated::new(Ident::new("unknown"))))
}

/// For a text that is one interpolation.
fn interpolated(text: &str) -> Option<Expression> {
    parse_expression(text.strip_prefix("${")?.strip_suffix('}')?)
}

impl Tree<'_> {
    pub fn json_body(&mut self, body: Node, context: &Context) {
        self.builder.open_map(body.span().start);
        for entry in body.entries() {
            let is_blocks = bodies(entry.value).next().is_some() && entry.name() != "manifest";
            let values =
                if is_blocks { Vec::from_iter(bodies(entry.value)) } else { vec![entry.value] };
            for value in values {
                self.builder.scalar(entry.key.span(), entry.name(), Style::Quoted);
                match value.text() {
                    _ if is_blocks => self.json_body(value, context),
                    Some(text) if ENCODED.contains(&entry.name()) && !text.starts_with("${") => {
                        self.encoded(value, text)
                    }
                    _ => self.json_value(value, context),
                }
            }
        }
        self.builder.close(body.span().end);
    }

    fn json_value(&mut self, node: Node, context: &Context) {
        let span = node.span();
        match (node.shape(), node.text().and_then(interpolated)) {
            (_, Some(expression)) => return self.value_at(&expression, span, context),
            (Shape::Scalar(_), _) => return self.builder.copy(node, &|span| span),
            (Shape::List, _) => self.builder.open_list(span.start),
            (Shape::Map, _) => self.builder.open_map(span.start),
        };
        let parts = node.items().chain(node.entries().flat_map(|it| [it.key, it.value]));
        parts.for_each(|part| self.json_value(part, context));
        self.builder.close(span.end);
    }

    fn encoded(&mut self, string: Node, text: &str) {
        let (json, origin) = (masked(text), Origin::of(string));
        match read(&json) {
            Ok(document) => self.builder.copy(document.root(), &|span| origin.span(&span)),
            Err(_) => self.builder.unknown(string.span()),
        }
    }
}
