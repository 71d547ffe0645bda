//! Go's table, and how it defines a function.

use std::sync::OnceLock;

use crate::source::declared::declared;
use crate::source::model::{Declared, Function, Parameter, Type};
use crate::source::table::Child::*;
use crate::source::table::{LanguageTable, Passage, Role};
use crate::source::tree::Node;

pub(in crate::source) static TABLE: LanguageTable = LanguageTable {
    grammar: || tree_sitter_go::LANGUAGE.into(),
    roles: &[
        (Role::Function, "function_declaration method_declaration func_literal"),
        (Role::Type, "type_spec"),
        (Role::Call(In("function")), "call_expression"),
        (Role::Construct(In("type")), "composite_literal"),
        (Role::Operator, "binary_expression"),
        (Role::Member(First, Last), "selector_expression qualified_type"),
        (Role::Index, "index_expression"),
        (Role::Bind(In("name"), In("value")), "var_spec const_spec"),
        (Role::Bind(In("left"), In("right")), "short_var_declaration"),
        (Role::Assign(In("left"), In("right")), "assignment_statement"),
        (Role::Each(In("left"), In("right")), "range_clause"),
        (Role::Change, "inc_statement dec_statement"),
        (Role::Return, "return_statement"),
        (Role::Branch(In("condition")), "if_statement"),
        (Role::Branch(In("value")), "expression_switch_statement"),
        (Role::Pair(In("key")), "keyed_element"),
        (Role::Name, "identifier type_identifier package_identifier"),
        (Role::Label, "field_identifier"),
        (Role::Text, "interpreted_string_literal raw_string_literal rune_literal"),
        (Role::Number, "int_literal float_literal"),
        (Role::Comment, "comment"),
        (Role::Statement, "expression_statement"),
        (Role::Block, "block statement_list"),
        (Role::Wrapper(First), "parenthesized_expression unary_expression literal_element"),
        (Role::Group, "expression_list"),
        (Role::ListType(In("element")), "slice_type array_type"),
        (Role::GenericType, "generic_type"),
        (Role::CompoundType, "map_type pointer_type function_type struct_type channel_type"),
    ],
    passages: &[
        (Passage::Entry, "keyed_element"),
        (Passage::Exit, "continue_statement break_statement"),
        (Passage::Statements, "block statement_list"),
        (Passage::Loop, "for_statement"),
        (Passage::Arm, "expression_case default_case type_case"),
    ],
    types: &[
        (Type::Unknown, "any interface{}"),
        (Type::Boolean, "bool"),
        (Type::Text, "string"),
        (Type::Integer(8), "byte uint8 int8"),
        (Type::Integer(16), "int16 uint16"),
        (Type::Integer(32), "int32 uint32"),
        (Type::Integer(64), "int uint int64 uint64"),
        (Type::Float(32), "float32"),
        (Type::Float(64), "float64"),
    ],
    line_comment: "//",
    long_quotes: &[["/*", "*/"], ["`", "`"]],
    heredocs: |_| Vec::new(),
    placeholder: ";",
    around_expression: ["package millicore\nvar _ = millicore(", ",\n)"],
    readable: str::to_owned,
    resolved: OnceLock::new(),
};

pub(in crate::source) fn describe(code: Node) -> Option<Function> {
    let holder = Some(code.parent().parent()).filter(|outer| outer.is("var_spec")).unwrap_or(code);
    let is_nested = code.ancestors().any(|outer| outer.role() == Role::Function);
    let name = holder.field("name").filter(|_| !is_nested)?;
    let receiver = receiver_type(code);
    let mut results = results(code.field("result")).into_iter();
    let mut result = results.next().map_or(Type::Nothing, |first| first.meaning);
    let status = results.next_back();
    if status.is_some() {
        result = Type::Fallible(Box::new(result));
    }
    Some(Function {
        parameters: code.within("parameters").flat_map(parameters).collect(),
        has_receiver: receiver.is_some(),
        is_private: !name.text().starts_with(char::is_uppercase),
        result: result.into(),
        status,
        ..Function::new(
            &[receiver.as_slice(), &[name.text()]].concat(),
            name.start(),
            holder.span(),
        )
    })
}

pub(super) fn receiver_type(declaration: Node<'_>) -> Option<&str> {
    let mut types = declaration.field("receiver")?.descendants();
    types.find(|node| node.is("type_identifier")).map(Node::text)
}

/// `a, b string` is one node.
fn parameters(node: Node) -> Vec<Parameter> {
    let is_optional = node.is("variadic_parameter_declaration");
    let mut names: Vec<&str> = node.fields("name").map(Node::text).collect();
    names.resize(names.len().max(1), "_");
    let parameter = |name| Parameter::new(name, declared(node.field("type")), is_optional);
    names.into_iter().map(parameter).collect()
}

fn results(written: Option<Node>) -> Vec<Declared> {
    match written {
        Some(list) if list.is("parameter_list") => {
            list.children().flat_map(parameters).map(|result| result.declared).collect()
        }
        Some(_) => vec![declared(written)],
        None => Vec::new(),
    }
}
