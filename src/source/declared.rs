//! What a written type means, in any language that has a table.

use super::model::{Declared, Type};
use super::table::Role;
use super::tree::Node;
use crate::vocabulary::{COLLECTIONS, OPTIONAL_TYPES, TRANSPARENT_TYPES};
use crate::words::{WordList, Words};

pub(super) fn declared(written: Option<Node>) -> Declared {
    let of = |node: Node| Declared {
        written: node.text().trim_start_matches([':', ' ']).to_owned(),
        meaning: meaning(node),
    };
    written.map(of).unwrap_or_default()
}

pub(super) fn meaning(node: Node) -> Type {
    let of_part = |child| node.part(child).map(meaning).unwrap_or_default();
    match node.role() {
        _ if node.is_past_recursion() => Type::Unknown,
        Role::Wrapper(inner) => of_part(inner),
        Role::ListType(element) => Type::List(Box::new(of_part(element))),
        Role::CompoundType => Type::Compound,
        Role::Operator => union(node.children().map(meaning).collect()),
        Role::GenericType | Role::Index => generic(node),
        // Python's types may be written in a text.
        Role::Text => {
            let written = node.text().trim_matches(['"', '\'']).trim_start_matches("Optional[");
            union(
                written
                    .split('|')
                    .map(|member| named(member.trim().trim_end_matches(']'), node))
                    .collect(),
            )
        }
        _ if node.text().starts_with('`') => Type::Text,
        _ => match named(node.text(), node) {
            // As Java's `OptionalLong` is.
            Type::Named(name) if name.starts_with("Optional") => Type::Optional(Box::default()),
            other => other,
        },
    }
}

/// By the last step of its name, in the language of `node`.
fn named(written: &str, node: Node) -> Type {
    let name = written.rsplit(['.', ':']).next().unwrap_or_default();
    match node.table().types.iter().find(|(_, names)| WordList(names).contains(name)) {
        Some((built_in, _)) => built_in.clone(),
        None if COLLECTIONS.has_word_of(&Words::of(name)) => Type::Compound,
        None => Type::Named(name.to_owned()),
    }
}

fn generic(node: Node) -> Type {
    let mut arguments = Vec::new();
    for child in node.children().skip(1) {
        let listed =
            if child.role() == Role::Group { child.children().collect() } else { vec![child] };
        arguments.extend(listed.into_iter().map(meaning));
    }
    let first = Box::new(arguments.first().cloned().unwrap_or_default());
    match node.children().next().map(|head| named(head.text(), head)).unwrap_or_default() {
        Type::Named(name) if OPTIONAL_TYPES.contains(&name) => Type::Optional(first),
        Type::Named(name) if name.ends_with("Result") => Type::Fallible(first),
        Type::Named(name) if TRANSPARENT_TYPES.contains(&name) => union(arguments),
        other => other,
    }
}

/// The one that suits a quantity best stands for all.
fn union(members: Vec<Type>) -> Type {
    let mut present = Vec::new();
    let mut may_be_absent = false;
    for member in members {
        may_be_absent |= matches!(member, Type::Nothing | Type::Optional(_));
        match member {
            Type::Nothing => {}
            Type::Optional(inner) => present.push(*inner),
            other => present.push(other),
        }
    }
    let rank = |member: &Type| (*member != Type::Text, !member.is_plain(), !member.is_single());
    match present.into_iter().min_by_key(rank) {
        Some(best) if may_be_absent => Type::Optional(Box::new(best)),
        best => best.unwrap_or(Type::Nothing),
    }
}
