//! Runs a compiler, and passes on its words as if it had read the user's own files.

use std::path::PathBuf;
use std::time::Duration;

use super::setup::Setup;
use crate::error::{Error, Obstacle, Result, bail};
use crate::files::shown;
use crate::printable::printable;
use crate::worker::{Launch, output_within};

const MOST_LINES: usize = 16;
/// For a build that has more to compile than the handler, and for a tool that compiles nothing.
pub(super) const LONG_BUILD: Duration = Duration::from_secs(15 * 60);
/// For lifted code that needs no package, which gets no more than the startup limit.
pub(super) const ONLY_THE_HANDLER: Duration = Duration::ZERO;

/// What it printed, or else its complaints about the code. It gets `limit`, or the startup limit if
/// that is longer.
pub(super) fn run(
    setup: &Setup,
    launch: &Launch,
    limit: Duration,
) -> Result<Result<String, String>> {
    let (handler, tool, limit) = (&setup.spelling, &launch.name, limit.max(setup.startup_limit));
    let Some(output) = output_within(launch, limit)? else {
        bail!("{handler}: {tool} did not finish in {limit:?}; raise --startup-limit");
    };
    if output.status.success() {
        Ok(Ok(output.text()))
    } else if output.shows_shortage() {
        bail!("{handler}: {tool} ran short of something:\n    {}", indented(&output.complaint()))
    } else {
        Ok(Err(output.complaint()))
    }
}

/// What a tool prints when it is given none of the project's code, such as its version.
pub(super) fn ask(setup: &Setup, launch: &Launch) -> Result<String> {
    match run(setup, launch, LONG_BUILD)? {
        Ok(printed) => Ok(printed),
        Err(words) => bail!("{} does not work:\n    {}", launch.name, indented(&words)),
    }
}

/// `copies` has each file that the compiler read in place of another, with that other.
pub(super) fn failure(setup: &Setup, words: &str, copies: &[(PathBuf, PathBuf)]) -> Error {
    let mut words = words.to_owned();
    for (copy, original) in copies {
        let original = Some(shown(original)).filter(|it| !it.is_empty()).unwrap_or(".".into());
        words = words.replace(&*copy.to_string_lossy(), &original);
    }
    let what = if setup.options.expr.is_some() { " with its --expr" } else { "" };
    let message = format!("{} did not build{what}:\n    {}", setup.spelling, indented(&words));
    Error::Obstructed(message, Obstacle::DoesNotBuild(words))
}

/// For lifted code that needs what the compiler could not find.
pub(super) fn lacking<'a>(
    setup: &Setup,
    packages: impl IntoIterator<Item = &'a String>,
    advice: &str,
) -> Error {
    let packages: Vec<String> = packages.into_iter().map(|name| printable(name)).collect();
    let (names, verb) = (packages.join(", "), if packages.len() == 1 { "is" } else { "are" });
    let message = format!("{} uses {names}, which {verb} not installed; {advice}", setup.spelling);
    Error::Obstructed(message, Obstacle::Packages(packages))
}

fn indented(words: &str) -> String {
    let lines = words.lines().take(MOST_LINES).map(|line| printable(&line.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n    ")
}
