//! The type of a slice's input, in a language that needs one, and where its function is put.

use super::definition::function_of;
use super::nodes::{bare, called, converted_by};
use super::spread::{Share, Spread};
use crate::edit::Edit;
use crate::source::file::SourceFile;
use crate::source::syntax::Syntax;
use crate::source::tree::Node;
use crate::vocabulary::QUANTITY_NUMBERS;

/// Each name of a package that a slice may use, with its import.
const IMPORTS: [(Syntax, &str, &str); 3] = [
    (
        Syntax::Go,
        "millicoreResource.",
        "; import millicoreResource \"k8s.io/apimachinery/pkg/api/resource\"",
    ),
    (Syntax::Go, "millicoreRegexp.", "; import millicoreRegexp \"regexp\""),
    (Syntax::Java, "(Quantity ", " import io.fabric8.kubernetes.api.model.Quantity;"),
];

/// Whether the input itself is asked for its number, as a library's quantity is.
pub(super) fn is_quantity(spread: &Spread) -> bool {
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
    let mut edits = vec![Edit::insertion(end.unwrap_or(file.text.len()), format!("\n\n{code}\n"))];
    let clause = file.root().children().find(|it| it.kind().starts_with("package_"));
    for (syntax, name, import) in IMPORTS {
        let has_own = syntax == Syntax::Java && file.text.contains(".Quantity;");
        if syntax == file.syntax && code.contains(name) && !has_own {
            edits.push(Edit::insertion(clause.map_or(0, Node::end), import));
        }
    }
    edits
}
