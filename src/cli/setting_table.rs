//! The settings of a handler. This one table defines them as flags and as keys of `millicore.toml`.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use fundu::{CustomDurationParser, CustomTimeUnit, TimeUnit};

use crate::adapter::VariablePath;
use crate::contract::{AnswerType, Does, FedBy, GoesTo, Returns, Round};
use crate::corpus::Takes;
use crate::dialect::Resource;
use crate::quantity::{Quantity, Rounding, Unit};

const CONTRACT: &str = "Contract";
const LOADING: &str = "Loading the handler";
const BUDGETS: &str = "Budgets";

pub(super) struct Setting {
    pub key: &'static str,
    pub shape: ValueForm,
    pub heading: &'static str,
    pub help: &'static str,
    /// `None` for a term of the contract, which reads itself.
    pub parse: Option<Parse>,
}

/// Gives what was expected if the text will not do.
type Parse = fn(&str) -> Result<Parsed, String>;

/// How many values a setting has. The text names one in the help.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueForm {
    One(&'static str),
    Many(&'static str),
    Choice(&'static [&'static str]),
    /// A built-in dialect, or one that only `millicore.toml` knows.
    Dialect,
    Switch,
}

/// A setting's value.
#[derive(Clone)]
pub(super) enum Parsed {
    /// It is read again once the file's dialects are known.
    Term,
    Python(PathBuf),
    Expr(String),
    Extract(bool),
    Classpath(Vec<PathBuf>),
    Arg(serde_json::Value),
    Kwarg(String, serde_json::Value),
    Var(VariablePath),
    Vars(PathBuf),
    Pick(String),
    From(String),
    To(String),
    CpuLimit(Duration),
    MemoryLimit(u64),
    StartupLimit(Duration),
}

pub(super) static SETTINGS: &[Setting] = &[
    Setting {
        key: "fed-by",
        shape: ValueForm::Choice(FedBy::NAMES),
        heading: CONTRACT,
        help: "Where its inputs come from, which decides what is an error [default: anyone]",
        parse: None,
    },
    Setting {
        key: "does",
        shape: ValueForm::Choice(Does::NAMES),
        heading: CONTRACT,
        help: "What it does with its input, or with its two [default: convert]",
        parse: None,
    },
    Setting {
        key: "dialect",
        shape: ValueForm::Dialect,
        heading: CONTRACT,
        help: "The spelling that it reads: built in, or a table of millicore.toml",
        parse: None,
    },
    Setting {
        key: "given",
        shape: ValueForm::Choice(Returns::NAMES),
        heading: CONTRACT,
        help: "Its input is a plain number in this unit",
        parse: None,
    },
    Setting {
        key: "reads",
        shape: ValueForm::Choice(Resource::NAMES),
        heading: CONTRACT,
        help: "The resource that it reads",
        parse: None,
    },
    Setting {
        key: "returns",
        shape: ValueForm::Choice(Returns::NAMES),
        heading: CONTRACT,
        help: "The unit of its answers",
        parse: None,
    },
    Setting {
        key: "round",
        shape: ValueForm::Choice(Round::NAMES),
        heading: CONTRACT,
        help: "How it rounds",
        parse: None,
    },
    Setting {
        key: "within",
        shape: ValueForm::One("SHARE"),
        heading: CONTRACT,
        help: "The value may be this far off before it is rounded, such as 2%",
        parse: None,
    },
    Setting {
        key: "step",
        shape: ValueForm::One("NUMBER"),
        heading: CONTRACT,
        help: "It rounds to multiples of this",
        parse: None,
    },
    Setting {
        key: "scale",
        shape: ValueForm::One("NUMBER"),
        heading: CONTRACT,
        help: "It first multiplies by this, such as 0.7 or 70%",
        parse: None,
    },
    Setting {
        key: "min",
        shape: ValueForm::One("NUMBER"),
        heading: CONTRACT,
        help: "It raises smaller answers to this",
        parse: None,
    },
    Setting {
        key: "max",
        shape: ValueForm::One("NUMBER"),
        heading: CONTRACT,
        help: "It lowers larger answers to this",
        parse: None,
    },
    Setting {
        key: "type",
        shape: ValueForm::Choice(AnswerType::NAMES),
        heading: CONTRACT,
        help: "The type of its answers",
        parse: None,
    },
    Setting {
        key: "writes",
        shape: ValueForm::Dialect,
        heading: CONTRACT,
        help: "Its answers are quantities in this spelling",
        parse: None,
    },
    Setting {
        key: "takes",
        shape: ValueForm::Choice(Takes::NAMES),
        heading: CONTRACT,
        help: "The types that it is given",
        parse: None,
    },
    Setting {
        key: "refuses-with",
        shape: ValueForm::Many("HOW"),
        heading: CONTRACT,
        help: "How it refuses: an exception class, null, false, nan, input or a number",
        parse: None,
    },
    Setting {
        key: "only",
        shape: ValueForm::One("REGEX"),
        heading: CONTRACT,
        help: "The inputs that an upstream validator lets through",
        parse: None,
    },
    Setting {
        key: "literal",
        shape: ValueForm::Many("TEXT"),
        heading: CONTRACT,
        help: "An input that its callers spell out, on which any fault is an error",
        parse: None,
    },
    Setting {
        key: "goes-to",
        shape: ValueForm::Choice(GoesTo::NAMES),
        heading: CONTRACT,
        help: "Who reads its answers: a screen takes any clear spelling [default: program]",
        parse: None,
    },
    Setting {
        key: "python",
        shape: ValueForm::One("PROGRAM"),
        heading: LOADING,
        help: "The Python to use, if not the active virtualenv's or python3",
        parse: Some(|text| Ok(Parsed::Python(text.into()))),
    },
    Setting {
        key: "classpath",
        shape: ValueForm::One("PATHS"),
        heading: LOADING,
        help: "The JVM's jars and folders of classes, between colons",
        parse: Some(|text| Ok(Parsed::Classpath(env::split_paths(text).collect()))),
    },
    Setting {
        key: "expr",
        shape: ValueForm::One("CODE"),
        heading: LOADING,
        help: "The call to make, in its language: the input is `value`, and a second one `other`",
        parse: Some(|text| Ok(Parsed::Expr(text.into()))),
    },
    Setting {
        key: "extract",
        shape: ValueForm::Switch,
        heading: LOADING,
        help: "Load only the function and what it uses",
        parse: Some(|text| Ok(Parsed::Extract(text.parse().or(Err("true or false"))?))),
    },
    Setting {
        key: "from",
        shape: ValueForm::One("CODE"),
        heading: LOADING,
        help: "Run only a slice: its input, as the source spells it",
        parse: Some(|text| Ok(Parsed::From(text.into()))),
    },
    Setting {
        key: "to",
        shape: ValueForm::One("NAME"),
        heading: LOADING,
        help: "Where the slice ends: a variable, a field, a key, `return` or an expression",
        parse: Some(|text| Ok(Parsed::To(text.into()))),
    },
    Setting {
        key: "arg",
        shape: ValueForm::Many("JSON"),
        heading: LOADING,
        help: "An argument after the input",
        parse: Some(|text| json(text).map(Parsed::Arg)),
    },
    Setting {
        key: "kwarg",
        shape: ValueForm::Many("NAME=JSON"),
        heading: LOADING,
        help: "A keyword argument",
        parse: Some(keyword),
    },
    Setting {
        key: "var",
        shape: ValueForm::One("PATH"),
        heading: LOADING,
        help: "Where a template finds the input, such as Values.resources.cpu",
        parse: Some(|text| Ok(Parsed::Var(VariablePath::parse(text)))),
    },
    Setting {
        key: "vars",
        shape: ValueForm::One("FILE"),
        heading: LOADING,
        help: "A YAML or JSON file of a template's other variables",
        parse: Some(|text| Ok(Parsed::Vars(text.into()))),
    },
    Setting {
        key: "pick",
        shape: ValueForm::One("REGEX"),
        heading: LOADING,
        help: "Its first group is the answer in a longer text",
        parse: Some(|text| Ok(Parsed::Pick(text.into()))),
    },
    Setting {
        key: "cpu-limit",
        shape: ValueForm::One("TIME"),
        heading: BUDGETS,
        help: "CPU time for one call [default: 250ms]",
        parse: Some(|text| duration(text).map(Parsed::CpuLimit)),
    },
    Setting {
        key: "memory-limit",
        shape: ValueForm::One("SIZE"),
        heading: BUDGETS,
        help: "Resident memory over the process tree [default: 512Mi]",
        parse: Some(|text| size(text).map(Parsed::MemoryLimit)),
    },
    Setting {
        key: "startup-limit",
        shape: ValueForm::One("TIME"),
        heading: BUDGETS,
        help: "Time to load the handler [default: 20s]",
        parse: Some(|text| duration(text).map(Parsed::StartupLimit)),
    },
];

