//! The table of JavaScript and TypeScript, and how they define a function.

use std::sync::OnceLock;

use tree_sitter::Language;

use crate::source::chain::names_to;
use crate::source::declared::declared;
use crate::source::model::{Function, Parameter, Type};
use crate::source::table::Child::*;
use crate::source::table::{LanguageTable, Passage, Role};
use crate::source::tree::Node;

/// Only a file without JSX may have a cast such as `<number>x`.
pub(in crate::source) static WITHOUT_JSX: LanguageTable =
    table(|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), str::to_owned);
/// The grammar refuses `CPU & Memory` in markup. It is shown a `|`, which fits wherever an `&` does.
pub(in crate::source) static WITH_JSX: LanguageTable =
    table(|| tree_sitter_typescript::LANGUAGE_TSX.into(), |text| text.replace(" & ", " | "));

const fn table(grammar: fn() -> Language, readable: fn(&str) -> String) -> LanguageTable {
    LanguageTable {
        grammar,
        roles: &[
            (
                Role::Function,
                "function_declaration generator_function_declaration function_expression \
             generator_function arrow_function method_definition",
            ),
            (Role::Type, "class_declaration abstract_class_declaration class"),
            (Role::Enum, "enum_declaration"),
            (Role::Call(First), "call_expression new_expression"),
            (Role::Operator, "binary_expression union_type"),
            (Role::Member(In("object"), In("property")), "member_expression"),
            (Role::Index, "subscript_expression"),
            (Role::Bind(In("name"), In("value")), "variable_declarator public_field_definition"),
            (
                Role::Assign(In("left"), In("right")),
                "assignment_expression augmented_assignment_expression",
            ),
            (Role::Each(In("left"), In("right")), "for_in_statement"),
            (Role::Change, "update_expression"),
            (Role::Return, "return_statement"),
            (Role::Branch(First), "if_statement switch_statement"),
            (Role::Pair(In("key")), "pair"),
            (Role::Container, "object array"),
            (
                Role::Name,
                "identifier type_identifier this super shorthand_property_identifier \
             shorthand_property_identifier_pattern",
            ),
            (Role::Label, "property_identifier private_property_identifier"),
            (Role::Text, "string template_string regex"),
            (Role::Hole, "template_substitution"),
            (Role::Number, "number"),
            (Role::Markup, "jsx_element jsx_self_closing_element"),
            (Role::Comment, "comment"),
            (Role::Decorator, "decorator"),
            (Role::Statement, "expression_statement"),
            (Role::Block, "statement_block"),
            (
                Role::Wrapper(First),
                "parenthesized_expression non_null_expression as_expression satisfies_expression \
             unary_expression await_expression type_annotation parenthesized_type \
             literal_type readonly_type",
            ),
            (Role::Group, "array_pattern type_arguments"),
            (Role::ListType(First), "array_type"),
            (Role::GenericType, "generic_type"),
            (Role::CompoundType, "object_type function_type tuple_type"),
        ],
        passages: &[
            (
                Passage::Entry,
                "pair pair_pattern shorthand_property_identifier shorthand_property_identifier_pattern",
            ),
            (Passage::Choice(First), "ternary_expression"),
            (Passage::Exit, "throw_statement continue_statement break_statement"),
            (Passage::Attempt, "try_statement"),
            (Passage::Statements, "program statement_block"),
            (Passage::Loop, "for_statement for_in_statement while_statement do_statement"),
            (Passage::Arm, "switch_case switch_default"),
        ],
        types: &[
            (Type::Unknown, "any unknown object Object"),
            (Type::Nothing, "void null undefined"),
            (Type::Boolean, "boolean"),
            (Type::Text, "string String"),
            (Type::Float(64), "number Number"),
            (Type::Decimal, "bigint"),
        ],
        line_comment: "//",
        long_quotes: &[["/*", "*/"], ["`", "`"]],
        heredocs: |_| Vec::new(),
        placeholder: "0",
        around_expression: ["(", "\n)"],
        readable,
        resolved: OnceLock::new(),
    }
}

pub(in crate::source) fn describe(code: Node) -> Option<Function> {
    let holder = holder(code);
    let name = name_of(holder).or(code.field("name"));
    if name.is_none() && !holder.is("export_statement") {
        return None;
    }
    // No name leads into a function, so the route starts anew inside it.
    let around = holder.ancestors().take_while(|outer| outer.role() != Role::Function);
    let around = around.filter(|outer| outer.role() == Role::Type || holds_object(*outer));
    let mut route: Vec<&str> = around.filter_map(name_of).map(Node::text).collect();
    route.reverse();
    route.extend(name.map_or(Vec::new(), |name| match names_to(name) {
        chain if chain.is_empty() => vec![name.text().trim_matches(['"', '\''])],
        chain => chain,
    }));
    route.retain(|name| !matches!(*name, "module" | "exports" | "prototype" | "module.exports"));
    if route.is_empty() {
        route.push("default");
    }
    let parameters = code.within("parameters").chain(code.field("parameter"));
    Some(Function {
        parameters: parameters.filter_map(parameter).collect(),
        has_receiver: holder.parent().is("class_body") && !holder.has_token("static"),
        is_private: is_private(holder),
        is_async: code.has_token("async"),
        result: declared(code.field("return_type")),
        ..Function::new(&route, name.unwrap_or(code).start(), holder.span())
    })
}

/// Whether it is declared without `export`. A later statement may still export it.
fn is_private(holder: Node) -> bool {
    let statement = if holder.is("variable_declarator") { holder.parent() } else { holder };
    statement.kind().ends_with("_declaration") && !statement.parent().is("export_statement")
}

fn parameter(node: Node) -> Option<Parameter> {
    let pattern = node.field("pattern").unwrap_or(node);
    let is_optional = node.is("optional_parameter")
        || node.field("value").is_some()
        || pattern.is("rest_pattern");
    let is_taken_apart = pattern.is_any(&["object_pattern", "array_pattern"]);
    let declared =
        if is_taken_apart { Type::Compound.into() } else { declared(node.field("type")) };
    (!pattern.is("this")).then(|| Parameter::new(pattern.text(), declared, is_optional))
}

/// The node that gives a function its name: itself, or what it is assigned by.
pub(super) fn holder(function: Node) -> Node {
    let is_named = function.kind().ends_with("_declaration") || function.is("method_definition");
    let outer = function.ancestors().find(|node| !matches!(node.role(), Role::Wrapper(_)));
    outer.filter(|_| !is_named).unwrap_or(function)
}

fn holds_object(node: Node) -> bool {
    let value = match node.role() {
        Role::Bind(_, value) | Role::Assign(_, value) => node.part(value),
        Role::Pair(_) => node.field("value"),
        _ => None,
    };
    value.is_some_and(|value| value.is("object"))
}

pub(super) fn name_of(holder: Node) -> Option<Node> {
    match holder.role() {
        Role::Bind(name, _) | Role::Assign(name, _) | Role::Pair(name) => holder.part(name),
        Role::Function | Role::Type | Role::Enum => holder.field("name"),
        _ => None,
    }
}
