//! The `--expr` to try, for a handler that a plain call does not suit.

use super::{Handler, Options, Place};
use crate::contract::Reply;
use crate::corpus::Tag;
use crate::printable::printable;
use crate::source::{self, Function, Syntax};

/// A parameter whose name has one of these is likelier to be the input than one that has a later one.
const INPUT_WORDS: [&str; 10] =
    ["quantity", "mem", "cpu", "size", "bytes", "amount", "val", "text", "input", "str"];
const RESOURCE_WORDS: [&str; 3] = ["type", "kind", "resource"];

/// For a handler that wants more arguments than it is given.
pub(crate) fn for_arguments(
    handler: &Handler,
    options: &Options,
    place: &Place,
    inputs: usize,
) -> Option<String> {
    let function = function(handler, place).filter(|_| options.expr.is_none())?;
    let (wanted, given) =
        (function.required_parameters(), inputs + options.args.len() + options.kwargs.len());
    let pairs = if wanted == 2 && inputs == 1 { ", or --does if both are quantities" } else { "" };
    let flag = flag(&call(handler, &function, inputs));
    (wanted > given).then(|| format!("It takes {wanted} arguments. Try {flag}{pairs}."))
}

/// For a handler that answers with an object or a list.
pub(crate) fn for_answer(
    handler: &Handler,
    options: &Options,
    place: &Place,
    inputs: usize,
    reply: &Reply,
) -> Option<String> {
    let function = function(handler, place)?;
    let call = options.expr.clone().unwrap_or_else(|| call(handler, &function, inputs));
    let is_number = |tag| matches!(tag, Tag::Integer | Tag::Float | Tag::Decimal);
    let member =
        reply.fields.iter().find(|(_, value)| is_number(value.tag)).or(reply.fields.first());
    let expression = match (reply.value.tag, member) {
        (Tag::List, None) => format!("{call}[0]"),
        (_, Some((name, _))) => {
            (handler.language.phrasing.member)(&call, name, &reply.value.text, &function)
        }
        (Tag::Other, None) => {
            (handler.language.phrasing.member)(&call, "FIELD", &reply.value.text, &function)
        }
        _ => return None,
    };
    Some(format!("To judge one part of its answer, try {}.", flag(&expression)))
}

fn function(handler: &Handler, place: &Place) -> Option<Function> {
    let syntax: Syntax = handler.language.syntax?;
    let target = place.resolve(&handler.target);
    let files = if target.is_dir() { super::setup::files_in(&target) } else { vec![target] };
    source::locate(syntax, &files, &handler.name).into_iter().min_by_key(|it| it.parameters.len())
}

fn call(handler: &Handler, function: &Function, inputs: usize) -> String {
    let phrasing = handler.language.phrasing;
    let required = &function.parameters
        [..function.required_parameters().max(inputs).min(function.parameters.len())];
    let rank = |index: &usize| {
        let name = required[*index].name.to_lowercase();
        let is_about_resource = RESOURCE_WORDS.iter().any(|word| name.ends_with(word));
        let is_text = required[*index].declared_type.to_lowercase().contains("str");
        (
            is_about_resource,
            INPUT_WORDS.iter().position(|word| name.contains(word)).unwrap_or(usize::MAX),
            !is_text,
        )
    };
    let mut likeliest: Vec<usize> = (0..required.len()).collect();
    likeliest.sort_by_key(rank);
    likeliest.truncate(inputs);
    let mut names = ["value", "other"].into_iter();
    let argument = |(index, parameter): (usize, &source::Parameter)| {
        let declared = parameter.declared_type.to_lowercase();
        let starts = |words: &[&str]| words.iter().any(|word| declared.starts_with(word));
        match () {
            () if likeliest.contains(&index) => names.next().unwrap_or_default(),
            () if rank(&index).0 && (declared.is_empty() || declared.contains("str")) => {
                "\"memory\""
            }
            () if matches!(&*declared, "str" | "string" | "&str") => "\"\"",
            () if starts(&["int", "uint", "long", "float", "double", "number"])
                && !starts(&["interface"]) =>
            {
                "0"
            }
            () if starts(&["bool"]) && phrasing.nothing != "None" => "false",
            () => phrasing.nothing,
        }
    };
    let arguments: Vec<&str> = required.iter().enumerate().map(argument).collect();
    format!("{}({})", (phrasing.callee)(function), arguments.join(", "))
}

fn flag(expression: &str) -> String {
    format!("--expr '{}'", printable(expression).replace('\'', r"'\''"))
}
