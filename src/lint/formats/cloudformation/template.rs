//! What a template's functions look up: its parameters and mappings.

use std::collections::HashMap;

use crate::document::{Entry, Node};

pub(super) struct Template<'a> {
    parameters: HashMap<&'a str, Node<'a>>,
    mappings: HashMap<&'a str, Node<'a>>,
    /// By the mapping's name and the row's.
    rows: HashMap<(&'a str, &'a str), Node<'a>>,
}

/// A call such as `!If [...]` or `{Ref: Name}`.
pub(super) struct Call<'a> {
    /// Without `!` or `Fn::`.
    pub function: &'a str,
    pub argument: Node<'a>,
}

/// An entry `Fn::ForEach::Name: [Variable, Collection, Body]`.
pub(super) struct Loop<'a> {
    pub variable: &'a str,
    /// `None` unless they are written out.
    pub items: Option<Vec<&'a str>>,
    pub body: Node<'a>,
}

impl<'a> Template<'a> {
    pub fn new(root: Node<'a>) -> Self {
        let section = |key| -> HashMap<_, _> {
            let entries = root.get(key).into_iter().flat_map(Node::entries);
            entries.map(|entry| (entry.name(), entry.value)).collect()
        };
        let mappings = section("Mappings");
        let rows = mappings.iter().flat_map(|(name, mapping)| {
            mapping.entries().map(|row| ((*name, row.name()), row.value))
        });
        Self { parameters: section("Parameters"), rows: rows.collect(), mappings }
    }

    pub fn default_of(&self, parameter: &str) -> Option<Node<'a>> {
        let parameter = self.parameters.get(parameter)?;
        // Other types' defaults are lists, or the names of things to look up.
        let is_plain = matches!(parameter.text_of("Type")?, "String" | "Number");
        parameter
            .get("Default")
            .filter(|it| is_plain && it.text().is_some_and(|text| !text.is_empty()))
    }

    pub fn mapping(&self, name: &str) -> Option<Node<'a>> {
        self.mappings.get(name).copied()
    }

    pub fn row(&self, mapping: &'a str, key: &'a str) -> Option<Node<'a>> {
        self.rows.get(&(mapping, key)).copied()
    }

    /// The keys of a map that a reference may come to.
    pub fn keys_for(&self, reference: &str, map: Node<'a>) -> Vec<&'a str> {
        match self.parameters.get(reference).and_then(|it| it.get("AllowedValues")) {
            Some(allowed) => allowed.items().filter_map(Node::text).collect(),
            None => map.entries().map(|entry| entry.name()).collect(),
        }
    }
}

impl<'a> Call<'a> {
    pub fn of(node: Node<'a>) -> Option<Self> {
        if let Some(tag) = node.tag().filter(|tag| !tag.starts_with("!!")) {
            return Some(Self { function: tag.trim_start_matches('!'), argument: node });
        }
        let mut entries = node.entries();
        let only =
            entries.next().filter(|only| entries.next().is_none() && Loop::of(only).is_none())?;
        let function =
            only.name().strip_prefix("Fn::").or((only.name() == "Ref").then_some("Ref"))?;
        Some(Self { function, argument: only.value })
    }
}

impl<'a> Loop<'a> {
    pub fn of(entry: &Entry<'a>) -> Option<Self> {
        entry.name().strip_prefix("Fn::ForEach::")?;
        let mut arguments = entry.value.items();
        let (variable, collection, body) =
            (arguments.next()?, arguments.next()?, arguments.next()?);
        let literal = |item: Node<'a>| item.text().filter(|_| item.tag().is_none());
        let items: Option<Vec<_>> = collection.items().map(literal).collect();
        let items = items.filter(|items| !items.is_empty() && collection.tag().is_none());
        Some(Self { variable: variable.text()?, items, body })
    }
}
