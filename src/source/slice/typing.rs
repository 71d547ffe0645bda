//! The type of a slice's input, in a language that needs one, and where its function is put.

use super::definition::function_of;
use super::nodes::{bare, called, converted_by};
use super::spread::{Share, Spread};
use crate::edit::Edit;
use crate::source::file::SourceFile;
use crate::source::syntax::Syntax;
use crate::source::tree::Node;
use crate::vocabulary::{EXACT_NUMBERS, QUANTITY_NUMBERS};

/// The packages that a slice in Go may need, each under the name that it gives them.
const GO_PACKAGES: [(&str, &str); 2] =
    [("millicoreResource", "k8s.io/apimachinery/pkg/api/resource"), ("millicoreRegexp", "regexp")];
const JAVA_QUANTITY: &str = " import io.fabric8.kubernetes.api.model.Quantity;";

pub(super) fn asks_library(code: Node) -> bool {
    let mut names = code.descendants().filter_map(called).map(|call| call.name);
    names.any(|name| QUANTITY_NUMBERS.contains(name) || EXACT_NUMBERS.contains(name))
}

/// Whether the input itself is asked for its number, as a library's quantity is.
fn is_quantity(spread: &Spread) -> bool {
    spread.variables.root.descendants().any(|node| {
        let asks = called(node).is_some_and(|call| {
            QUANTITY_NUMBERS.contains(call.name) || call.name == "getAmountInBytes"
        });
        let operand = converted_by(node).filter(|_| asks).map(bare);
        operand
            .is_some_and(|it| spread.share_at(it) == Some(Share::Whole) && !is_parsed(spread, it))
    })
}

/// Whether a variable holds a quantity that was made of the input, which is then a text.
fn is_parsed(spread: &Spread, name: Node) -> bool {
    let setters = spread.variables.reaching(name).into_iter();
    let mut of_input = setters.filter(|place| spread.share_of_setter(*place).is_some());
    of_input.any(|place| {
        spread.variables.setters[place].value.is_some_and(|it| it.text().contains("Parse"))
    })
}

pub(super) fn of_reader(syntax: Syntax, spread: &Spread) -> &'static str {
    match (syntax, is_quantity(spread)) {
        // Such as `limits.Cpu()`.
        (Syntax::Go, true) if spread.inputs.iter().any(|it| it.is_call()) => {
            "*millicoreResource.Quantity"
        }
        (Syntax::Go, true) => "millicoreResource.Quantity",
        (Syntax::Go, false) => "string",
        (Syntax::Java, true) => "Quantity",
        (Syntax::Java, false) => "String",
        _ => "&String",
    }
}

/// `code` is what writes the number.
pub(super) fn of_writer(syntax: Syntax, code: &str, is_float: bool) -> &'static str {
    match (syntax, is_float) {
        (Syntax::Go, true) => "float64",
        (Syntax::Go, false) if code.contains("Itoa") => "int",
        (Syntax::Go, false) => "int64",
        (Syntax::Java, true) => "double",
        (Syntax::Java, false) => "long",
        (_, true) => "f64",
        (_, false) => "u64",
    }
}

/// Puts a function where it sees what the code at `near` does. No line of the file moves.
pub(super) fn edits(file: &SourceFile, near: Node, code: &str) -> Vec<Edit> {
    let class_end = near
        .ancestors()
        .find(|it| it.is_type() && file.syntax == Syntax::Java)
        .map(|it| it.end() - 1);
    let end = function_of(file, near).and_then(|it| it.scope_end).or(class_end);
    let clause = file.root().children().find(|it| it.kind().starts_with("package_"));
    let (mut code, mut imports) = (code.to_owned(), String::new());
    for (name, path) in GO_PACKAGES.into_iter().filter(|_| file.syntax == Syntax::Go) {
        let is_it = |spec: &Node| {
            spec.is("import_spec") && spec.field_text("path").trim_matches('"') == path
        };
        match file.root().descendants().find(is_it) {
            Some(spec) => {
                let own = spec.field("name").map(Node::text).or(path.rsplit('/').next());
                code = code.replace(name, own.unwrap_or_default());
            }
            None if code.contains(name) => imports += &format!("; import {name} \"{path}\""),
            None => {}
        }
    }
    if file.syntax == Syntax::Java
        && code.contains("(Quantity ")
        && !file.text.contains(".Quantity;")
    {
        imports += JAVA_QUANTITY;
    }
    vec![
        Edit::insertion(clause.map_or(0, Node::end), imports),
        Edit::insertion(end.unwrap_or(file.text.len()), format!("\n\n{code}\n")),
    ]
}
