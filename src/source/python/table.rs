//! Python's table, and how it defines a function.

use std::sync::OnceLock;

use crate::source::chain::route_to;
use crate::source::declared::declared;
use crate::source::model::{Function, Parameter, Type};
use crate::source::table::Child::*;
use crate::source::table::{LanguageTable, Passage, Role};
use crate::source::tree::Node;

pub(in crate::source) static TABLE: LanguageTable = LanguageTable {
    grammar: || tree_sitter_python::LANGUAGE.into(),
    roles: &[
        (Role::Function, "function_definition lambda"),
        (Role::Type, "class_definition"),
        (Role::Call(In("function")), "call"),
        (Role::Operator, "binary_operator comparison_operator union_type"),
        (Role::Member(In("object"), In("attribute")), "attribute"),
        (Role::Index, "subscript"),
        (Role::Bind(In("name"), In("value")), "named_expression"),
        (Role::Bind(Last, First), "as_pattern"),
        (Role::Assign(In("left"), In("right")), "assignment augmented_assignment"),
        (Role::Each(In("left"), In("right")), "for_statement for_in_clause"),
        (Role::Change, "delete_statement"),
        (Role::Return, "return_statement yield"),
        (Role::Branch(First), "if_statement elif_clause match_statement"),
        (Role::Container, "dictionary list tuple set dictionary_comprehension list_comprehension"),
        (Role::Name, "identifier"),
        (Role::Text, "string"),
        (Role::Hole, "interpolation"),
        (Role::Number, "integer float"),
        (Role::Comment, "comment"),
        (Role::Decorator, "decorator"),
        (Role::Statement, "expression_statement"),
        (Role::Block, "block"),
        (Role::Wrapper(Last), "parenthesized_expression await keyword_argument type"),
        (Role::Group, "expression_list pattern_list tuple_pattern type_parameter"),
        (Role::GenericType, "generic_type"),
    ],
    passages: &[
        (Passage::Entry, "pair keyword_argument"),
        (Passage::Choice(Second), "conditional_expression"),
        (Passage::Logic, "boolean_operator"),
        (Passage::Exit, "raise_statement continue_statement break_statement"),
        (Passage::Assertion, "assert_statement"),
        (Passage::Attempt, "try_statement"),
        (Passage::Statements, "module block"),
        (Passage::Loop, "for_statement while_statement"),
        (Passage::Arm, "case_clause"),
        (Passage::Declaration, "assignment"),
        (Passage::Sharing, "global_statement nonlocal_statement"),
    ],
    types: &[
        (Type::Unknown, "Any object AnyStr"),
        (Type::Nothing, "None NoReturn"),
        (Type::Boolean, "bool"),
        (Type::Text, "str"),
        (Type::Integer(64), "int"),
        (Type::Float(64), "float"),
        (Type::Decimal, "Decimal Number"),
    ],
    line_comment: "#",
    long_quotes: &[["\"\"\"", "\"\"\""], ["'''", "'''"]],
    heredocs: |_| Vec::new(),
    placeholder: "0",
    around_expression: ["(", "\n)"],
    readable: without_long_comments,
    resolved: OnceLock::new(),
};

/// In lines.
const LONGEST_COMMENT: usize = 50;

/// The grammar's time is quadratic in a run of comments, so it is shown only the end of one.
fn without_long_comments(text: &str) -> String {
    let mut lines = Vec::new();
    let mut run = 0;
    for line in text.split_inclusive('\n').rev() {
        // It may be inside a text, and end that.
        let is_comment =
            line.trim_start().starts_with('#') && !line.contains("\"\"\"") && !line.contains("'''");
        run = if is_comment || line.trim().is_empty() { run + 1 } else { 0 };
        lines.push(if run > LONGEST_COMMENT {
            " ".repeat(line.len() - 1) + "\n"
        } else {
            line.to_owned()
        });
    }
    lines.into_iter().rev().collect()
}

pub(in crate::source) fn describe(node: Node) -> Option<Function> {
    let (name, route) = route_to(node)?;
    let is_decorated = |decorator| decorators(node).contains(&decorator);
    let is_bound = route.len() > 1 && !is_decorated("staticmethod");
    let parameters = node.within("parameters").filter_map(parameter);
    Some(Function {
        parameters: parameters.skip(usize::from(is_bound)).collect(),
        has_receiver: is_bound && !is_decorated("classmethod"),
        is_private: name.text().starts_with('_') && !name.text().ends_with("__"),
        is_async: node.has_token("async"),
        ..Function::new(&route, name.start(), node.span())
    })
}

fn parameter(node: Node) -> Option<Parameter> {
    let name = node.descendants().find(|inner| inner.is("identifier"))?;
    let is_optional = node.field("value").is_some() || node.text().starts_with('*');
    Some(Parameter::new(name.text(), declared(node.field("type")), is_optional))
}

pub(super) fn decorators(definition: Node<'_>) -> Vec<&str> {
    let before = definition.parent().children().take_while(|child| child.is("decorator"));
    before.map(|decorator| decorator.text().trim_start_matches('@').trim()).collect()
}
