//! `shell:FILE:NAME`: a Bash function.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::slice;

use serde_json::Value as Json;

use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract};
use super::setup::{Definition, Setup, Start};
use crate::contract::{Habits, LONGEST_ANSWER};
use crate::corpus::{Tag, Value};
use crate::error::{Context, Result};
use crate::source::{self, Syntax, lifted_shell_name};
use crate::worker::{Question, Runtime, Tool};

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
    call_with_arguments: Some(call_with_arguments),
    control: Some(Control { files: &[("a.sh", "f() { echo 1; }")], spelling: "shell:a.sh:f" }),
    // A script may source a file of any name.
    settings_files: &[""],
    ..Language::plain("shell", "shell:FILE:NAME", prepare)
};

const BASH: Tool = Tool {
    name: "bash",
    advice: "install Bash",
    question: Question { arguments: &["-c", "echo \"$BASH\""], read: Runtime::on_first_line },
};

/// Bash's own pattern matching is quadratic, so longer inputs would hang every handler.
const LONGEST_INPUT: usize = 1000;

fn can_carry(input: &Value) -> bool {
    input.text.len() <= LONGEST_INPUT && !input.text.contains('\0') && input.tag != Tag::List
}

fn prepare(setup: &Setup) -> Result<Start> {
    let file = setup.target_path()?;
    let script = setup.write("driver.bash", include_str!("driver.bash"))?;
    let functions = source::locate(Syntax::Shell, slice::from_ref(&file), setup.name);
    let definition =
        Some(functions.last().map_or(Definition::top_of(file.clone()), Definition::of));
    let (mut lifted_file, mut doubts) = (OsString::new(), Vec::new());
    let mut filters = BTreeSet::new();
    if setup.options.extract {
        let lifted = setup.lift(Syntax::Shell, &file, setup.name)?;
        for lifted in &lifted.files {
            let name = format!("lifted/{}", lifted_shell_name(&lifted.original));
            let copy = setup.write(&name, &lifted.text)?;
            if lifted.original == file {
                lifted_file = copy.into();
            }
        }
        filters = source::shell_filters(&lifted, setup.name, setup.options.expr.as_deref());
        doubts = lifted.doubts;
    }
    let expression = setup.options.expr.clone().unwrap_or_default();
    let longest = if setup.options.pick.is_some() { 1 << 20 } else { LONGEST_ANSWER + 1 };
    let arguments: [OsString; 6] = [
        script.into(),
        setup.hand_over(&file)?.into(),
        lifted_file,
        setup.name.into(),
        expression.into(),
        longest.to_string().into(),
    ];
    let mut launch = setup.driver(&setup.runtime(&BASH)?, arguments);
    for filter in filters {
        setup.lend(&mut launch, &filter, "install it, since a shell function calls it")?;
    }
    Ok(Start { doubts, ..Start::new(launch, definition) })
}

fn call_with_arguments(setup: &Setup) -> Result<String> {
    let quoted = |text: &str| shlex::try_quote(text).map(String::from).context("--arg");
    let inputs = ["\"$value\"", "\"$other\""].into_iter().take(setup.calling.inputs());
    let mut words = vec![quoted(setup.name)?];
    words.extend(inputs.map(String::from));
    for argument in &setup.options.args {
        words.push(match argument {
            Json::String(text) => quoted(text)?,
            other => quoted(&other.to_string())?,
        });
    }
    Ok(words.join(" "))
}
