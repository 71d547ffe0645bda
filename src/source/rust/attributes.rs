//! Rust's attributes. Those of other crates go, and what `thiserror` would derive is written out.

use std::ops::Range;

use super::table::attributes_of;
use crate::source::outline::Part;
use crate::source::tree::Node;

const KEPT: [&str; 6] = ["cfg", "repr", "default", "non_exhaustive", "macro_export", "macro_use"];
const STANDARD_DERIVES: [&str; 9] =
    ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];

/// With its attributes, and any comma after it.
pub(super) fn span_of(item: Node) -> Range<usize> {
    let comma = item.next_token().filter(|token| token.is(","));
    attributes_of(item).first().unwrap_or(&item).start()..comma.unwrap_or(item).end()
}

pub(super) fn clean(attribute: Node, part: &mut Part) {
    let name = attribute.descendants().find(|node| node.is("identifier")).map_or("", Node::text);
    if name == "derive" {
        let mut derives = derived(attribute);
        derives.retain(|name| STANDARD_DERIVES.contains(name));
        part.replace(attribute, &format!("#[derive({})]", derives.join(", ")));
    } else if attribute.is("inner_attribute_item")
        || (attribute.is("attribute_item") && !KEPT.contains(&name))
    {
        part.replace(attribute, "");
    }
}

/// For an error whose `Display` and `Error` a macro would have written. Its words become those of
/// `Debug`, which changes no verdict.
pub(super) fn error_traits(item: Node) -> Option<String> {
    let name = item.field_text("name");
    let is_error = attributes_of(item)
        .into_iter()
        .any(|it| it.text().contains("derive") && derived(it).contains(&"Error"));
    (is_error && item.field("type_parameters").is_none()).then(|| {
        format!(
            " impl ::std::error::Error for {name} {{}} impl ::std::fmt::Display for {name} {{ \
             fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {{ \
             ::std::fmt::Debug::fmt(self, f) }} }}"
        )
    })
}

/// The conversion that `#[from]` in a variant of such an error stands for.
pub(super) fn conversion(error: Node, variant: Node) -> Option<String> {
    let body = variant.field("body").filter(|body| body.text().contains("#[from]"))?;
    let named = body.child("field_declaration");
    let source = named.unwrap_or(body).field_text("type");
    let value =
        named.map_or("(it)".to_owned(), |field| format!("{{ {}: it }}", field.field_text("name")));
    let name = error.field_text("name");
    let variant = variant.field_text("name");
    Some(format!(
        " impl ::std::convert::From<{source}> for {name} {{ \
         fn from(it: {source}) -> Self {{ Self::{variant}{value} }} }}"
    ))
}

fn derived(attribute: Node<'_>) -> Vec<&str> {
    let list = attribute.text().split(['(', ')']).nth(1).unwrap_or_default();
    list.split(',').filter_map(|path| path.rsplit("::").next()).map(str::trim).collect()
}
