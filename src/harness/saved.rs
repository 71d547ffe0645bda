//! Files of inputs, one JSON value a line: what the fuzzer saves, and what `--inputs` reads.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::target::Target;
use crate::corpus::{Case, Value};
use crate::error::{Result, bail};
use crate::files;

const VERSION: u64 = 1;
/// Lets git merge what different nights or seeds have added, by keeping both sides' lines.
const ATTRIBUTES: &str = "*.jsonl merge=union\n";

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Deserialize)]
struct PairLine<'a> {
    #[serde(borrow)]
    input: &'a RawValue,
    #[serde(borrow)]
    other: &'a RawValue,
}

/// The inputs that the fuzzer has saved for a handler.
pub(super) fn of(target: &Target) -> Result<Vec<Case>> {
    target.records.as_ref().map_or(Ok(Vec::new()), |records| read(&records.corpus))
}

fn read(path: &Path) -> Result<Vec<Case>> {
    parse(path, &files::read_text_if_any(path)?.unwrap_or_default())
}

pub(crate) fn parse(path: &Path, text: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (index, line) in text.lines().map(str::trim).enumerate() {
        // A merge may leave a header anywhere.
        let header = line.starts_with('{').then(|| serde_json::from_str::<Header>(line).ok());
        if let Some(Header { version }) = header.flatten() {
            if version > VERSION {
                return Err(files::too_new(path, version, VERSION));
            }
        } else if !line.is_empty() {
            match from_json(line) {
                Ok(case) => cases.push(case),
                Err(why) => bail!(
                    "{}:{}: {}. Each line is one JSON value, so a text needs quotes, as in \"1.5Gi\"",
                    path.display(),
                    index + 1,
                    why.replace(" at line 1 column", " at column"),
                ),
            }
        }
    }
    Ok(cases)
}

fn from_json(line: &str) -> Result<Case, String> {
    // A list of two would pass for the struct too.
    match serde_json::from_str::<PairLine>(line).ok().filter(|_| line.starts_with('{')) {
        Some(PairLine { input, other }) => {
            Ok(Case::pair(Value::from_json(input.get())?, Value::from_json(other.get())?))
        }
        None => Value::from_json(line).map(Case::from),
    }
}

fn to_json(case: &Case) -> String {
    let input = case.input.to_json();
    match &case.other {
        Some(other) => format!("{{\"input\":{input},\"other\":{}}}", other.to_json()),
        None => input,
    }
}

/// Adds inputs to a corpus, and tells how many it did not have.
pub(super) fn add(path: &Path, inputs: &[&Case]) -> Result<usize> {
    let present = read(path)?;
    let added = inputs.iter().filter(|input| !present.contains(input)).count();
    if added == 0 {
        return Ok(0);
    }
    files::update(path, || {
        let present = read(path)?;
        let lines: BTreeSet<_> =
            present.iter().chain(inputs.iter().copied()).map(|case| to_json(case) + "\n").collect();
        Ok(format!(
            "{{\"millicore\":\"corpus\",\"version\":{VERSION}}}\n{}",
            String::from_iter(lines)
        ))
    })?;
    let attributes = path.with_file_name(".gitattributes");
    if !attributes.exists() {
        files::replace(&attributes, ATTRIBUTES.as_bytes())?;
    }
    Ok(added)
}
