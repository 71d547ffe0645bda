//! Bash's table, and how it defines a function.

use std::sync::OnceLock;

use super::heredocs;
use crate::source::model::{Function, Parameter, Type};
use crate::source::table::Child::*;
use crate::source::table::{LanguageTable, Passage, Role};
use crate::source::tree::Node;

pub(in crate::source) static TABLE: LanguageTable = LanguageTable {
    grammar: || tree_sitter_bash::LANGUAGE.into(),
    roles: &[
        (Role::Function, "function_definition"),
        (Role::Call(In("name")), "command"),
        (Role::Operator, "binary_expression"),
        (Role::Index, "subscript"),
        (Role::Assign(In("name"), In("value")), "variable_assignment"),
        (Role::Each(In("variable"), In("value")), "for_statement"),
        (Role::Branch(First), "if_statement case_statement"),
        (Role::Name, "command_name variable_name special_variable_name"),
        (Role::Text, "string raw_string ansi_c_string word regex extglob_pattern heredoc_body"),
        (Role::Hole, "expansion simple_expansion command_substitution arithmetic_expansion"),
        (Role::Number, "number"),
        (Role::Comment, "comment"),
        (Role::Block, "compound_statement"),
    ],
    passages: &[
        (Passage::Logic, "list"),
        (Passage::Pipe, "pipeline"),
        (Passage::Expansion, "expansion"),
        (Passage::Declaration, "declaration_command"),
        (Passage::Statements, "program compound_statement do_group"),
        (Passage::Loop, "for_statement while_statement"),
        (Passage::Arm, "case_item"),
    ],
    types: &[],
    line_comment: "#",
    long_quotes: &[],
    heredocs: heredocs::bodies,
    placeholder: ":",
    around_expression: ["", "\n"],
    // The grammar does not know `$((10#$digits))`, so it is shown a sum of the same length.
    readable: |text| heredocs::with_misread_ones_spoilt(text).replace("10#$", "10+$"),
    resolved: OnceLock::new(),
};

/// It declares no parameters, so it has those that it reads.
pub(in crate::source) fn describe(node: Node) -> Option<Function> {
    let name = node.field("name")?;
    let parameter = |spellings: &[&str], is_optional| {
        let mut variables = node.descendants().filter(|inner| inner.role() == Role::Name);
        let read = variables.find(|variable| spellings.contains(&variable.text()))?;
        Some(Parameter { name: read.text().to_owned(), is_optional, ..Parameter::default() })
    };
    let first = parameter(&["1", "*", "@"], false);
    let second = parameter(&["2"], true).filter(|_| first.is_some());
    Some(Function {
        parameters: first.into_iter().chain(second).collect(),
        // A script that is started is not also a library.
        is_private: node.ancestors().last().is_some_and(|file| file.text().starts_with("#!")),
        result: Type::Text.into(),
        ..Function::new(&[name.text()], name.start(), node.span())
    })
}
