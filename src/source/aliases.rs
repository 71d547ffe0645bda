//! The variables that may stand for another, as `row` does for `TABLE` in `for row in TABLE`.

use std::collections::HashMap;

use super::chain::{is_call, names_to};
use super::tree::Node;

const BINDERS: [&str; 9] = [
    "assignment",
    "for_statement",
    "for_in_clause",
    "for_in_statement",
    "variable_declarator",
    "enhanced_for_statement",
    "short_var_declaration",
    "range_clause",
    "var_spec",
];
/// The calls that hand out the elements of their receiver or their arguments, and no copies.
const VIEWS: [&str; 12] = [
    "enumerate",
    "zip",
    "sorted",
    "reversed",
    "list",
    "values",
    "items",
    "entries",
    "entrySet",
    "get",
    "setdefault",
    "computeIfAbsent",
];
const NAMES: [&str; 2] = ["identifier", "shorthand_property_identifier_pattern"];

#[derive(Default)]
pub(super) struct Aliases<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Aliases<'a> {
    /// Takes note of a node, if it binds variables.
    pub fn note(&mut self, node: Node<'a>) {
        if !node.is_any(&BINDERS) {
            return;
        }
        let pattern = node.field("left").or(node.field("name"));
        let Some((pattern, value)) = pattern.zip(node.field("right").or(node.field("value")))
        else {
            return;
        };
        pattern.walk(|name| {
            if name.is_any(&NAMES) {
                self.0.entry(name.text()).or_default().extend(sources(value));
            }
            !name.is_any(&["attribute", "subscript"])
        });
    }

    pub fn originals(&self, name: &'a str) -> Vec<&'a str> {
        let (mut names, mut next) = (vec![name], 0);
        while let Some(alias) = names.get(next).copied() {
            for source in self.0.get(alias).into_iter().flatten() {
                if !names.contains(source) {
                    names.push(source);
                }
            }
            next += 1;
        }
        names.split_off(1)
    }
}

/// The variables whose value, or a part of it, some code may give.
pub(super) fn sources(code: Node<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    code.walk(|node| {
        let is_member =
            matches!(node.role(), "attribute" | "field" | "name" | "function" | "index");
        names.extend((node.is("identifier") && !is_member).then(|| node.text()));
        let is_view = || names_to(node).last().is_some_and(|name| VIEWS.contains(name));
        (!is_call(node) || is_view()) && (node.role() != "body" || node.is("literal_value"))
    });
    names
}
