//! `shell:FILE:NAME`: a Bash function.

use std::ffi::OsString;
use std::slice;

use serde_json::Value as Json;

use super::language::Language;
use super::options::LoadOption::{Arg, Expr, Extract};
use super::setup::{Definition, Setup, Start, driver};
use crate::contract::{Habits, LONGEST_ANSWER};
use crate::corpus::{Tag, Value};
use crate::error::Result;
use crate::source::{self, Syntax, lifted_shell_name};

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { answers_in_text: true, decides_by_status: true, ..Habits::PLAIN },
    can_carry,
    is_slow: true,
    extensions: &["sh", "bash"],
    recipe: Some(include_str!("../../../examples/recipes/shell/quantities.bash")),
    // Shell functions are often named `library::function`.
    split: |rest| rest.split_once(':').filter(|(_, name)| !name.is_empty()),
    options: &[Expr, Extract, Arg],
    syntax: Some(Syntax::Shell),
    ..Language::plain("shell", "shell:FILE:NAME", prepare)
};

/// Bash's own pattern matching is quadratic, so longer inputs would hang every handler.
const LONGEST_INPUT: usize = 1000;

fn can_carry(input: &Value) -> bool {
    input.text.len() <= LONGEST_INPUT && !input.text.contains('\0') && input.tag != Tag::List
}

fn prepare(setup: &Setup) -> Result<Start> {
    let bash = setup.runtime("bash", "install Bash")?;
    let file = setup.target_path()?;
    let script = setup.write("driver.bash", include_str!("driver.bash"))?;
    let functions = source::locate(Syntax::Shell, slice::from_ref(&file), setup.name);
    let definition =
        Some(functions.last().map_or(Definition::top_of(file.clone()), Definition::of));
    let (mut lifted_file, mut doubts) = (OsString::new(), Vec::new());
    if setup.options.extract {
        let lifted = setup.lift(Syntax::Shell, &file, setup.name)?;
        for lifted in &lifted.files {
            let name = format!("lifted/{}", lifted_shell_name(&lifted.original));
            let copy = setup.write(&name, &lifted.text)?;
            if lifted.original == file {
                lifted_file = copy.into();
            }
        }
        doubts = lifted.doubts;
    }
    let expression = setup.options.expr.clone().unwrap_or_default();
    let longest = if setup.options.pick.is_some() { 1 << 20 } else { LONGEST_ANSWER + 1 };
    let fixed: [OsString; 6] = [
        script.into(),
        file.into(),
        lifted_file,
        setup.name.into(),
        expression.into(),
        longest.to_string().into(),
    ];
    let extra = setup.options.args.iter().map(|argument| match argument {
        Json::String(text) => text.into(),
        other => other.to_string().into(),
    });
    Ok(Start { doubts, ..Start::new(driver(bash, fixed.into_iter().chain(extra)), definition) })
}
