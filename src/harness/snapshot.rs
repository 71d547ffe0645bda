//! A handler's accepted answers, stored as a Markdown table.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use super::change::Side;
use super::target::Target;
use crate::contract::{
    AnswerRule, Budget, Exception, Fault, Number, Outcome, Severity, TOO_LONG, Term,
};
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, Domain, Tag, Value};
use crate::error::{Result, bail};
use crate::files;
use crate::quantity::Numeral;

const VERSION: u64 = 1;
const VERSION_LEAD: &str = "<!-- millicore snapshot, version ";
const READING_LEAD: &str = "<!-- inferred: ";
const EDITION_LEAD: &str = "<!-- built-in inputs, edition ";
/// Between the two code spans of a pair.
const AND: &str = " and ";

pub(super) struct Snapshot {
    rows: BTreeMap<Case, Side>,
    /// Which built-in cases there were when it was written.
    pub edition: u32,
    /// The flags that were inferred then, if it has them.
    pub reading: Option<String>,
}

impl Snapshot {
    pub fn of(target: &Target) -> Result<Option<Self>> {
        let Some(records) = &target.records else { return Ok(None) };
        let path = &records.snapshot;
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
                Some((case, side)) => {
                    let answer = side.outcome.stable();
                    if rows.insert(case, side).is_some_and(|first| first.outcome.stable() != answer)
                    {
                        bail!(
                            "{}:{}: this input has two answers; {redo}",
                            path.display(),
                            index + 1
                        )
                    }
                }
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
        // The first release did not write one.
        let edition = number_after(EDITION_LEAD, &text).unwrap_or(1).max(1);
        let reading = text
            .lines()
            .find_map(|line| line.trim().strip_prefix(READING_LEAD)?.strip_suffix("-->"));
        Ok(Some(Self { rows, edition, reading: reading.map(String::from) }))
    }

    /// Refuses to go on if a newer millicore wrote the file.
    pub fn check_version(path: &Path) -> Result<()> {
        version(path, &files::read_text_if_any(path)?.unwrap_or_default()).map(drop)
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.rows.keys()
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Case, &Side)> {
        self.rows.iter()
    }

    pub fn get(&self, case: &Case) -> Option<&Side> {
        self.rows.get(case)
    }

    pub fn write(
        path: &Path,
        name: &str,
        domain: Domain,
        inferred: &[Term],
        mut rows: Vec<(&Case, Side)>,
    ) -> Result<()> {
        rows.sort_by_cached_key(|(case, _)| {
            let input = &case.input;
            let (reading, numeral) = (domain.read(input), Numeral::scan(&input.text));
            (reading.tier, numeral.suffix.to_owned(), Number::from(&numeral), (*case).clone())
        });
        let reading = match Term::spell_all(inferred) {
            flags if flags.is_empty() => flags,
            flags => format!("{READING_LEAD}{flags} -->\n"),
        };
        let mut text = format!(
            "{VERSION_LEAD}{VERSION} -->\n{EDITION_LEAD}{EDITION} -->\n{reading}# `{name}`\n\n\
             The answers that `millicore test` holds this handler to. `--accept` rewrites them.\n\n\
             | Input | Answer | Verdict |\n|---|---|---|\n"
        );
        for (case, side) in rows {
            let verdict = match side.fault {
                _ if side.outcome == Outcome::Skipped => "skipped".to_owned(),
                // Which budget goes first depends on the machine.
                _ if side.ran_over_budget() => "error".to_owned(),
                Some(fault) => format!("{} {}", fault.severity, fault.rule),
                None => "ok".to_owned(),
            };
            let inputs: Vec<_> = case.values().map(|input| cell(&input.literal())).collect();
            let (inputs, answer) = (inputs.join(AND), cell(&side.outcome.stable()));
            text += &format!("| {inputs} | {answer} | {verdict} |\n");
        }
        files::replace(path, text.as_bytes())
    }
}

/// Whether a file is a snapshot of any version, and not some other page beside them.
pub(super) fn is_one(path: &Path) -> bool {
    path.extension() == Some("md".as_ref())
        && files::read_text(path).is_ok_and(|text| text.trim_start().starts_with(VERSION_LEAD))
}

fn number_after<T: FromStr>(lead: &str, text: &str) -> Option<T> {
    text.split_once(lead)?.1.split_once(' ')?.0.parse().ok()
}

fn version(path: &Path, text: &str) -> Result<Option<u64>> {
    match number_after(VERSION_LEAD, text) {
        Some(version) if version > VERSION => Err(files::too_new(path, version, VERSION)),
        version => Ok(version),
    }
}

/// A code span. JSON escapes keep the characters that would end it or its cell out of it.
fn cell(text: &str) -> String {
    format!("`{}`", text.replace('|', "\\u007c").replace('`', "\\u0060"))
}

fn read_row(line: &str) -> Option<(Case, Side)> {
    let ["", input, answer, verdict, ""] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let code = |cell| str::strip_prefix(cell, '`')?.strip_suffix('`');
    let outcome = read_outcome(code(answer)?)?;
    let fault = match verdict.split_once(' ') {
        Some((severity, rule)) => Some(Fault {
            severity: Severity::from_name(severity)?,
            rule: AnswerRule::from_name(rule)?,
        }),
        None => (verdict == "error")
            .then_some(Fault { severity: Severity::Error, rule: AnswerRule::Hang }),
    };
    let case = match code(input)?.split_once(&format!("`{AND}`")) {
        Some((input, other)) => {
            Case::pair(Value::from_literal(input)?, Value::from_literal(other)?)
        }
        None => Value::from_literal(code(input)?)?.into(),
    };
    Some((case, Side { outcome, fault }))
}

/// An outcome whose [`Outcome::stable`] form is `text`.
fn read_outcome(text: &str) -> Option<Outcome> {
    let unescaped = text.replace("\\u007c", "|").replace("\\u0060", "`");
    let error = |classes| Outcome::Raised(Exception { message: String::new(), classes });
    Some(match unescaped.split_once(' ').unwrap_or((text, "")) {
        ("refuses", "") => error(Vec::new()),
        ("raises", class) => error(vec![class.to_owned()]),
        ("died", "") => Outcome::Died(String::new()),
        ("over-budget", "") => Outcome::OverBudget(Budget::Cpu),
        ("skipped", "") => Outcome::Skipped,
        (TOO_LONG, "") => Outcome::TooLong,
        ("decimal", number) => Outcome::from(Value::new(Tag::Decimal, number)),
        _ if text.starts_with('<') => {
            Outcome::from(Value::new(Tag::Other, unescaped[1..].strip_suffix('>')?))
        }
        _ if text.starts_with('"') => Outcome::from(Value::from_literal(text)?),
        // Lists and numbers keep the spelling that their worker gave them.
        _ if text.starts_with('[') => Outcome::from(Value::new(Tag::List, unescaped)),
        _ if Number::parse(text).is_some() && text.contains(['.', 'e', 'E']) => {
            Outcome::from(Value::new(Tag::Float, text))
        }
        _ if Number::parse(text).is_some() => Outcome::from(Value::new(Tag::Integer, text)),
        _ => Outcome::from(Value::from_literal(text)?),
    })
}
