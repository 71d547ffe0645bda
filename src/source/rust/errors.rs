//! What `thiserror` and its like would derive for an error, written out.

use super::attributes::derives;
use super::table::attributes_of;
use crate::source::tree::Node;

pub(super) fn is_derived(item: Node) -> bool {
    // `thiserror::Error` is often imported under a longer name.
    derives(item).any(|name| name.ends_with("Error") || name == "Snafu")
}

/// Its `Error`, and its `Display` unless that is written by hand. Its words become those of
/// `Debug`, which changes no verdict.
pub(super) fn traits(item: Node) -> String {
    let mut attributes = attributes_of(item).into_iter().chain(item.descendants());
    let has_words = derives(item).any(|name| matches!(name, "Snafu" | "Display"))
        || attributes.any(|it| it.is("attribute_item") && it.text().contains("error("));
    let mut attributes = attributes_of(item).into_iter();
    // Another crate's derive, which is left out.
    let lacks_debug = attributes.any(|it| it.text().contains("Debug") && it.is("attribute_item"))
        && !derives(item).any(|name| name == "Debug");
    let display = formatting("::std::fmt::Debug::fmt(self, f)");
    let mut code = implementation(item, "::std::error::Error", "");
    code.extend(has_words.then(|| implementation(item, "::std::fmt::Display", &display)));
    if lacks_debug {
        let name = format!("f.write_str({:?})", item.field_text("name"));
        code += &implementation(item, "::std::fmt::Debug", &formatting(&name));
    }
    code
}

fn formatting(body: &str) -> String {
    format!("fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {{ {body} }}")
}

/// The conversion that `#[from]` stands for, in a variant or in a struct itself.
pub(super) fn conversion(error: Node, case: Node) -> Option<String> {
    let fields = fields(case);
    let is_source = |field: &Field| field.attributes.iter().any(|it| it.text() == "#[from]");
    let source = &fields.iter().find(|field| is_source(field))?.kind;
    // The only other field that it may have is a backtrace.
    let value = construction(error, case, |field| match is_source(field) {
        true => "it".to_owned(),
        false => "::std::backtrace::Backtrace::disabled().into()".to_owned(),
    });
    Some(from(error, source, &value))
}

/// `value` makes the error from `it`.
pub(super) fn from(error: Node, source: &str, value: &str) -> String {
    let body = format!("fn from(it: {source}) -> Self {{ {value} }}");
    implementation(error, &format!("::std::convert::From<{source}>"), &body)
}

pub(super) struct Field<'a> {
    /// In a tuple, its place.
    pub name: String,
    pub kind: String,
    pub attributes: Vec<Node<'a>>,
}

pub(super) fn fields(case: Node) -> Vec<Field> {
    let (mut fields, mut attributes) = (Vec::new(), Vec::new());
    for child in case.within("body") {
        let (name, kind) = match child.kind() {
            "attribute_item" => {
                attributes.push(child);
                continue;
            }
            "field_declaration" => (child.field_text("name").to_owned(), child.field_text("type")),
            _ if child.field_name() == "type" => (fields.len().to_string(), child.text()),
            _ => continue,
        };
        fields.push(Field { name, kind: on_one_line(kind), attributes: attributes.split_off(0) });
    }
    fields
}

/// Braces make a tuple and a unit too.
pub(super) fn construction(error: Node, case: Node, value: impl Fn(&Field) -> String) -> String {
    let mut name = error.field_text("name").to_owned();
    name.extend(case.is("enum_variant").then(|| format!("::{}", case.field_text("name"))));
    let values: String =
        fields(case).iter().map(|it| format!("{}: {}, ", it.name, value(it))).collect();
    format!("{name} {{ {values}}}")
}

/// Without its comments, so that the lines after it stay where they were.
pub(super) fn on_one_line(code: &str) -> String {
    Vec::from_iter(code.lines().map(|line| line.split_once("//").map_or(line, |it| it.0))).join(" ")
}

fn implementation(item: Node, of_trait: &str, body: &str) -> String {
    let (mut parameters, mut arguments) = (String::new(), String::new());
    for parameter in item.within("type_parameters") {
        // Its default is not repeated.
        let end = parameter.tokens().find(|it| it.is("=")).map_or(parameter.end(), Node::start);
        parameters += &format!("{}, ", &parameter.text()[..end - parameter.start()]);
        arguments += &format!("{}, ", parameter.field("name").unwrap_or(parameter).text());
    }
    let bounds = item.child("where_clause").map_or("", |it| it.text().trim_start_matches("where"));
    // The other traits rest on `Debug`, which a generic error has only if its arguments do.
    let bounds = match of_trait.ends_with("Debug") {
        _ if parameters.is_empty() => String::new(),
        true => format!("where Self: Sized, {bounds}"),
        false => format!("where Self: ::std::fmt::Debug, {bounds}"),
    };
    let (name, parameters, arguments) =
        (item.field_text("name"), angled(&parameters), angled(&arguments));
    on_one_line(&format!(
        " impl{parameters} {of_trait} for {name}{arguments} {bounds} {{ {body} }}"
    ))
}

/// Nothing for an empty list, since the grammar refuses `<>`.
pub(super) fn angled(list: &str) -> String {
    if list.is_empty() { String::new() } else { format!("<{list}>") }
}
