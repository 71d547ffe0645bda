//! How each language makes a number of a text, and one type of number of another.

use super::extent::{Extent, Start};
use super::nodes::{arguments, called, callee, function_of, holder, setting};
use crate::edit::Edit;
use crate::source::syntax::Syntax;
use crate::source::table::Role;
use crate::source::tree::Node;
use crate::words::WordList;

const GO_INTEGERS: WordList = WordList("int int32 int64 uint uint32 uint64");
const RUST_INTEGERS: WordList = WordList("i32 i64 i128 isize u32 u64 u128 usize");

/// A call that reads a text.
pub(super) struct Parse<'a> {
    /// The type that it gives, unless that is a float.
    pub integer: Option<&'a str>,
    /// What makes it give a float.
    pub edits: Vec<Edit>,
}

/// A cast from one type of number to another.
pub(super) struct Conversion<'a> {
    pub inner: Node<'a>,
    /// The type that it gives, unless that is a float.
    pub integer: Option<&'a str>,
}

pub(super) fn gives_number(extent: &Extent, node: Node) -> bool {
    parse(extent, node).is_some()
        || conversion(extent.syntax(), node)
            .is_some_and(|it| it.inner.descendants().any(|inner| parse(extent, inner).is_some()))
}

pub(super) fn keeps_fraction(extent: &Extent, node: Node) -> bool {
    parse(extent, node).is_some_and(|it| it.integer.is_none())
}

pub(super) fn integer_parses(extent: &Extent) -> usize {
    extent.nodes().filter_map(|node| parse(extent, node)?.integer).count()
}

pub(super) fn parse<'a>(extent: &Extent, node: Node<'a>) -> Option<Parse<'a>> {
    let name = callee(node).filter(|_| !is_of_other_input(extent, node))?;
    let text = arguments(node).first().copied();
    let radix = arguments(node).get(1).map(|it| it.text()).filter(|_| name != "strconv.ParseFloat");
    if radix.is_some_and(|radix| !["10", "0", "base=10"].contains(&radix)) {
        return None;
    }
    // The new name, and what takes the place of the other arguments.
    let renamed = |integer, new_name: &str, rest: &str| {
        let edits = vec![
            Edit::new(node.start()..node.start() + name.len(), new_name),
            Edit::new(text?.end()..arguments(node).last()?.end(), rest),
        ];
        Some(Parse { integer: Some(integer), edits })
    };
    match (extent.syntax(), name) {
        (Syntax::Python, "int") if !is_number(text?) => renamed("int", "float", ""),
        (Syntax::JavaScript, "parseInt" | "Number.parseInt") if !is_number(text?) => {
            renamed("int", &name.replace("Int", "Float"), "")
        }
        (Syntax::Go, _) if setting(holder(node)).is_none() => None,
        (Syntax::Go, "strconv.Atoi") => renamed("int", "strconv.ParseFloat", ", 64"),
        (Syntax::Go, "strconv.ParseInt") => renamed("int64", "strconv.ParseFloat", ", 64"),
        (Syntax::Go, "strconv.ParseUint") => renamed("uint64", "strconv.ParseFloat", ", 64"),
        (Syntax::Java, "Integer.parseInt" | "Integer.valueOf") => {
            renamed("int", "Double.parseDouble", "")
        }
        (Syntax::Java, "Long.parseLong" | "Long.valueOf") => {
            renamed("long", "Double.parseDouble", "")
        }
        (Syntax::Python, "float")
        | (Syntax::JavaScript, "parseFloat" | "Number.parseFloat" | "Number")
        | (Syntax::Go, "strconv.ParseFloat")
        | (Syntax::Java, "Double.parseDouble" | "Double.valueOf") => {
            (!is_number(text?)).then_some(Parse { integer: None, edits: Vec::new() })
        }
        (Syntax::Rust, _) => rust_parse(node),
        _ => None,
    }
}

/// Its type is named in the call, or else in the `let` around it.
fn rust_parse(node: Node<'_>) -> Option<Parse<'_>> {
    let name = called(node).filter(|name| *name == "parse" || name.starts_with("parse::<"))?;
    let in_call = node.field("function")?.within("type_arguments").next();
    let declaration = node.ancestors().find(|it| it.is("let_declaration"));
    let written = in_call.or_else(|| declaration?.field("type"))?;
    if written.text() == "f64" {
        return Some(Parse { integer: None, edits: Vec::new() });
    }
    let name_end = node.field("function")?.end();
    let edits = vec![Edit::new(name_end - name.len()..name_end, "parse::<f64>")];
    RUST_INTEGERS.contains(written.text()).then(|| Parse { integer: Some(written.text()), edits })
}

pub(super) fn conversion(syntax: Syntax, node: Node<'_>) -> Option<Conversion<'_>> {
    let (name, inner) = match node.field("type").zip(node.field("value")) {
        Some((written, inner)) if node.kind().ends_with("cast_expression") => {
            (written.text(), inner)
        }
        _ => (callee(node)?, *arguments(node).first()?),
    };
    let integer = match (syntax, name) {
        (Syntax::Python, "int") | (Syntax::Java, "int" | "long") => Some(name),
        (Syntax::JavaScript, "parseInt" | "Math.floor" | "Math.trunc") => Some("int"),
        (Syntax::Go, _) if GO_INTEGERS.contains(name) => Some(name),
        (Syntax::Rust, _) if RUST_INTEGERS.contains(name) => Some(name),
        (Syntax::Python, "float")
        | (Syntax::Go, "float64")
        | (Syntax::Java, "double")
        | (Syntax::Rust, "f64") => None,
        _ => return None,
    };
    Some(Conversion { inner, integer })
}

/// Whether it is plainly no text: it is arithmetic or a cast, or a variable that was set to one.
fn is_number(node: Node) -> bool {
    let is_made = |value: Node| {
        (value.role() == Role::Operator && value.sign() != "+" && value.sign() != "||")
            || called(value)
                .is_some_and(|it| ["float", "int", "parseFloat", "Number"].contains(&it))
    };
    let sets_it = |earlier: Node| {
        setting(earlier).is_some_and(|(target, value)| {
            earlier.end() <= node.start() && target.text() == node.text() && is_made(value)
        })
    };
    is_made(node)
        || (node.role() == Role::Name
            && function_of(node).is_some_and(|function| function.descendants().any(sets_it)))
}

/// No run reaches the reading of an optional parameter, nor of a value that shares its statement
/// with a slice.
fn is_of_other_input(extent: &Extent, node: Node) -> bool {
    match &extent.start {
        Some(Start::Slice(_, input)) => {
            extent.file.excerpt(node.start()).contains(input) && !node.text().contains(input)
        }
        Some(Start::Function(function)) if function.span.contains(&node.start()) => {
            let mut optional = function.parameters.iter().skip(1).filter(|it| it.is_optional);
            let text = arguments(node).first().map(|it| it.text());
            optional.any(|parameter| text == Some(&parameter.name))
        }
        _ => false,
    }
}
