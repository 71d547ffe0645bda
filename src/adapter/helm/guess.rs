//! A template is given its input as the dot, under a key, in a list or among the chart's values.

use std::collections::HashSet;

use crate::adapter::call::{Argument, Call};
use crate::adapter::guess::{CallShape, MOST_INPUTS};
use crate::source::{CallSite, Code, Expr, Function};

/// Under these keys a template gets the chart, and not its input.
const CONTEXTS: [&str; 3] = ["context", "root", "global"];
const SIZES: [&str; 4] = ["memory", "cpu", "size", "storage"];

pub(super) fn shapes(_: &Function, code: Code) -> Vec<Vec<CallShape>> {
    if let Some(argument) =
        code.calls.iter().filter_map(in_list).min_by_key(|it| matches!(it, Argument::Record(_)))
    {
        return vec![vec![CallShape { call: Call::with(vec![argument]), ..CallShape::default() }]];
    }
    let from_dot = code.mentions.iter().filter(|mention| mention.root.as_deref() == Some("."));
    let all: Vec<&[String]> = from_dot.map(|mention| &mention.members[..]).collect();
    let is_key = |path: &&[String]| {
        path.first().is_some_and(|key| {
            key.starts_with(char::is_lowercase) && !CONTEXTS.contains(&key.as_str())
        })
    };
    let among_values = |path: &&[String]| path.iter().any(|step| step == "Values");
    let is_size = |path: &&[String]| match path {
        [top, .., last] => {
            top == "Values" && SIZES.iter().any(|size| last.to_lowercase().contains(size))
        }
        _ => false,
    };
    // A path that another goes on from leads to a map.
    let maps: HashSet<&[String]> =
        all.iter().flat_map(|path| (1..path.len()).map(|steps| &path[..steps])).collect();
    let likely = all.iter().copied().filter(is_key).chain(all.iter().copied().filter(is_size));
    let mut seen = HashSet::new();
    let paths: Vec<String> = likely
        .filter(|path| !maps.contains(path) && seen.insert(*path))
        .map(|path| path.join("."))
        .collect();
    let plain = CallShape::plain();
    let at = |path: &String| {
        let guessed = paths.iter().find(|other| *other != path).cloned();
        CallShape { var: Some(path.clone()), guessed, ..plain.clone() }
    };
    match paths.is_empty() && !all.iter().any(among_values) {
        true => vec![vec![plain]],
        false => vec![paths.iter().take(MOST_INPUTS).map(at).collect()],
    }
}

/// What to give a template that takes the first item of a list, as `index . 0` does.
fn in_list(call: &CallSite) -> Option<Argument> {
    let list = match (call.name()?, &call.arguments[..]) {
        ("first", [list]) => list,
        ("index", [list, Expr::Literal(place), ..]) if place.text() == "0" => list,
        _ => return None,
    };
    let input = Argument::List(Box::new(Argument::Input));
    match list.names()[..] {
        ["."] => Some(input),
        [".", key] => Some(input.under(key)),
        _ => None,
    }
}
