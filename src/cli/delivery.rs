//! Prints a command's results, writes its reports, and decides its exit status.

use std::io::{self, IsTerminal};

use anstream::adapter::strip_str;

use super::arguments::Output;
use super::printing::{complain, print_as, print_bytes, tell_aside};
use super::status::Status;
use crate::error::{Error, Result};
use crate::files;
use crate::finding::{Finding, GateRule, RuleId};
use crate::report::{CommandName, Examined, Format, Results, diff};

pub(super) fn deliver(
    command: CommandName,
    examined: Examined,
    output: &Output,
    errors: Vec<Error>,
) -> Status {
    let print = |results: &Results| print_as(output.format, &output.format.render(results));
    deliver_with(print, command, examined, output, errors)
}

/// In place of the text, stdout gets only the patches, and stderr what there is to say about them.
pub(super) fn deliver_diff(
    command: CommandName,
    examined: Examined,
    output: &Output,
    errors: Vec<Error>,
) -> Status {
    if output.format != Format::Text {
        return deliver(command, examined, output, errors);
    }
    let print = |results: &Results| {
        let printed = match io::stdout().is_terminal() {
            true => print_as(Format::Text, &diff::for_terminal(results)),
            false => print_bytes(&diff::for_git(results)),
        };
        tell_aside(&diff::commentary(results));
        printed
    };
    deliver_with(print, command, examined, output, errors)
}

/// `errors` go to stderr first, so that the verdict is the last line. One output that fails does
/// not cost the others.
fn deliver_with(
    print: impl Fn(&Results) -> Result<()>,
    command: CommandName,
    examined: Examined,
    output: &Output,
    mut errors: Vec<Error>,
) -> Status {
    errors.dedup_by(|a, b| matches!((a, b), (Error::Interrupted, Error::Interrupted)));
    let mut results =
        Results { command, examined, errors, strict: output.strict, in_full: output.all };
    let mut unwritten = Vec::new();
    for (format, path) in &output.report {
        let text = format.render(&results);
        let text = if *format == Format::Text { strip_str(&text).to_string() } else { text };
        unwritten.extend(files::write_report(path, text.as_bytes()).err());
    }
    results.errors.extend(unwritten);
    results.errors.iter().for_each(|error| complain(&error.to_string()));
    // On a terminal, the errors alone say all of it.
    if (output.format != Format::Text || !results.has_run_nothing())
        && let Err(error) = print(&results)
    {
        complain(&error.to_string());
        results.errors.push(error);
    }

    let errors = &results.errors;
    // Only the fuzzer's findings are a result in themselves when it is cut short.
    if command != CommandName::Fuzz && errors.iter().any(|it| matches!(it, Error::Interrupted)) {
        return Status::Interrupted;
    }
    let failing = results.findings().into_iter().filter(|finding| results.fails(finding));
    let statuses = failing.map(status_of).chain(errors.iter().map(Status::of_error));
    statuses.max().unwrap_or(Status::Passed)
}

/// A handler that broke down has an error too, which gives its status.
fn status_of(finding: &Finding) -> Status {
    match finding.rule {
        RuleId::Gate(GateRule::Interrupted) => Status::Interrupted,
        _ => Status::Findings,
    }
}
