//! Runs a compiler, and passes on its words as if it had read the user's own files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::setup::Setup;
use crate::error::{Context, Error, Result};
use crate::files::shown;
use crate::printable::printable;

const MOST_LINES: usize = 16;

/// What it printed, or else its complaints.
pub(super) fn run(command: &mut Command) -> Result<Result<String, String>> {
    log::debug!("running {command:?}");
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.stdin(Stdio::null()).output().context(format_args!("cannot run {program}"))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}

/// What a tool says its version is.
pub(super) fn version(program: &Path, flag: &str, setup: &Setup) -> Result<String> {
    // Away from the project, whose files may ask for a toolchain that would be downloaded.
    let mut command = Command::new(program);
    command.arg(flag).current_dir(setup.scratch).env("GOTOOLCHAIN", "local");
    run(&mut command)?.map_err(|words| failure(setup, &words, &[]))
}

/// `copies` has each file that the compiler read in place of another, with that other.
pub(super) fn failure(setup: &Setup, words: &str, copies: &[(PathBuf, PathBuf)]) -> Error {
    let mut words = words.to_owned();
    for (copy, original) in copies {
        let original = Some(shown(original)).filter(|it| !it.is_empty()).unwrap_or(".".into());
        words = words.replace(&*copy.to_string_lossy(), &original);
    }
    let lines: Vec<String> =
        words.lines().take(MOST_LINES).map(|line| printable(&line.replace('\t', "    "))).collect();
    let what = if setup.options.expr.is_some() { " with its --expr" } else { "" };
    format!("{} did not build{what}:\n    {}", setup.spelling, lines.join("\n    ")).into()
}

/// For lifted code that needs what the compiler could not find.
pub(super) fn lacking<'a>(
    setup: &Setup,
    packages: impl IntoIterator<Item = &'a String>,
    advice: &str,
) -> Error {
    let packages: Vec<String> = packages.into_iter().map(|name| printable(name)).collect();
    let verb = if packages.len() == 1 { "is" } else { "are" };
    format!("{} uses {}, which {verb} not installed; {advice}", setup.spelling, packages.join(", "))
        .into()
}
