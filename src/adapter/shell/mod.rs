//! `shell:FILE:NAME`: a Bash function.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use super::call::Call;
use super::guess::CallShape;
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start};
use crate::contract::{Habits, LONGEST_ANSWER};
use crate::corpus::{Tag, Value};
use crate::error::Result;
use crate::source::{self, Syntax, lifted_shell_name};
use crate::worker::{Question, Runtime, Tool};

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { answers_in_text: true, decides_by_status: true, ..Habits::PLAIN },
    can_carry,
    is_slow: true,
    recipe: Some(include_str!("../../../examples/recipes/shell/quantities.bash")),
    // Shell functions are often named `library::function`.
    split: |rest| rest.split_once(':').filter(|(_, name)| !name.is_empty()),
    options: &[Expr, Extract, Arg],
    syntax: Some(Syntax::Shell),
    checks_whole_file: true,
    guess: |function, _| {
        let guessed = function.parameters.get(1).map(|second| format!("${}", second.name));
        vec![vec![CallShape { call: Call::plain(1), guessed, ..CallShape::default() }]]
    },
    phrasing: Phrasing {
        call: |callee, arguments| {
            format!("{} {}", quoted(callee).unwrap_or_default(), arguments.join(" "))
        },
        inputs: ["\"$value\"", "\"$other\""],
        literal: |value, _| quoted(&value.as_str().map_or(value.to_string(), String::from)),
        ..Phrasing::PLAIN
    },
    call_with_arguments: Some(|setup| setup.plain_call(setup.name, None)),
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
    let functions = setup.locate(Syntax::Shell, &file);
    let definition =
        Some(functions.last().map_or(Definition::top_of(file.clone()), Definition::of));
    let (mut lifted_file, mut doubts) = (OsString::new(), Vec::new());
    let mut filters = BTreeSet::new();
    if setup.options.extract {
        let request = setup.request(Syntax::Shell, &file, setup.name)?;
        let lifted = setup.lift(&request)?;
        let name_of = |original: &Path| Path::new("lifted").join(lifted_shell_name(original));
        setup.write_all(&lifted.texts()?, name_of)?;
        lifted_file = setup.scratch.join(name_of(&file)).into();
        filters = source::shell_filters(&request, &lifted)?;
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

fn quoted(word: &str) -> Option<String> {
    shlex::try_quote(word).ok().map(String::from)
}
