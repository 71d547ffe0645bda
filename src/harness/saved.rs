//! Files of inputs, one JSON value a line: what the fuzzer saves, and what `--inputs` reads.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::target::Target;
use crate::corpus::{Case, Value};
use crate::error::{Result, bail};
use crate::files;

/// The second has lines with earlier calls. A file without any is written as the first.
const VERSION: u64 = 2;
/// Lets git merge what different nights or seeds have added, by keeping both sides' lines.
const ATTRIBUTES: &str = "*.jsonl merge=union\n";

#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// A case that is more than one value.
#[derive(Deserialize)]
struct CaseLine<'a> {
    #[serde(borrow)]
    input: &'a RawValue,
    /// Unlike a plain `Option`, this tells a null from no value.
    #[serde(borrow, default, deserialize_with = "some")]
    other: Option<&'a RawValue>,
    #[serde(borrow, default)]
    after: Vec<&'a RawValue>,
}

fn some<'a, D: Deserializer<'a>>(json: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(json).map(Some)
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

pub(super) fn from_json(line: &str) -> Result<Case, String> {
    // A list would pass for the struct too.
    let parsed = serde_json::from_str::<CaseLine>(line).ok().filter(|_| line.starts_with('{'));
    let Some(CaseLine { input, other, after }) = parsed else {
        return Value::from_json(line).map(Case::from);
    };
    let other = other.map(|other| Value::from_json(other.get())).transpose()?;
    if after.iter().any(|earlier| earlier.get().contains("\"after\":")) {
        return Err("an earlier call cannot have an `after` of its own".to_owned());
    }
    Ok(Case {
        input: Value::from_json(input.get())?,
        other: other.map(Box::new),
        after: after.iter().map(|earlier| from_json(earlier.get())).collect::<Result<_, _>>()?,
    })
}

pub(super) fn to_json(case: &Case) -> String {
    let input = case.input.to_json();
    let mut rest =
        String::from_iter(case.other.iter().map(|it| format!(",\"other\":{}", it.to_json())));
    if !case.after.is_empty() {
        rest +=
            &format!(",\"after\":[{}]", Vec::from_iter(case.after.iter().map(to_json)).join(","));
    }
    if rest.is_empty() { input } else { format!("{{\"input\":{input}{rest}}}") }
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
        let all = || present.iter().chain(inputs.iter().copied());
        let lines: BTreeSet<_> = all().map(|case| to_json(case) + "\n").collect();
        let version = if all().any(|case| !case.after.is_empty()) { VERSION } else { 1 };
        Ok(format!(
            "{{\"millicore\":\"corpus\",\"version\":{version}}}\n{}",
            String::from_iter(lines)
        ))
    })?;
    let_git_merge(path).map(|()| added)
}

pub(super) fn let_git_merge(path: &Path) -> Result<()> {
    let attributes = path.with_file_name(".gitattributes");
    if attributes.exists() { Ok(()) } else { files::replace(&attributes, ATTRIBUTES.as_bytes()) }
}
