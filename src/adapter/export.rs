//! What the languages' exported tests share: their rows, and which checks a contract calls for.

use std::path::{Path, PathBuf};
use std::slice;

use serde_json::Value as Json;

use super::setup::Setup;
use super::template;
use crate::contract::{AnswerType, Does, Refusal, Right, Round, Settled};
use crate::corpus::{Case, Tag, Value};
use crate::error::{Result, bail};
use crate::files;
use crate::source::{self, Function, Syntax};

pub(crate) struct TestTable<'a> {
    pub contract: &'a Settled,
    pub rows: Vec<(Case, Right)>,
    /// What each suffix of an answer is worth.
    pub units: Vec<(String, f64)>,
}

pub(crate) struct Exported {
    pub code: String,
    /// Where the test belongs, and what it needs there.
    pub notes: Vec<String>,
}

/// What a language makes of a handler.
pub(super) struct TestFile {
    pub template: &'static str,
    pub literals: Literals,
    /// Beside those that the contract turns on.
    pub switches: Vec<&'static str>,
    pub blanks: Vec<(&'static str, String)>,
    pub notes: Vec<String>,
}

/// How a language writes a table.
pub(super) struct Literals {
    /// What stands before and after a row's cells.
    pub row: [&'static str; 2],
    /// What stands before a suffix, between that and its worth, and after.
    pub unit: [&'static str; 3],
    /// What stands between two rows, or two suffixes.
    pub between: &'static str,
    /// False and true.
    pub truths: [&'static str; 2],
    /// What follows a whole number to make it a float.
    pub as_float: &'static str,
    pub input: Box<WriteInput>,
}

/// Writes an input, unless its type cannot be given to the handler.
type WriteInput = dyn Fn(&Value) -> Option<String>;

impl TestTable<'_> {
    /// Whether some input has more than one right amount.
    pub(super) fn has_ranges(&self) -> bool {
        self.rows.iter().any(|(_, right)| matches!(right, Right::Between(a, b) if a != b))
    }
}

impl TestFile {
    pub fn filled(mut self, table: &TestTable) -> Result<Exported> {
        let is_range = table.has_ranges();
        let rows = table.rows.iter().filter_map(|row| self.literals.row(row, is_range));
        let rows: Vec<String> = rows.collect();
        if rows.is_empty() {
            bail!("nothing to export: no everyday input has the type that the handler takes");
        }
        let [before, between, after] = self.literals.unit;
        let units = table.units.iter().map(|(suffix, worth)| {
            format!("{before}{}{between}{}{after}", quoted(suffix), self.literals.float(*worth))
        });
        self.blanks.push(("units", units.collect::<Vec<_>>().join(self.literals.between)));
        self.blanks.push(("rows", rows.join(self.literals.between)));

        let contract = table.contract;
        let mut columns = input_names(contract).to_vec();
        columns.extend(if is_range { &["least", "most"][..] } else { &["right"] });
        self.blanks.push(("columns", columns.join(", ")));
        self.switches.extend(switches(contract, is_range));
        let code = template::fill(self.template, &self.switches, &self.blanks);
        Ok(Exported { code, notes: self.notes })
    }
}

impl Literals {
    fn row(&self, (case, right): &(Case, Right), is_range: bool) -> Option<String> {
        let mut cells = case.values().map(&self.input).collect::<Option<Vec<_>>>()?;
        match *right {
            Right::Between(least, most) if is_range => {
                cells.extend([self.float(least), self.float(most)]);
            }
            Right::Between(only, _) => cells.push(self.float(only)),
            Right::Truth(truth) => cells.push(self.truths[usize::from(truth)].to_owned()),
            Right::Sign(sign) => cells.push((sign as i8).to_string()),
        }
        Some(format!("{}{}{}", self.row[0], cells.join(", "), self.row[1]))
    }

    fn float(&self, number: f64) -> String {
        format!("{number}{}", if number.fract() == 0.0 { self.as_float } else { "" })
    }
}

fn switches(contract: &Settled, is_range: bool) -> Vec<&'static str> {
    let is_amount = contract.does.gives_amount();
    let is_shown = contract.round == Round::Shown;
    let is_written = contract.writes.is_some() || is_shown;
    let all = [
        ("single", !contract.does.takes_pair()),
        ("paired", contract.does.takes_pair()),
        ("validator", contract.does == Does::Validate),
        ("null-is-no", contract.refusals.contains(&Refusal::Null)),
        ("truth", matches!(contract.does, Does::Equal | Does::Less)),
        ("sign", contract.does == Does::Compare),
        ("exact", is_amount && !is_range),
        ("range", is_range),
        ("plain", is_amount && !is_written),
        ("written", is_written),
        ("shown", is_shown),
        ("precise", is_amount && !is_shown),
        ("integer", contract.answer_type == AnswerType::Integer),
        ("number", contract.answer_type == AnswerType::Number),
        ("text", contract.answer_type == AnswerType::Text),
    ];
    all.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name).collect()
}

fn input_names(contract: &Settled) -> &'static [&'static str] {
    if contract.does.takes_pair() { &["value", "other"] } else { &["value"] }
}

