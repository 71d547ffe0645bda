//! The likely ways to call a candidate, from its parameters and its source.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::candidate::{Candidate, is_plain, is_single};
use super::signs::{names_in, quotes};
use crate::adapter::{Call, Language, names_resource};
use crate::contract::Does;
use crate::contract::infer::words;
use crate::pattern::pattern;
use crate::source::{Parameter, Syntax};

/// How many of its parameters are tried as the input.
const MOST_INPUTS: usize = 2;
/// A parameter with one of these in its name does not change what the input is worth.
const ASIDES: &str = "context ctx decimals default digits fallback field key label log logger \
    message name opt options opts path places precision";
const OPERATIONS: [(Does, &str); 4] = [
    (Does::Equal, "eq equal equals same"),
    (Does::Less, "less lt smaller"),
    (Does::Compare, "cmp compare comparator"),
    (Does::Add, "add plus sum"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Shape {
    pub expr: Option<String>,
    pub var: Option<String>,
    pub pick: Option<String>,
    pub does: Option<Does>,
    /// The resource that an argument names.
    pub resource: Option<&'static str>,
    /// A parameter that matters, and that was given an empty value.
    pub guessed: Option<String>,
    /// Whether it takes one member of what the function gives.
    pub is_of_part: bool,
}

/// A list for each resource that an argument can choose, the likeliest shape first.
pub(super) fn of(candidate: &Candidate, language: &'static Language) -> Vec<Vec<Shape>> {
    match language.syntax {
        None => vec![of_template(candidate)],
        Some(Syntax::Shell) => {
            let guessed = ["$2", "${2}"].into_iter().find(|it| candidate.code.contains(it));
            vec![vec![Shape { guessed: guessed.map(String::from), ..Shape::default() }]]
        }
        Some(_) => {
            let call = Call { language, function: &candidate.function };
            let named = ["cpu", "memory"].into_iter().filter(|it| quotes(&candidate.code, it));
            let mut resources: Vec<Option<&str>> = named.map(Some).collect();
            if selector(candidate).is_none() {
                resources = vec![None];
            } else if resources.len() < 2 {
                // Whatever it does not name goes to its last branch.
                resources = vec![Some("cpu"), Some("memory")];
            }
            resources.into_iter().map(|resource| of_function(candidate, call, resource)).collect()
        }
    }
}

/// The place of the parameter that says which resource is meant.
fn selector(candidate: &Candidate) -> Option<usize> {
    let (code, parameters) = (&candidate.code, &candidate.function.parameters);
    let is_compared = |parameter: &Parameter| {
        let name = regex::escape(&parameter.name);
        let comparison =
            format!(r#"\b{name}\b[^\n]{{0,20}}(==|in|equals|switch|:)[^\n]{{0,4}}["']cpu["']"#);
        Regex::new(&format!("(?-u){comparison}")).is_ok_and(|it| it.is_match(code.as_bytes()))
    };
    let has_resources = parameters.len() > 1 && (quotes(code, "cpu") || quotes(code, "memory"));
    parameters.iter().position(|it| has_resources && (names_resource(it) || is_compared(it)))
}

fn of_function(candidate: &Candidate, call: Call, resource: Option<&'static str>) -> Vec<Shape> {
    let (function, selector) = (call.function, selector(candidate));
    let count = function.required_parameters().max(selector.map_or(1, |place| place + 1));
    let mut places = call.likeliest_inputs(count);
    places.retain(|place| Some(*place) != selector);
    let has_plain = places.iter().any(|place| is_plain(&function.parameters[*place]));
    // In these languages the call can be made whatever the type, which may be an alias of a text.
    let is_lenient = matches!(call.language.syntax, Some(Syntax::JavaScript | Syntax::Python));
    let may_fit = if is_lenient && !has_plain { is_single } else { is_plain };
    places.retain(|place| may_fit(&function.parameters[*place]));
    let does = operation(function.own_name()).filter(|_| places.len() == 2);
    let inputs: Vec<Vec<usize>> = match does {
        Some(_) => vec![vec![places[0].min(places[1]), places[0].max(places[1])]],
        None => places.into_iter().take(MOST_INPUTS).map(|place| vec![place]).collect(),
    };

    let (mut shapes, named) = (Vec::new(), format!("{:?}", resource.unwrap_or_default()));
    for inputs in inputs {
        let (mut arguments, mut guessed) = (Vec::new(), None);
        for (place, parameter) in function.parameters.iter().take(count).enumerate() {
            arguments.push(match inputs.iter().position(|input| *input == place) {
                Some(order) => ["value", "other"][order],
                None if Some(place) == selector => &named,
                None => {
                    guessed = guessed
                        .or(matters(parameter, &candidate.code).then(|| parameter.name.clone()));
                    call.filler(parameter)
                }
            });
        }
        let shape =
            |expr| Shape { expr, does, resource, guessed: guessed.clone(), ..Shape::default() };
        if arguments.len() == inputs.len() {
            shapes.push(shape(None));
        } else {
            shapes.push(shape(Some(call.with(&arguments))));
            shapes.extend(call.on_bare_instance(&arguments).map(|expr| shape(Some(expr))));
        }
    }
    shapes
}

fn operation(name: &str) -> Option<Does> {
    let words = words(name);
    let is_named = |names: &str| names.split(' ').any(|name| words.iter().any(|word| word == name));
    OPERATIONS.into_iter().find(|(_, names)| is_named(names)).map(|(does, _)| does)
}

/// Whether the body uses a parameter, and for more than a message or a default.
fn matters(parameter: &Parameter, code: &str) -> bool {
    let is_aside = words(&parameter.name).iter().any(|word| ASIDES.split(' ').any(|it| it == word));
    !is_aside && names_in(code).filter(|name| *name == parameter.name).count() > 1
}

/// A template is given its input as the dot, under a key, in a list or among the chart's values.
fn of_template(candidate: &Candidate) -> Vec<Shape> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(?:index \. 0|first \.)[\s)]",
            r"index \.(\w+) 0",
            r"[\s($]\.([a-z]\w*(?:\.\w+)*)",
            r"\.(Values(?:\.\w+)*\.\w*(?i:memory|cpu|size|storage)\w*)[\s)]",
        ]
        .map(pattern)
    });
    let ([listed, listed_under, key, value], code) = (&*PATTERNS, candidate.code.as_bytes());
    let found = |pattern: &Regex| {
        let mut paths: Vec<String> = Vec::new();
        for path in
            pattern.captures_iter(code).map(|it| String::from_utf8_lossy(&it[1]).into_owned())
        {
            paths.extend(Some(path).filter(|path| !paths.contains(path)));
        }
        // A path that another goes on from leads to a map.
        let all = paths.clone();
        paths.retain(|path| !all.iter().any(|other| other.starts_with(&format!("{path}."))));
        paths
    };
    let including = |argument: String| {
        let expr = format!("include {:?} ({argument})", candidate.function.name);
        Shape { expr: Some(expr), ..Shape::default() }
    };
    if listed.is_match(code) {
        return vec![including("list $value".to_owned())];
    } else if let Some(key) = found(listed_under).first() {
        return vec![including(format!("dict {key:?} (list $value)"))];
    }
    let mut paths = [found(key), found(value)].concat();
    paths.retain(|path| !matches!(path.split('.').next(), Some("context" | "root" | "global")));
    let guessed = |path: &String| paths.iter().find(|other| *other != path).cloned();
    let at = |path: &String| Shape {
        var: Some(path.clone()),
        guessed: guessed(path),
        ..Shape::default()
    };
    match paths.is_empty() && !candidate.code.contains(".Values") {
        true => vec![Shape::default()],
        false => paths.iter().take(MOST_INPUTS).map(at).collect(),
    }
}
