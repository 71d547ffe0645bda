//! The further arguments of a call: as the callers give them, or as a number beside its unit.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::call::{Argument, Call};
use super::guess::CallShape;
use crate::contract::Term;
use crate::dialect::{Catalogue, own};
use crate::source::{Code, Expr, Function, Literal, Type};
use crate::words::Words;

/// A shape with a guessed argument, with what most of its calls give in that place.
pub(super) fn as_called(
    shape: &CallShape,
    function: &Function,
    calls: &[Vec<Expr>],
) -> Option<CallShape> {
    let mut counted = BTreeMap::<String, (usize, Call)>::new();
    for given in calls {
        let call = match &shape.var {
            Some(path) => with_entries(path, given),
            None => with_literals(&shape.call, function, given),
        };
        if let Some(call) = call {
            counted.entry(format!("{call:?}")).or_insert((0, call)).0 += 1;
        }
    }
    let (_, call) = counted.into_values().max_by_key(|(count, _)| *count)?;
    Some(CallShape { call, var: None, guessed: None, ..shape.clone() })
}

/// `None` unless each empty argument is written out there, and the input is not.
fn with_literals(call: &Call, function: &Function, given: &[Expr]) -> Option<Call> {
    let in_order = Vec::from_iter(given.iter().filter(|it| !matches!(it, Expr::Keyed(..))));
    let mut call = call.clone();
    for (place, (argument, parameter)) in
        call.arguments.iter_mut().zip(&function.parameters).enumerate()
    {
        let is_named = |it: &&Expr| matches!(it, Expr::Keyed(key, _) if *key == parameter.name);
        let value =
            given.iter().find(is_named).map(|it| &it.parts()[0]).or(in_order.get(place).copied());
        if *argument == Argument::Empty {
            *argument = literal(value?)?;
        }
    }
    Some(call)
}

/// A template's mapping, with the input at a path of keys.
fn with_entries(path: &str, given: &[Expr]) -> Option<Call> {
    let [Expr::Other(entries)] = given else { return None };
    let (own_key, inner) =
        path.split_once('.').map_or((path, None), |(first, rest)| (first, Some(rest)));
    let input =
        inner.into_iter().flat_map(|rest| rest.rsplit('.')).fold(Argument::Input, Argument::under);
    let mut record = Vec::new();
    for entry in entries {
        let Expr::Keyed(key, value) = entry else { return None };
        let argument = match value.names().split_first() {
            _ if key == own_key => input.clone(),
            Some((&".", steps)) => {
                Argument::Path(steps.iter().map(|step| (*step).to_owned()).collect())
            }
            _ => literal(value)?,
        };
        record.push((key.clone(), argument));
    }
    record.iter().any(|(key, _)| key == own_key).then(|| Call::with(vec![Argument::Record(record)]))
}

fn literal(value: &Expr) -> Option<Argument> {
    let json = match value {
        Expr::Literal(Literal::Text(text)) => Json::from(text.as_str()),
        Expr::Literal(Literal::Number(number)) => number.parse().ok()?,
        _ => return None,
    };
    Some(Argument::Literal(json))
}

/// For a function of a number and its unit. It is given only the suffixes that `code` names.
pub(super) fn in_two_parts(function: &Function, code: &[Code]) -> Option<CallShape> {
    let [number, unit] = &function.parameters[..] else { return None };
    let (amount, words) = (&number.declared.meaning, Words::of(&unit.name));
    let is_of_input = !unit.is_optional
        && words.has("unit units suffix")
        && !words.has("to target final out output desired");
    let texts = code.iter().flat_map(|code| code.constants).map(|constant| constant.literal.text());
    let suffixes =
        BTreeSet::from_iter(texts.filter(|text| !text.is_empty() && own::SUFFIXES.contains(text)));
    if !is_of_input || suffixes.len() < 2 || !(amount.is_number() || *amount == Type::Unknown) {
        return None;
    }
    let fraction = if matches!(amount, Type::Integer(_)) { "" } else { r"(\.[0-9]{1,3})?" };
    let only = format!("[0-9]{{1,6}}{fraction}({})", Vec::from_iter(suffixes).join("|"));
    Some(CallShape {
        call: Call::with(vec![Argument::Number, Argument::Suffix]),
        terms: vec![Term::parse("only", &only, &Catalogue::default()).ok()?],
        ..CallShape::default()
    })
}
