//! A handler's accepted answers, stored as a Markdown table.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use super::change::Side;
use super::target::Target;
use crate::contract::{
    AnswerRule, Budget, Exception, Fault, Number, Outcome, Settled, Severity, TOO_LONG, Term,
    is_far_off, judge,
};
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, Domain, Tag, Value};
use crate::error::{Result, bail};
use crate::files;
use crate::quantity::Numeral;

/// The second has rows with earlier calls. A snapshot without any is written as the first.
const VERSION: u64 = 2;
/// The first edition in whose snapshots a number that is far off is an error on any valid input.
const EDITION_OF_FAR_OFF: u32 = 3;
const VERSION_LEAD: &str = "<!-- millicore snapshot, version ";
const READING_LEAD: &str = "<!-- inferred: ";
const EDITION_LEAD: &str = "<!-- built-in inputs, edition ";
/// Between the two code spans of a pair.
const AND: &str = " and ";
/// Before each earlier call of a case.
const AFTER: &str = " after ";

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

    /// With the verdicts that today's rules give to the answers which an earlier release accepted.
    pub fn migrated(mut self, contract: &Settled) -> Self {
        let was_milder = self.edition < EDITION_OF_FAR_OFF;
        for (case, side) in self.rows.iter_mut().filter(|_| was_milder) {
            if side.fault.is_some() && is_far_off(contract, case, &side.outcome) {
                side.fault = judge(contract, case, &side.outcome).or(side.fault);
            }
        }
        self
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
        let has_earlier_calls = rows.iter().any(|(case, _)| !case.after.is_empty());
        let version = if has_earlier_calls { VERSION } else { 1 };
        let mut text = format!(
            "{VERSION_LEAD}{version} -->\n{EDITION_LEAD}{EDITION} -->\n{reading}# `{name}`\n\n\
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
            let calls: Vec<String> =
                [case].into_iter().chain(&case.after).map(inputs_cell).collect();
            let (inputs, answer) = (calls.join(AFTER), cell(&side.outcome.stable()));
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

fn inputs_cell(case: &Case) -> String {
    Vec::from_iter(case.values().map(|input| cell(&input.literal()))).join(AND)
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
    let separator = format!("`{AFTER}`");
    let calls: Vec<Case> =
        code(input)?.split(&separator).map(read_inputs).collect::<Option<_>>()?;
    let (case, earlier) = calls.split_first()?;
    Some((Case { after: earlier.into(), ..case.clone() }, Side { outcome, fault }))
}

/// `text` lacks its first and last backtick.
fn read_inputs(text: &str) -> Option<Case> {
    Some(match text.split_once(&format!("`{AND}`")) {
        Some((input, other)) => {
            Case::pair(Value::from_literal(input)?, Value::from_literal(other)?)
        }
        None => Value::from_literal(text)?.into(),
    })
}

/// An outcome whose [`Outcome::stable`] form is `text`.
fn read_outcome(text: &str) -> Option<Outcome> {
    let unescaped = text.replace("\\u007c", "|").replace("\\u0060", "`");
    let error = |classes: Vec<String>| {
        Outcome::Raised(Exception { message: String::new(), classes: classes.into() })
    };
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
