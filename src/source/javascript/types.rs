//! Turns TypeScript into JavaScript, one node at a time.

use serde_json::json;

use super::resolve::unquoted;
use super::table::name_of;
use crate::source::outline::{Part, Remark};
use crate::source::tree::Node;

const DECLARED_TYPES: [&str; 7] = [
    "interface_declaration",
    "type_alias_declaration",
    "ambient_declaration",
    "function_signature",
    "method_signature",
    "abstract_method_signature",
    "index_signature",
];
const ANNOTATIONS: [&str; 8] = [
    "type_annotation",
    "type_parameters",
    "type_arguments",
    "asserts_annotation",
    "type_predicate_annotation",
    "implements_clause",
    "accessibility_modifier",
    "override_modifier",
];
const MODIFIED: [&str; 6] = [
    "required_parameter",
    "optional_parameter",
    "public_field_definition",
    "method_definition",
    "variable_declarator",
    "abstract_class_declaration",
];
const MODIFIERS: [&str; 4] = ["?", "!", "readonly", "abstract"];

/// Whether it is a declaration of which nothing is left at run time.
pub(super) fn is_only_a_type(node: Node) -> bool {
    // Such a field would otherwise be set to `undefined`, over whatever a base gave it.
    let is_typed_field = node.is("public_field_definition")
        && node.field("type").is_some()
        && node.field("value").is_none()
        && !node.field_text("name").starts_with('#');
    node.is_any(&DECLARED_TYPES) || is_typed_field
}

pub(super) fn is_super_call(statement: Node) -> bool {
    statement.children().next().is_some_and(|call| call.field_text("function") == "super")
}

/// Adds the edits that a node calls for, and tells whether any of it is left to look into.
pub(super) fn erase(node: Node, part: &mut Part) -> bool {
    let parent = node.parent();
    let is_cast = |node: Node| node.is_any(&["as_expression", "satisfies_expression"]);
    if is_only_a_type(node.field("declaration").unwrap_or(node)) {
        part.edit(node.span(), ";");
        return false;
    }
    if node.is_any(&ANNOTATIONS) || node.is("decorator") {
        if node.is("decorator") {
            let doubt = format!(
                "the decorator {} was left out in lifting",
                node.text().split('(').next().unwrap_or("@")
            );
            part.remark = Some(Remark::Doubt(doubt));
        }
        part.edit(node.span(), " ");
        return false;
    }
    if is_cast(parent) && node.start() > parent.start() {
        return false;
    }
    if node.is_any(&MODIFIED) {
        for modifier in node.tokens().filter(|token| token.is_any(&MODIFIERS)) {
            part.edit(modifier.span(), "");
        }
    }
    match (node.kind(), node.children().next()) {
        ("as_expression" | "satisfies_expression" | "non_null_expression", Some(inner)) => {
            part.edit(inner.end()..node.end(), "");
        }
        ("required_parameter", Some(first)) if first.is("this") => {
            let comma = node.next_token().filter(|token| token.is(","));
            part.edit(node.start()..comma.unwrap_or(node).end(), "");
            return false;
        }
        ("method_definition", _) => assign_parameter_properties(node, part),
        ("enum_declaration", _) => part.edit(node.span(), enum_as_object(node)),
        ("internal_module" | "module", _) => open_namespace(node, part),
        _ => {}
    }
    true
}

/// `constructor(private unit: number)` also sets `this.unit`.
fn assign_parameter_properties(method: Node, part: &mut Part) {
    let is_property =
        |it: &Node| it.has_token("accessibility_modifier") || it.has_token("readonly");
    let names = method.within("parameters").filter(is_property).map(|it| it.field_text("pattern"));
    let lines: String = names.map(|name| format!("this.{name} = {name};")).collect();
    let Some(body) = method.field("body").filter(|_| !lines.is_empty()) else { return };
    let after_super = body.children().find(|line| is_super_call(*line)).map(Node::end);
    part.insert(
        after_super.or(body.tokens().next().map(Node::end)).unwrap_or(body.end()),
        format!(";{lines}"),
    );
}

fn enum_as_object(declaration: Node) -> String {
    let name = declaration.field_text("name");
    let values = || declaration.within("body").filter_map(|member| member.field("value"));
    let is_referred_to = |member| {
        values().flat_map(Node::descendants).any(|it| it.is("identifier") && it.text() == member)
    };
    let mut lines = String::new();
    for member in declaration.within("body") {
        let key = unquoted(member.field("name").unwrap_or(member));
        let value = member.field("value").map_or("millicoreLast + 1", Node::text);
        if is_referred_to(key) {
            lines += &format!("const {key} = ");
        }
        lines += &format!("millicoreLast = {name}[{0}] = {value}; ", json!(key));
        lines += &format!(
            "if (typeof millicoreLast !== 'string') {name}[millicoreLast] = {}; ",
            json!(key)
        );
    }
    format!(
        "var {name} = (({name}) => {{ let millicoreLast = -1; {lines}return {name}; }})({name} || {{}});"
    )
}

/// A namespace becomes a function that fills an object with what it exports.
fn open_namespace(namespace: Node, part: &mut Part) {
    let (name, Some(body)) = (namespace.field_text("name"), namespace.field("body")) else {
        return;
    };
    let mut exported = Vec::new();
    for statement in body.children().filter(|it| it.is("export_statement")) {
        let Some(declaration) = statement.field("declaration").filter(|it| !is_only_a_type(*it))
        else {
            continue;
        };
        part.edit(statement.start()..declaration.start(), "");
        let declarators = declaration.children().filter(|it| it.is("variable_declarator"));
        exported.extend(declarators.chain([declaration]).filter_map(name_of).map(Node::text));
    }
    let getters: String =
        exported.iter().map(|it| format!("get {it}() {{ return {it}; }},")).collect();
    part.edit(namespace.start()..body.start(), format!("var {name} = (({name}) => "));
    part.insert(
        body.tokens().next().map_or(body.end(), Node::end),
        format!("millicore.fill({name}, {{ {getters} }});"),
    );
    let closing = body.tokens().last().map_or(body.end(), Node::start);
    part.edit(closing..body.end(), format!("; return {name}; }})({name} || {{}});"));
}
