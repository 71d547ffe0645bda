//! The `--expr` to try, for a handler that a plain call does not suit.

use super::call::{Call, names_resource};
use super::{Handler, Options, Place};
use crate::contract::Reply;
use crate::corpus::Tag;
use crate::printable::printable;
use crate::source::{self, Function, Syntax};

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
    let call = Call { language: handler.language, function };
    let count = function.required_parameters().max(inputs);
    let mut places = call.likeliest_inputs(count);
    places.truncate(inputs);
    let (mut names, mut arguments) = (["value", "other"].into_iter(), Vec::new());
    for (place, parameter) in function.parameters.iter().take(count).enumerate() {
        arguments.push(match places.contains(&place) {
            true => names.next().unwrap_or_default(),
            false if names_resource(parameter) => "\"memory\"",
            false => call.filler(parameter),
        });
    }
    call.with(&arguments)
}

fn flag(expression: &str) -> String {
    format!("--expr '{}'", printable(expression).replace('\'', r"'\''"))
}
