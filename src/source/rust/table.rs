//! Rust's table, and how it defines a function.

use std::sync::OnceLock;

use crate::source::declared::declared;
use crate::source::model::{Declared, Function, Parameter, Type};
use crate::source::table::Child::*;
use crate::source::table::{LanguageTable, Passage, Role};
use crate::source::tree::Node;

pub(in crate::source) static TABLE: LanguageTable = LanguageTable {
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    roles: &[
        (Role::Function, "function_item closure_expression"),
        (Role::Type, "struct_item union_item"),
        (Role::Enum, "enum_item"),
        (Role::Call(First), "call_expression macro_invocation"),
        (Role::Construct(In("name")), "struct_expression"),
        (Role::Operator, "binary_expression"),
        (Role::Member(First, Last), "field_expression scoped_identifier scoped_type_identifier"),
        (Role::Index, "index_expression"),
        (Role::Bind(In("name"), In("value")), "const_item static_item"),
        (Role::Bind(In("pattern"), In("value")), "let_declaration let_condition"),
        (Role::Assign(In("left"), In("right")), "assignment_expression compound_assignment_expr"),
        (Role::Each(In("pattern"), In("value")), "for_expression"),
        (Role::Return, "return_expression"),
        (Role::Branch(First), "if_expression match_expression"),
        (Role::Name, "identifier type_identifier self"),
        (Role::Label, "field_identifier"),
        (Role::Text, "string_literal raw_string_literal char_literal"),
        (Role::Number, "integer_literal float_literal"),
        (Role::Comment, "line_comment block_comment"),
        (
            Role::Wrapper(First),
            "parenthesized_expression try_expression type_cast_expression generic_function",
        ),
        (Role::Wrapper(Last), "block reference_expression reference_type"),
        (Role::Group, "type_arguments"),
        (Role::Tokens, "token_tree"),
        (Role::ListType(In("element")), "array_type"),
        (Role::GenericType, "generic_type"),
        (Role::CompoundType, "tuple_type pointer_type function_type"),
    ],
    passages: &[
        (Passage::Entry, "field_initializer shorthand_field_initializer"),
        (Passage::Exit, "continue_expression break_expression"),
        (Passage::Statements, "block"),
        (Passage::Loop, "for_expression while_expression loop_expression"),
        (Passage::Arm, "match_arm"),
    ],
    types: &[
        (Type::Nothing, "()"),
        (Type::Boolean, "bool"),
        (Type::Text, "str String"),
        (Type::Integer(8), "i8 u8"),
        (Type::Integer(16), "i16 u16"),
        (Type::Integer(32), "i32 u32"),
        (Type::Integer(64), "i64 u64 isize usize"),
        (Type::Integer(128), "i128 u128"),
        (Type::Float(32), "f32"),
        (Type::Float(64), "f64"),
        (Type::Decimal, "Decimal"),
    ],
    line_comment: "//",
    long_quotes: &[["/*", "*/"]],
    heredocs: |_| Vec::new(),
    placeholder: ";",
    around_expression: ["fn millicore() { ", "\n}"],
    readable: str::to_owned,
    resolved: OnceLock::new(),
};

pub(in crate::source) fn describe(node: Node) -> Option<Function> {
    let name = node.field("name").filter(|_| !is_for_tests(node))?;
    let mut route = vec![name.text()];
    for outer in node.ancestors() {
        match outer.kind() {
            "function_item" | "trait_item" => return None,
            _ if is_for_tests(outer) => return None,
            "impl_item" => {
                let mut names = outer.field("type")?.descendants();
                route.extend(
                    names
                        .find(|name| name.is_any(&["type_identifier", "primitive_type"]))
                        .map(Node::text),
                );
            }
            "mod_item" => route.push(outer.field_text("name")),
            _ => {}
        }
    }
    route.reverse();
    let around = |kind| node.ancestors().find(|outer| outer.is(kind));
    let parameters = node.within("parameters").filter(|child| child.is("parameter"));
    Some(Function {
        parameters: parameters.map(|child| parameter(child, node)).collect(),
        has_receiver: node.within("parameters").any(|child| child.is("self_parameter")),
        is_async: node.child("function_modifiers").is_some_and(|words| words.has_token("async")),
        is_private: node.child("visibility_modifier").is_none_or(|it| it.text() != "pub")
            && around("impl_item").is_none_or(|block| block.field("trait").is_none()),
        result: result(node),
        scope_end: around("mod_item").map(|module| module.end() - 1),
        owner: around("impl_item").map(|block| block.field_text("type").to_owned()),
        implements: around("impl_item")
            .and_then(|block| Some(block.field("trait")?.text().to_owned())),
        ..Function::new(&route, name.start(), node.span())
    })
}

fn result(function: Node) -> Declared {
    let written =
        function.field("return_type").filter(|node| !node.text().ends_with("fmt::Result"));
    let mut result = if written.is_some() { declared(written) } else { Type::Nothing.into() };
    // An alias such as `ParseResult` does not say what it holds.
    if matches!(&result.meaning, Type::Named(name) if name.ends_with("Result")) {
        result.meaning = Type::Fallible(Box::new(result.meaning));
    }
    result
}

/// Whatever a generic parameter stands for, a text is likeliest to fit.
fn parameter(node: Node, function: Node) -> Parameter {
    let written = node.field_text("type");
    let mut generics = function.within("type_parameters");
    let is_generic = written.contains("impl ")
        || generics.any(|generic| generic.field_text("name") == written.trim_start_matches('&'));
    let declared = match is_generic {
        true => Declared { written: "&str".to_owned(), meaning: Type::Text },
        false => declared(node.field("type")),
    };
    Parameter::new(node.field_text("pattern"), declared, false)
}

/// Those that stand before an item, a field or a variant, with its documentation.
pub(super) fn attributes_of(item: Node) -> Vec<Node> {
    let mut attributes = Vec::new();
    let mut earlier = item.previous_token();
    while let Some(token) = earlier
        .filter(|it| it.is("attribute_item") || (it.is_comment() && it.field("inner").is_none()))
    {
        attributes.push(token);
        earlier = token.previous_token();
    }
    attributes.reverse();
    attributes
}

pub(super) fn is_for_tests(item: Node) -> bool {
    let is_test = |text: &str| text == "#[cfg(test)]" || text.ends_with("test]");
    item.kind().ends_with("_item")
        && attributes_of(item).iter().any(|attribute| is_test(attribute.text()))
}
