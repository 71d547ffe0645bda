//! What lifted Go has in the place of code that needs an absent package.

use std::ops::Range;
use std::path::Path;

use serde_json::json;

use crate::source::outline::{Key, Part, line_breaks};
use crate::source::table::Role;
use crate::source::tree::Node;
use crate::vocabulary::{GO_ABSENT, GO_MAKES_ERROR, GO_WORDING_PACKAGES, GO_WRAPS_ERROR};
use crate::words::WordList;

const ALIAS: &str = "millicoreAbsent";

/// The import of the package that halts and makes plain errors, for a file that comes to need it.
pub(super) fn import(package_clause: Node, file: &Path) -> Part {
    let text = format!("; import {ALIAS} \"{GO_ABSENT}\"");
    let needs = vec![Key::Package(GO_ABSENT.to_owned())];
    Part::insertion(package_clause.end(), text, vec![need(file)], needs)
}

pub(super) fn need(file: &Path) -> Key {
    Key::name(file, GO_ABSENT)
}

pub(super) fn is_in_branch(statement: Node) -> bool {
    let holder = statement.parent().parent();
    let is_branch = holder.is_any(&["expression_case", "type_case", "default_case"])
        || (holder.is("block") && holder.parent().is("if_statement"));
    statement.parent().is("statement_list") && is_branch && !statement.is_comment()
}

/// For the rest of a branch, which may use what its first statement declares. `variables` are
/// those that it read.
pub(super) fn halt(rest: &[Node], package: &str, variables: &str) -> (Range<usize>, String) {
    let (list, span) = (rest[0].parent(), rest[0].start()..rest[rest.len() - 1].end());
    let lines = line_breaks(&list.text()[span.start - list.start()..span.end - list.start()]);
    (span, format!("panic({ALIAS}.Halt({},{lines} {variables}))", json!(package)))
}

/// The start of a call that gives a plain error, if `call` of the package at `path` only words one.
pub(super) fn plain_error(call: Node, path: &str) -> Option<String> {
    let name = call.field("function")?.field_text("field");
    let is_one_of = |starts: WordList| starts.iter().any(|start| name.starts_with(start));
    let words_errors = |step: &str| step.contains("err") || GO_WORDING_PACKAGES.contains(step);
    if !path.rsplit('/').next().is_some_and(words_errors) || call.parent().role() == Role::Statement
    {
        return None;
    }
    let mut arguments = call.within("arguments");
    if is_one_of(GO_WRAPS_ERROR) {
        let is_error = |it: &Node| it.is("identifier") && it.text().to_lowercase().contains("err");
        let cause = arguments.next().filter(is_error)?;
        return Some(format!("{ALIAS}.Wrapped({}", cause.text()));
    }
    // These give nil for no errors.
    let is_sum = ["Aggregate", "Multi", "List"].iter().any(|word| name.contains(word));
    let words = arguments.find(|argument| argument.is("interpreted_string_literal"));
    let words = words.map_or(format!("\"{name}\""), |words| words.text().to_owned());
    (is_one_of(GO_MAKES_ERROR) && !is_sum && is_taken_as_error(call))
        .then(|| format!("{ALIAS}.Error({words}"))
}

/// Whether it is a function's last result, which is declared an `error`, or is put in an `err`.
fn is_taken_as_error(call: Node) -> bool {
    let (list, statement) = (call.parent(), call.parent().parent());
    if !statement.is("return_statement") {
        return list.field_name() == "right" && statement.field_text("left") == "err";
    }
    let function = call.ancestors().find(|outer| outer.role() == Role::Function);
    let results = function.map_or("", |it| it.field_text("result"));
    list.children().last() == Some(call) && results.trim_end_matches(')').ends_with("error")
}