fn keyword(text: &str) -> Result<Parsed, String> {
    let (name, value) = text.split_once('=').ok_or("NAME=JSON, such as strict=true")?;
    Ok(Parsed::Kwarg(name.to_owned(), json(value)?))
}

fn json(text: &str) -> Result<serde_json::Value, String> {
    serde_json::from_str(text)
        .map_err(|_| "JSON; a text needs its own quotes, as in '\"Mi\"'".to_owned())
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let parser = CustomDurationParser::builder()
        .time_units(&[
            CustomTimeUnit::with_default(TimeUnit::MilliSecond, &["ms"]),
            CustomTimeUnit::with_default(TimeUnit::Second, &["s"]),
            CustomTimeUnit::with_default(TimeUnit::Minute, &["m", "min"]),
            CustomTimeUnit::with_default(TimeUnit::Hour, &["h"]),
        ])
        .allow_time_unit_delimiter()
        .build();
    let time = parser.parse(text.trim()).ok().and_then(|time| Duration::try_from(time).ok());
    let is_sensible = |time: &Duration| (1e-3..1e7).contains(&time.as_secs_f64());
    Ok(time.filter(is_sensible).ok_or("a time above zero, such as 250ms, 60s, 10m or 2h")?)
}

pub(super) fn ratio(text: &str) -> Result<f64, &'static str> {
    let ratio = text.parse().ok().filter(|ratio: &f64| ratio.is_normal() && *ratio > 0.0);
    ratio.ok_or("a number above zero, such as 1.5")
}

fn size(text: &str) -> Result<u64, String> {
    let bytes =
        text.parse::<Quantity>().ok().and_then(|size| size.to_u64(Unit::One, Rounding::Ceil).ok());
    Ok(bytes
        .filter(|bytes| *bytes >= 1 << 20)
        .ok_or("a size of 1Mi or more, such as 512Mi or 2Gi")?)
}
