//! What the languages' exported tests share: their rows, and which checks a contract calls for.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::setup::Setup;
use super::template;
use crate::contract::{AnswerType, Does, Refusal, Right, Round, Settled};
use crate::corpus::{Case, Tag, Value};
use crate::error::{Result, bail};
use crate::files;
use crate::source::{Function, SourceFile, Syntax, Type};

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
    /// What the cells for a parameter hold. A type of the project's own holds what the inputs mostly are.
    pub(super) fn cell_type(&self, declared: &Type) -> Type {
        match declared {
            Type::Float(_) => declared.clone(),
            _ if self.rows.iter().any(|(case, _)| case.input.tag == Tag::String) => Type::Text,
            Type::Integer(_) => declared.clone(),
            _ => Type::Integer(64),
        }
    }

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

/// An input for a parameter of a type. `None` if it does not fit.
pub(super) fn typed(input: &Value, held: &Type) -> Option<String> {
    match (held, input.tag) {
        (Type::Text, Tag::String) => Some(quoted(&input.text)),
        (Type::Integer(bits), Tag::Integer) => {
            let fits = |number: &u128| *number < 1 << (bits - 1);
            input.text.parse().ok().filter(fits).map(|number| number.to_string())
        }
        (Type::Float(_), Tag::Integer | Tag::Float) => {
            input.text.parse::<f64>().ok().map(|number| format!("{number:?}"))
        }
        _ => None,
    }
}

impl Setup<'_> {
    /// The user's expression, or else the plain call.
    pub fn call_in_test(&self, callee: &str, function: Option<&Function>) -> Result<String> {
        self.options.expr.clone().map_or_else(|| self.plain_call(callee, function), Ok)
    }

    /// The file and the function, if the handler is spelt by a file that defines it.
    pub fn located(&self, syntax: Syntax) -> (Option<PathBuf>, Option<Function>) {
        let file = self.target_path().ok().filter(|path| path.is_file());
        let function = file.as_ref().and_then(|file| self.locate(syntax, file).into_iter().next());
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
    let file = file.and_then(|file| setup.open(syntax, file).ok());
    let mut defined = vec![setup.name];
    for model in file.iter().map(|file| file.model()) {
        defined.extend(model.functions.iter().map(|function| function.name.as_str()));
        defined.extend(model.types.iter().map(|definition| definition.name.as_str()));
        defined.extend(model.tables().into_iter().map(|(name, _)| name));
    }
    let call = SourceFile::of_expression(syntax, call);
    let mentions = call.iter().flat_map(|call| &call.model().mentions);
    let mut used = Vec::from_iter(mentions.filter_map(|mention| mention.root.as_deref()));
    used.retain(|name| !setup.phrasing.inputs.contains(name));
    // A default export has no name that a call could have.
    used.extend(setup.name.starts_with("default").then_some("default"));
    let mut names = Vec::new();
    for root in defined.into_iter().filter_map(|name| name.split('.').next()) {
        if used.contains(&root) && !names.contains(&root.to_owned()) {
            names.push(root.to_owned());
        }
    }
    names
}

pub(super) fn save_as(path: &Path) -> String {
    format!("save it as {}", files::shown(path))
}