/// A text as all five languages write it.
pub(super) fn quoted(text: &str) -> String {
    Json::from(text).to_string()
}

/// An input in a language that takes a text or a number alike.
pub(super) fn untyped(input: &Value) -> Option<String> {
    matches!(input.tag, Tag::String | Tag::Integer | Tag::Float).then(|| input.to_json())
}

/// An input for a parameter of a declared type. `None` if it does not fit.
pub(super) fn typed(input: &Value, kind: Kind) -> Option<String> {
    match (kind, input.tag) {
        (Kind::Text, Tag::String) => Some(quoted(&input.text)),
        (Kind::Integer { bits }, Tag::Integer) => input
            .text
            .parse::<u64>()
            .ok()
            .filter(|it| *it < 1 << (bits - 1))
            .map(|it| it.to_string()),
        (Kind::Float, Tag::Integer | Tag::Float) => {
            input.text.parse::<f64>().ok().map(|number| format!("{number:?}"))
        }
        _ => None,
    }
}

/// What a declared type holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    Integer { bits: u32 },
    Float,
}

impl Kind {
    /// A type of the project's own holds whatever the table mostly has.
    pub fn of(declared: &str, table: &TestTable) -> Self {
        let name = declared.to_lowercase();
        let starts = |words: &[&str]| words.iter().any(|word| name.starts_with(word));
        let has_texts = table.rows.iter().any(|(case, _)| case.input.tag == Tag::String);
        if starts(&["float", "double", "f32", "f64"]) {
            Self::Float
        } else if has_texts {
            Self::Text
        } else {
            Self::Integer { bits: if name.ends_with("32") { 32 } else { 64 } }
        }
    }
}

impl Setup<'_> {
    /// The user's expression, or else the plain call.
    pub fn call_in_test(&self, callee: &str, function: Option<&Function>) -> Result<String> {
        self.options.expr.clone().map_or_else(|| self.plain_call(callee, function), Ok)
    }

    /// The type of the input, in a language whose own names for them are `text` and `number`.
    pub fn input_type(&self, function: &Function, text: &str, number: &str) -> String {
        match (&self.options.expr, function.parameters.first()) {
            (None, Some(parameter)) => parameter.declared_type.clone(),
            _ => self.typed_inputs(Some(function), text, number).swap_remove(0).1,
        }
    }

    /// The file and the function, if the handler is spelt by a file that defines it.
    pub fn located(&self, syntax: Syntax) -> (Option<PathBuf>, Option<Function>) {
        let file = self.target_path().ok().filter(|path| path.is_file());
        let found =
            file.iter().flat_map(|it| source::locate(syntax, slice::from_ref(it), self.name));
        let function = found.into_iter().next();
        (file, function)
    }

    /// The handler's name in letters, digits and underscores.
    pub fn plain_name(&self) -> String {
        let words = self.name.split(|c: char| !c.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
    }

    /// The same as one word that starts with a capital.
    pub fn capitalised_name(&self) -> String {
        let name = self.plain_name();
        let words = name.split('_').filter(|word| !word.is_empty());
        words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    }
}

/// The file's top-level names that a call starts from, the handler's own first.
pub(super) fn names_to_import(
    setup: &Setup,
    syntax: Syntax,
    file: Option<&Path>,
    call: &str,
) -> Vec<String> {
    let survey = file.and_then(|file| syntax.survey(file, &source::read(file).ok()?).ok());
    let survey = survey.unwrap_or_default();
    let functions = survey.functions.iter().map(|it| it.name.as_str());
    let defined = functions.chain(survey.tables.iter().map(|it| it.name.as_str()));
    let used: Vec<&str> =
        call.split(|c: char| !c.is_alphanumeric() && !"_$.".contains(c)).collect();
    let root = |name: &str| name.split('.').next().unwrap_or_default().to_owned();

    let mut names = Vec::new();
    for name in [setup.name].into_iter().chain(defined).map(root) {
        let is_input = name == "value" || name == "other";
        if used.iter().any(|it| root(it) == name) && !is_input && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

pub(super) fn save_as(path: &Path) -> String {
    format!("save it as {}", files::shown(path))
}
