//! The pattern that a value has been checked with, by the time that it gets to some place.

use regex_lite::Regex;

use super::index::{Holder, Spot, binds, within};
use crate::source::{CallSite, Check, Expr, Scope};
use crate::vocabulary::{AROUND_CHECK, MATCHING_ANYWHERE, MATCHING_WHOLE, PATTERN_MAKERS};

/// How many variables and calls may lie between a check and its pattern's text.
const MOST_STEPS: usize = 4;
/// How many other uses of a variable may lie between its check and the handler.
const MOST_READERS: usize = 50;

/// With anchors at both ends. `value` is a variable or a path.
pub(super) fn pattern_on(spot: Spot, value: &Expr) -> Option<String> {
    let model = spot.model();
    let name = *value.names().last()?;
    // A check says nothing of what the variable has been given since, unless that is a literal.
    let setters = spot.setters_in(spot.scope, name).map(|place| &model.bindings[place]);
    let earlier = setters.take_while(|it| it.span.start < spot.at);
    let changes = earlier.filter(|it| it.span.end <= spot.at && it.value.text().is_none());
    let since = changes.last().map_or(0, |it| it.span.start)..spot.at;
    let nearest = spot.file.readers_in(&since, name).iter().rev().take(MOST_READERS);
    let mut calls =
        nearest.filter_map(|it| if let Holder::Call(place) = it { Some(*place) } else { None });
    calls.find_map(|place| {
        let (at, call) = (spot.file.spot(Holder::Call(place)), &model.calls[place]);
        let tested = pattern_of(at, call, value).or_else(|| pattern_of_predicate(at, call, value));
        match tested {
            Some(pattern) => has_passed(spot, place).then_some(pattern),
            None => pattern_of_validator(at, call, value).filter(|_| has_been_run(spot, place)),
        }
    })
}

/// For a function of the same file whose one answer is a check of its parameter.
fn pattern_of_predicate(spot: Spot, call: &CallSite, value: &Expr) -> Option<String> {
    let (end, parameter) = inside(spot, call, value)?;
    let model = spot.model();
    let [Expr::Call(answer)] = model.scopes[end.scope?].returned[..] else { return None };
    let check = match (model.calls[answer].name()?, &model.calls[answer].arguments[..]) {
        ("bool" | "Boolean", [Expr::Call(inner)]) => *inner,
        _ => answer,
    };
    pattern_of(end, &model.calls[check], parameter).filter(|_| !model.calls[check].is_negated)
}

/// For one that raises unless its parameter passes a check.
fn pattern_of_validator(spot: Spot, call: &CallSite, value: &Expr) -> Option<String> {
    let (end, parameter) = inside(spot, call, value)?;
    let model = spot.model();
    let Scope { span, first_return_at, .. } = &model.scopes[end.scope?];
    let is_final = |check: &&Check| {
        check.fails_otherwise
            && span.contains(&check.condition.start)
            && check.guarded.end >= span.end
            && first_return_at.is_none_or(|at| at > check.condition.start)
    };
    spot.file.readers_in(span, parameter.variable()?).iter().find_map(|holder| {
        let Holder::Call(place) = *holder else { return None };
        let pattern = pattern_of(end, &model.calls[place], parameter)?;
        model
            .checks
            .iter()
            .filter(is_final)
            .any(|check| is_about(end, check, place))
            .then_some(pattern)
    })
}

/// The end of the function that a call means, and the parameter that gets the value.
fn inside<'a>(spot: Spot<'a>, call: &CallSite, value: &Expr) -> Option<(Spot<'a>, &'a Expr)> {
    let scope = *spot.file.functions(call.name()?).first()?;
    let place = call.arguments.iter().position(|argument| is_only(spot, argument, value))?;
    Some((spot.file.spot(Holder::Answer(scope)), spot.model().scopes[scope].parameters.get(place)?))
}

/// Whether a call comes before a spot in its function, in no branch or `try` that the spot is outside of.
fn has_been_run(spot: Spot, call: usize) -> bool {
    let (model, at) = (spot.model(), spot.file.spot(Holder::Call(call)));
    let blocks = model.branches.iter().map(|branch| &branch.span).chain(&model.attempts);
    let mut around = blocks.filter(|span| span.contains(&at.at));
    at.scope == spot.scope && around.all(|span| span.contains(&spot.at))
}

/// Whether a spot is reached only if a call was true.
fn has_passed(spot: Spot, call: usize) -> bool {
    let mut passed = spot.model().checks.iter().filter(|check| check.guarded.contains(&spot.at));
    passed.any(|check| is_about(spot, check, call))
}

/// Whether a check's condition is a call, or the variable that has its answer and no other.
fn is_about(spot: Spot, Check { condition, .. }: &Check, call: usize) -> bool {
    let (model, code) = (spot.model(), spot.model().within(condition));
    let own = &model.calls[call].span;
    let calls = code.calls.iter().filter(|other| other.span.end <= condition.end);
    if condition.contains(&own.start) {
        let mut around = calls
            .filter(|it| it.span != *own && it.span.start <= own.start && own.end <= it.span.end);
        return around.all(|outer| outer.name().is_some_and(|name| AROUND_CHECK.contains(name)));
    }
    let Some(Holder::Binding(place)) = spot.file.holder_of_call(call) else { return false };
    let binding = &model.bindings[place];
    let has_answer = |name: &str| {
        let later =
            model.within(&(binding.span.end..condition.start.max(binding.span.end))).bindings;
        binds(&binding.target, name) && !later.iter().any(|it| binds(&it.target, name))
    };
    binding.value == Expr::Call(call) && calls.count() == 0 && code.names().any(has_answer)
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
    let (text, flags) =
        written.strip_prefix('/').and_then(|it| it.rsplit_once('/')).unwrap_or((&written, ""));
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
            matches!(call.name(), Some("str" | "String" | "toString"))
                && call.arguments == [value.clone()]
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
