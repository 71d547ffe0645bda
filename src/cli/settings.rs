//! The settings of a handler. One table defines them as flags and as keys of `millicore.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use regex_lite::Regex;

use crate::adapter::Options;
use crate::contract::{AnswerType, Contract, Number, Refusal, Returns, Round};
use crate::corpus::Takes;
use crate::dialect::{Dialect, Resource};
use crate::quantity::{Quantity, Rounding, Unit};
use crate::worker::Budgets;

const CONTRACT: &str = "Contract";
const LOADING: &str = "Loading the handler";
const BUDGETS: &str = "Budgets";

/// What the settings are turned into.
#[derive(Default)]
pub(super) struct Terms {
    pub contract: Contract,
    pub options: Options,
    pub budgets: Budgets,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    One(&'static str),
    Many(&'static str),
    Choice(&'static [&'static str]),
    Switch,
}

pub(super) struct Setting {
    pub key: &'static str,
    pub shape: Shape,
    heading: &'static str,
    pub help: &'static str,
    /// Gives what was expected if the value will not do.
    apply: fn(&mut Terms, &str) -> Result<(), String>,
}

macro_rules! settings {
    ($(
        $heading:ident $key:literal $shape:expr, $help:literal,
        |$terms:ident, $value:ident| $apply:expr;
    )+) => {
        &[$(Setting {
            key: $key,
            shape: $shape,
            heading: $heading,
            help: $help,
            apply: |$terms, $value| {
                $apply;
                Ok(())
            },
        }),+]
    };
}

pub(super) const SETTINGS: &[Setting] = {
    use Shape::*;
    settings! {
        CONTRACT "dialect" Choice(Dialect::NAMES), "The spelling that it reads",
            |terms, value| terms.contract.dialect = Dialect::from_name(value).unwrap_or_default();
        CONTRACT "reads" Choice(Resource::NAMES), "The resource that it reads",
            |terms, value| terms.contract.reads = Resource::from_name(value);
        CONTRACT "returns" Choice(Returns::NAMES), "The unit of its answers",
            |terms, value| terms.contract.returns = Returns::from_name(value);
        CONTRACT "round" Choice(Round::NAMES), "How it rounds",
            |terms, value| terms.contract.round = Round::from_name(value);
        CONTRACT "step" One("NUMBER"), "It rounds to multiples of this",
            |terms, value| terms.contract.step = Some(positive(value)?);
        CONTRACT "scale" One("NUMBER"), "It first multiplies by this, such as 0.7 or 70%",
            |terms, value| terms.contract.scale = Some(positive(value)?);
        CONTRACT "min" One("NUMBER"), "It raises smaller answers to this",
            |terms, value| terms.contract.min = Some(number(value)?);
        CONTRACT "max" One("NUMBER"), "It lowers larger answers to this",
            |terms, value| terms.contract.max = Some(number(value)?);
        CONTRACT "type" Choice(AnswerType::NAMES), "The type of its answers",
            |terms, value| terms.contract.answer_type =
                AnswerType::from_name(value).unwrap_or_default();
        CONTRACT "writes" Choice(Dialect::NAMES), "Its answers are quantities in this spelling",
            |terms, value| terms.contract.writes = Dialect::from_name(value);
        CONTRACT "takes" Choice(Takes::NAMES), "The types that it is given",
            |terms, value| terms.contract.takes = Takes::from_name(value);
        CONTRACT "refuses-with" Many("HOW"),
            "How it refuses: an exception class, null, false, nan, input or a number",
            |terms, value| terms.contract.refusals.push(
                Refusal::parse(value).ok_or("a class, null, false, nan, input or a number")?
            );
        CONTRACT "only" One("REGEX"), "The inputs that an upstream validator lets through",
            |terms, value| terms.contract.only = Some(pattern(value)?);
        LOADING "python" One("PROGRAM"),
            "The Python to use, if not the active virtualenv's or python3",
            |terms, value| terms.options.python = Some(PathBuf::from(value));
        LOADING "extract" Switch, "Load only the function and what it uses (Python, shell)",
            |terms, value| terms.options.extract = value.parse().or(Err("true or false"))?;
        LOADING "arg" Many("JSON"), "An argument after the input",
            |terms, value| terms.options.args.push(json(value)?);
        LOADING "kwarg" Many("NAME=JSON"), "A keyword argument",
            |terms, value| {
                let (name, value) = value.split_once('=').ok_or("NAME=JSON, such as strict=true")?;
                terms.options.kwargs.insert(name.to_owned(), json(value)?)
            };
        LOADING "var" One("PATH"), "Where a template finds the input, such as Values.resources.cpu",
            |terms, value| terms.options.var = Some(value.to_owned());
        LOADING "vars" One("FILE"), "A YAML or JSON file of a template's other variables",
            |terms, value| terms.options.vars = Some(PathBuf::from(value));
        LOADING "pick" One("REGEX"), "Its first group is the answer in a rendered template",
            |terms, value| terms.options.pick = Some(value.to_owned());
        BUDGETS "cpu-limit" One("TIME"), "CPU time for one call [default: 250ms]",
            |terms, value| terms.budgets.cpu = duration(value)?;
        BUDGETS "memory-limit" One("SIZE"), "Resident memory over the process tree [default: 512Mi]",
            |terms, value| terms.budgets.memory = size(value)?;
        BUDGETS "startup-limit" One("TIME"), "Time to load the handler [default: 20s]",
            |terms, value| terms.budgets.startup = duration(value)?;
    }
};

impl Setting {
    pub fn check(&self, value: &str) -> Result<(), String> {
        match self.shape {
            Shape::Choice(names) if !names.contains(&value) => {
                Err(format!("one of {}", names.join(", ")))
            }
            _ => (self.apply)(&mut Terms::default(), value),
        }
    }
}

/// Checked values, by setting. They stay text, so that they can be shown and stored as given.
#[derive(Clone, Default)]
pub(super) struct Settings(Vec<(&'static Setting, String)>);

impl Settings {
    pub fn add(&mut self, setting: &'static Setting, value: &str) -> Result<(), String> {
        setting.check(value)?;
        self.0.push((setting, value.to_owned()));
        Ok(())
    }

    pub fn values(&self, key: &str) -> Vec<&str> {
        self.0
            .iter()
            .filter(|(setting, _)| setting.key == key)
            .map(|(_, value)| value.as_str())
            .collect()
    }

    /// The terms, with `overrides` in place of the same keys. Their relative paths start at `home`
    /// and at the working directory.
    pub fn terms(&self, home: &Path, overrides: &Self) -> Terms {
        let mut terms = Terms::default();
        let own = self.0.iter().filter(|(setting, _)| overrides.values(setting.key).is_empty());
        for (setting, value) in own.chain(&overrides.0) {
            (setting.apply)(&mut terms, value).expect("each value was checked when it was added");
        }
        if overrides.values("python").is_empty() {
            terms.options.python = terms.options.python.map(|python| {
                if python.components().count() > 1 { home.join(python) } else { python }
            });
        }
        if !overrides.values("vars").is_empty() {
            terms.options.vars = terms.options.vars.and_then(|file| std::path::absolute(file).ok());
        }
        terms
    }

    pub fn to_flags(&self) -> Vec<String> {
        let flag = |(setting, value): &(&Setting, String)| {
            [format!("--{}", setting.key)]
                .into_iter()
                .chain((setting.shape != Shape::Switch).then(|| value.clone()))
        };
        self.0.iter().flat_map(flag).collect()
    }
}

impl Args for Settings {
    fn augment_args(command: Command) -> Command {
        command.args(SETTINGS.iter().map(|setting| {
            let flag = Arg::new(setting.key)
                .long(setting.key)
                .help(setting.help)
                .help_heading(setting.heading);
            let checked = |value: &str| {
                setting
                    .check(value)
                    .map(|()| value.to_owned())
                    .map_err(|wanted| format!("expected {wanted}"))
            };
            match setting.shape {
                Shape::Switch => flag
                    .num_args(0)
                    .value_parser(checked)
                    .action(ArgAction::Set)
                    .default_missing_value("true"),
                Shape::Choice(names) => flag
                    .value_name("NAME")
                    .value_parser(clap::builder::PossibleValuesParser::new(names)),
                Shape::One(name) => {
                    flag.value_name(name).value_parser(checked).allow_negative_numbers(true)
                }
                Shape::Many(name) => flag
                    .value_name(name)
                    .value_parser(checked)
                    .allow_negative_numbers(true)
                    .action(ArgAction::Append),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &'static Setting| {
            matches
                .get_many::<String>(setting.key)
                .into_iter()
                .flatten()
                .map(move |value| (setting, value.clone()))
        };
        Ok(Self(SETTINGS.iter().flat_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|settings| *self = settings)
    }
}

fn number(text: &str) -> Result<Number, String> {
    let number = match text.strip_suffix('%') {
        Some(percent) => Number::parse(percent).map(|number| number.shifted(-2, 0)),
        None => Number::parse(text),
    };
    let is_ordinary = |number: &Number| number.magnitude().abs() < 40 && text.len() < 80;
    Ok(number.filter(is_ordinary).ok_or("a plain number, in the unit of --returns")?)
}

fn positive(text: &str) -> Result<Number, String> {
    Ok(Some(number(text)?).filter(|number| *number > 0.into()).ok_or("a number above zero")?)
}

fn json(text: &str) -> Result<serde_json::Value, String> {
    serde_json::from_str(text)
        .map_err(|_| "JSON; a text needs its own quotes, as in '\"Mi\"'".to_owned())
}

/// A pattern with an anchor is searched for, as JSON Schema does. One without must match it all.
fn pattern(text: &str) -> Result<Regex, String> {
    let is_anchored = text.starts_with('^') || text.ends_with('$');
    let compiled = Regex::new(text).and_then(|found| {
        if is_anchored { Ok(found) } else { Regex::new(&format!("^(?:{text})$")) }
    });
    compiled.map_err(|error| format!("a regular expression ({error})"))
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let units = [("ms", 1e-3), ("s", 1.0), ("", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    let seconds =
        || Some(number.trim().parse::<f64>().ok()? * units.iter().find(|known| known.0 == unit)?.1);
    let seconds = seconds().filter(|seconds| (1e-3..1e7).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.ok_or("a time above zero, such as 250ms, 60s, 10m or 2h")?))
}

fn size(text: &str) -> Result<u64, String> {
    let bytes =
        text.parse::<Quantity>().ok().and_then(|size| size.to_u64(Unit::One, Rounding::Ceil).ok());
    Ok(bytes
        .filter(|bytes| *bytes >= 1 << 20)
        .ok_or("a size of 1Mi or more, such as 512Mi or 2Gi")?)
}
