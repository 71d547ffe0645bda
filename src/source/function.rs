//! Where a function is defined, and what it takes.

use std::ops::Range;
use std::path::PathBuf;

use super::tree::{Node, SourceFile};

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    /// With the classes or the type that it is in, joined by dots.
    pub name: String,
    pub file: PathBuf,
    pub line: usize,
    /// The bytes of its whole definition.
    pub span: Range<usize>,
    /// Where no result is declared: whether it has none, or only a promise of one.
    pub gives_nothing: bool,
    /// Without the receiver.
    pub parameters: Vec<Parameter>,
    /// Whether it is called on an instance.
    pub has_receiver: bool,
    /// As it is written; empty if it is not.
    pub result_type: String,
    /// In Java and Rust, the byte at which code can be added that sees what the function sees.
    pub scope_end: Option<usize>,
    /// In Rust, the type of its `impl` block and that block's trait, as they are written.
    pub owner: Option<String>,
    pub implements: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    /// As it is written; empty if it is not.
    pub declared_type: String,
    pub is_optional: bool,
}

impl Function {
    /// `owners` are the names of what it is in, from the outside in.
    pub(super) fn at(file: &SourceFile, owners: &[&str], name: Node) -> Self {
        let name_in_full = [owners, &[name.text()]].concat().join(".");
        let (line, span) = (name.line(), name.parent().span());
        Self { name: name_in_full, file: file.path.clone(), line, span, ..Self::default() }
    }

    pub fn required_parameters(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }

    /// Its name without what it is in.
    pub fn own_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

impl Parameter {
    pub(super) fn new(name: &str, declared_type: &str, is_optional: bool) -> Self {
        Self { name: name.to_owned(), declared_type: declared_type.to_owned(), is_optional }
    }
}

/// The names of the nodes of some kinds that are around a node, from the outside in.
pub(super) fn owners<'a>(node: Node<'a>, kinds: &[&str]) -> Vec<&'a str> {
    let around = node.ancestors().filter(|ancestor| ancestor.is_any(kinds));
    let mut names: Vec<&str> = around.map(|owner| owner.field_text("name")).collect();
    names.retain(|name| !name.is_empty());
    names.reverse();
    names
}

pub(super) fn returns_value(code: Node) -> bool {
    code.descendants().any(|it| it.is("return_statement") && it.children().next().is_some())
}
