//! The pattern that a value has been checked with, by the time that it gets to some place.

use regex_lite::Regex;

use super::index::{Holder, Spot, binds, within};
use crate::source::{CallSite, Expr};
use crate::vocabulary::{MATCHING_ANYWHERE, MATCHING_WHOLE, PATTERN_MAKERS};

/// How many variables and calls may lie between a check and its pattern's text.
const MOST_STEPS: usize = 4;

/// With anchors at both ends. `value` is a variable or a path.
pub(super) fn pattern_on(spot: Spot, value: &Expr) -> Option<String> {
    let model = spot.model();
    let name = *value.names().last()?;
    let mut calls = spot.file.readers(name).iter().filter_map(|holder| match holder {
        Holder::Call(place) if model.calls[*place].span.start < spot.at => Some(*place),
        _ => None,
    });
    calls.find_map(|place| {
        let pattern = pattern_of(spot.file.spot(Holder::Call(place)), &model.calls[place], value)?;
        has_passed(spot, place).then_some(pattern)
    })
}

/// Whether a spot is reached only if a call was true, in a condition or through a variable.
fn has_passed(spot: Spot, call: usize) -> bool {
    let model = spot.model();
    let target = match spot.file.holder_of_call(call) {
        Some(Holder::Binding(place)) => Some(&model.bindings[place].target),
        _ => None,
    };
    let mut passed = model.checks.iter().filter(|check| check.guarded.contains(&spot.at));
    passed.any(|check| {
        let code = model.within(&check.condition);
        let is_its_variable = code.calls.is_empty()
            && target.is_some_and(|target| code.names().any(|name| binds(target, name)));
        is_its_variable || check.condition.contains(&model.calls[call].span.start)
    })
}

fn pattern_of(spot: Spot, call: &CallSite, value: &Expr) -> Option<String> {
    let name = call.name()?;
    if !MATCHING_WHOLE.contains(name) && !MATCHING_ANYWHERE.contains(name) {
        return None;
    }
    let receiver = call.receiver();
    let operands = || call.arguments.iter().chain(&receiver);
    operands().find(|operand| is_only(spot, operand, value))?;
    let written = operands()
        .filter(|operand| !is_only(spot, operand, value))
        .find_map(|operand| text_of(spot, operand, MOST_STEPS))?;

    // JavaScript's is between slashes, and a plain text doubles its backslashes.
    let (text, flags) = written.strip_prefix('/').and_then(|it| it.rsplit_once('/')).unwrap_or((&written, ""));
    let text = text.replace(r"\\", r"\").replace(r"\Z", "$");
    let ignores_case = flags.contains('i')
        || operands().flat_map(Expr::names).any(|name| matches!(name, "I" | "IGNORECASE"));
    let is_whole = MATCHING_WHOLE.contains(name);
    let starts_with_it = is_whole || (name == "match" && !written.starts_with('/'));
    let start = if starts_with_it || text.starts_with('^') { "" } else { ".*" };
    let end = if is_whole || text.ends_with('$') { "" } else { ".*" };
    let has_anchors = text.starts_with('^') && text.ends_with('$') && !ignores_case;
    let case = if ignores_case { "i" } else { "" };
    let whole = if has_anchors { text } else { format!("^{start}(?{case}:{text}){end}$") };
    Regex::new(&whole).is_ok().then_some(whole)
}

/// Whether an operand is the value, perhaps as a text.
fn is_only(spot: Spot, operand: &Expr, value: &Expr) -> bool {
    let mut parts = within(operand);
    match operand {
        Expr::Call(place) => {
            let call = &spot.model().calls[*place];
            matches!(call.name(), Some("str" | "String" | "toString")) && call.arguments == [value.clone()]
        }
        Expr::Filled(..) | Expr::Other(_) => parts.any(|part| part == value),
        _ => operand == value,
    }
}

/// The text that a pattern was made from.
fn text_of(spot: Spot, pattern: &Expr, steps: usize) -> Option<String> {
    let (model, steps) = (spot.model(), steps.checked_sub(1)?);
    match pattern {
        Expr::Literal(literal) => Some(literal.text().to_owned()),
        Expr::Filled(text, _) if text.text() != "{}" => None,
        Expr::Filled(_, parts) | Expr::Other(parts) => text_of(spot, parts.first()?, steps + 1),
        Expr::Call(place) => {
            let call = &model.calls[*place];
            let made = |it: &Expr| text_of(spot, it, steps);
            match call.name()? {
                // Its flags would be lost.
                name if PATTERN_MAKERS.contains(name) && call.arguments.len() == 1 => {
                    made(&call.arguments[0])
                }
                "unwrap" | "expect" => made(&call.receiver()?),
                _ => None,
            }
        }
        _ => {
            let name = pattern.names().pop()?;
            let mut setters = spot.setters_in(spot.owner_of(name), name);
            let (only, None) = (setters.next()?, setters.next()) else { return None };
            text_of(spot.file.spot(Holder::Binding(only)), &model.bindings[only].value, steps)
        }
    }
}

