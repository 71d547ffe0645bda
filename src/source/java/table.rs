//! Java's table, and how it defines a method.

use std::sync::OnceLock;

use crate::source::chain::route_to;
use crate::source::declared::declared;
use crate::source::model::{Function, Parameter, Type};
use crate::source::table::Child::*;
use crate::source::table::{LanguageTable, Passage, Role};
use crate::source::tree::Node;

pub(in crate::source) static TABLE: LanguageTable = LanguageTable {
    grammar: || tree_sitter_java::LANGUAGE.into(),
    roles: &[
        (Role::Function, "method_declaration lambda_expression"),
        (
            Role::Type,
            "class_declaration interface_declaration record_declaration \
             annotation_type_declaration",
        ),
        (Role::Enum, "enum_declaration"),
        (Role::Call(In("type")), "object_creation_expression"),
        (Role::Method(In("object"), In("name")), "method_invocation"),
        (Role::Operator, "binary_expression"),
        (
            Role::Member(First, Last),
            "field_access scoped_identifier scoped_type_identifier method_reference",
        ),
        (Role::Index, "array_access"),
        (Role::Bind(In("name"), In("value")), "variable_declarator"),
        (Role::Assign(In("left"), In("right")), "assignment_expression"),
        (Role::Each(In("name"), In("value")), "enhanced_for_statement"),
        (Role::Change, "update_expression"),
        (Role::Return, "return_statement"),
        (Role::Branch(In("condition")), "if_statement switch_expression"),
        (Role::Container, "array_initializer array_creation_expression"),
        (Role::Name, "identifier type_identifier this super"),
        (Role::Text, "string_literal character_literal"),
        (
            Role::Number,
            "decimal_integer_literal hex_integer_literal decimal_floating_point_literal \
             hex_floating_point_literal",
        ),
        (Role::Comment, "line_comment block_comment"),
        (Role::Statement, "expression_statement"),
        (Role::Block, "block"),
        (
            Role::Wrapper(Last),
            "parenthesized_expression cast_expression unary_expression annotated_type",
        ),
        (Role::Group, "type_arguments"),
        (Role::ListType(In("element")), "array_type"),
        (Role::GenericType, "generic_type"),
    ],
    passages: &[
        (Passage::Choice(First), "ternary_expression"),
        (Passage::Exit, "throw_statement continue_statement break_statement"),
        (Passage::Assertion, "assert_statement"),
        (Passage::Statements, "block constructor_body"),
        (Passage::Loop, "for_statement enhanced_for_statement while_statement do_statement"),
        (Passage::Arm, "switch_block_statement_group switch_rule"),
        (Passage::Attempt, "try_statement try_with_resources_statement"),
    ],
    types: &[
        (Type::Unknown, "Object Number"),
        (Type::Nothing, "void"),
        (Type::Boolean, "boolean Boolean"),
        (Type::Text, "String CharSequence"),
        (Type::Integer(8), "byte"),
        (Type::Integer(32), "int Integer"),
        (Type::Integer(64), "long Long"),
        (Type::Float(32), "float Float"),
        (Type::Float(64), "double Double"),
        (Type::Decimal, "BigDecimal BigInteger"),
    ],
    line_comment: "//",
    long_quotes: &[["/*", "*/"], ["\"\"\"", "\"\"\""]],
    heredocs: |_| Vec::new(),
    placeholder: ";",
    around_expression: ["class Millicore {{ millicore(", "\n); }}"],
    readable: str::to_owned,
    resolved: OnceLock::new(),
};

pub(in crate::source) fn describe(node: Node) -> Option<Function> {
    let (name, route) = route_to(node)?;
    let class = node.ancestors().find(|outer| outer.is_type());
    Some(Function {
        parameters: node.within("parameters").filter_map(parameter).collect(),
        has_receiver: !has_modifier(node, "static"),
        is_private: has_modifier(node, "private"),
        result: declared(node.field("type")),
        scope_end: class.map(|class| class.end() - 1),
        ..Function::new(&route, name.start(), node.span())
    })
}

fn parameter(node: Node) -> Option<Parameter> {
    let name = node.child("variable_declarator").unwrap_or(node).field("name")?;
    Some(Parameter::new(name.text(), declared(node.field("type")), node.is("spread_parameter")))
}

pub(super) fn has_modifier(declaration: Node, word: &str) -> bool {
    declaration.child("modifiers").is_some_and(|modifiers| modifiers.has_token(word))
}
