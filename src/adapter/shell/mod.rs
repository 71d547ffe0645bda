//! `shell:FILE:NAME`: a Bash function.

use std::ffi::OsString;
use std::slice;

use serde_json::Value as Json;

use super::language::Language;
use super::options::LoadOption::{Arg, Extract};
use super::setup::{Definition, Setup, Start, driver};
use crate::contract::Habits;
use crate::corpus::{Tag, Value};
use crate::error::Result;

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { answers_in_text: true, decides_by_status: true, ..Habits::PLAIN },
    can_carry,
    is_slow: true,
    recipe: Some(include_str!("../../../examples/recipes/shell/quantities.bash")),
    // Shell functions are often named `library::function`.
    split: |rest| rest.split_once(':').filter(|(_, name)| !name.is_empty()),
    options: &[Extract, Arg],
    ..Language::plain("shell", "shell:FILE:NAME", prepare)
};

const DEFINITION: &str = r"^\s*(function\s+NAME\b|NAME\s*\(\s*\))";
/// Bash's own pattern matching is quadratic, so longer inputs would hang every handler.
const LONGEST_INPUT: usize = 1000;

fn can_carry(input: &Value) -> bool {
    input.text.len() <= LONGEST_INPUT && !input.text.contains('\0') && input.tag != Tag::List
}

fn prepare(setup: &Setup) -> Result<Start> {
    let bash = setup.runtime("bash", "install Bash")?;
    let file = setup.target_path()?;
    let script = setup.write("driver.bash", include_str!("driver.bash"))?;
    let definition = Definition::find(slice::from_ref(&file), DEFINITION, setup.name);
    let mode = if setup.options.extract { "extract" } else { "source" };
    let fixed = [script.into(), mode.into(), file.into(), OsString::from(setup.name)];
    let extra = setup.options.args.iter().map(|argument| match argument {
        Json::String(text) => text.into(),
        other => other.to_string().into(),
    });
    Ok(Start { launch: driver(bash, fixed.into_iter().chain(extra)), definition })
}
