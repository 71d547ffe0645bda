//! A handler's accepted answers, stored as a Markdown table.

use std::collections::BTreeMap;
use std::path::Path;

use super::diff::Side;
use super::trial::Target;
use crate::contract::{Budget, Fault, Number, Outcome, Rule, Severity};
use crate::corpus::{Domain, Kind, Value};
use crate::error::{Result, bail};
use crate::files;
use crate::quantity::Numeral;

const VERSION: u64 = 1;
const VERSION_LEAD: &str = "<!-- millicore snapshot, version ";

pub(super) struct Snapshot {
    rows: BTreeMap<Value, Side>,
}

impl Snapshot {
    pub fn of(target: &Target) -> Result<Option<Self>> {
        let Some(store) = &target.store else { return Ok(None) };
        let path = &store.snapshot;
        let Some(text) = files::read_text_if_any(path)? else { return Ok(None) };
        let redo = format!(
            "restore it, or record it again with `millicore test {} --accept`",
            target.label
        );
        if version(path, &text)?.is_none() {
            bail!("{} does not say its format version; {redo}", path.display());
        }
        let mut rows = BTreeMap::new();
        for (index, line) in text.lines().map(str::trim).enumerate() {
            let is_conflict = line.starts_with("<<<<<<<");
            let is_row = line.starts_with('|') && line.contains('`');
            match read_row(line) {
                Some((input, side)) => drop(rows.insert(input, side)),
                None if is_conflict => {
                    bail!("{}:{}: a merge conflict; {redo}", path.display(), index + 1)
                }
                None if is_row => {
                    bail!("{}:{}: this row is damaged; {redo}", path.display(), index + 1)
                }
                None => {}
            }
        }
        if rows.is_empty() {
            bail!("{} has no rows; {redo}", path.display());
        }
        Ok(Some(Self { rows }))
    }

    /// Refuses to go on if a newer millicore wrote the file.
    pub fn check_version(path: &Path) -> Result<()> {
        version(path, &files::read_text_if_any(path)?.unwrap_or_default()).map(drop)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Value> {
        self.rows.keys()
    }

    pub fn get(&self, input: &Value) -> Option<&Side> {
        self.rows.get(input)
    }

    pub fn write(
        path: &Path,
        name: &str,
        domain: Domain,
        mut rows: Vec<(&Value, Side)>,
    ) -> Result<()> {
        rows.sort_by_cached_key(|(input, _)| {
            let (reading, numeral) = (domain.read(input), Numeral::scan(&input.text));
            (reading.tier, numeral.suffix.to_owned(), Number::from(&numeral), (*input).clone())
        });
        let mut text = format!(
            "{VERSION_LEAD}{VERSION} -->\n# `{name}`\n\n\
             The answers that `millicore test` holds this handler to. `--accept` rewrites them.\n\n\
             | Input | Answer | Verdict |\n|---|---|---|\n"
        );
        for (input, side) in rows {
            let verdict = match side.fault {
                _ if side.outcome == Outcome::Skipped => "skipped".to_owned(),
                // Which budget goes first depends on the machine.
                _ if side.ran_over_budget() => "error".to_owned(),
                Some(fault) => format!("{} {}", fault.severity, fault.rule),
                None => "ok".to_owned(),
            };
            text += &format!(
                "| {} | {} | {verdict} |\n",
                cell(&input.literal()),
                cell(&side.outcome.stable())
            );
        }
        files::replace(path, text.as_bytes())
    }
}

fn version(path: &Path, text: &str) -> Result<Option<u64>> {
    let number = || text.split_once(VERSION_LEAD)?.1.split_once(' ')?.0.parse().ok();
    match number() {
        Some(version) if version > VERSION => Err(files::too_new(path, version, VERSION)),
        version => Ok(version),
    }
}

/// A code span. JSON escapes keep the characters that would end it or its cell out of it.
fn cell(text: &str) -> String {
    format!("`{}`", text.replace('|', "\\u007c").replace('`', "\\u0060"))
}

fn read_row(line: &str) -> Option<(Value, Side)> {
    let ["", input, answer, verdict, ""] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let code = |cell| str::strip_prefix(cell, '`')?.strip_suffix('`');
    let outcome = read_outcome(code(answer)?)?;
    let fault = match verdict.split_once(' ') {
        Some((severity, rule)) => {
            Some(Fault { severity: Severity::from_name(severity)?, rule: Rule::from_name(rule)? })
        }
        None => {
            (verdict == "error").then_some(Fault { severity: Severity::Error, rule: Rule::Hang })
        }
    };
    Some((Value::from_literal(code(input)?)?, Side { outcome, fault }))
}

/// An outcome whose [`Outcome::stable`] form is `text`.
fn read_outcome(text: &str) -> Option<Outcome> {
    let unescaped = text.replace("\\u007c", "|").replace("\\u0060", "`");
    let error = |classes| Outcome::Error { message: String::new(), classes };
    Some(match unescaped.split_once(' ').unwrap_or((text, "")) {
        ("refuses", "") => error(Vec::new()),
        ("raises", class) => error(vec![class.to_owned()]),
        ("died", "") => Outcome::Died(String::new()),
        ("over-budget", "") => Outcome::OverBudget(Budget::Cpu),
        ("skipped", "") => Outcome::Skipped,
        ("decimal", number) => Outcome::Value(Value::new(Kind::Decimal, number)),
        _ if text.starts_with('<') => {
            Outcome::Value(Value::new(Kind::Other, unescaped[1..].strip_suffix('>')?))
        }
        _ if text.starts_with('"') => Outcome::Value(Value::from_literal(text)?),
        // Lists and numbers keep the spelling that their worker gave them.
        _ if text.starts_with('[') => Outcome::Value(Value::new(Kind::List, unescaped)),
        _ if Number::parse(text).is_some() && text.contains(['.', 'e', 'E']) => {
            Outcome::Value(Value::new(Kind::Float, text))
        }
        _ if Number::parse(text).is_some() => Outcome::Value(Value::new(Kind::Integer, text)),
        _ => Outcome::Value(Value::from_literal(text)?),
    })
}
