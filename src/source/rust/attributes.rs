//! Rust's attributes. Those of other crates go.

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

/// The last name of each derive of an item, also of those under a `cfg_attr`.
pub(super) fn derives(item: Node<'_>) -> impl Iterator<Item = &str> {
    attributes_of(item).into_iter().filter(|it| it.is("attribute_item")).flat_map(derived)
}

fn derived(attribute: Node<'_>) -> Vec<&str> {
    let words = attribute.descendants().filter(|it| it.is("identifier") && it.text() == "derive");
    let names = words.filter_map(Node::next_token).flat_map(Node::children);
    let is_last =
        |it: &Node| it.is("identifier") && it.next_token().is_none_or(|next| !next.is("::"));
    names.filter(is_last).map(Node::text).collect()
}
