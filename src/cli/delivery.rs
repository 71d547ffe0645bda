//! Prints a command's results, writes its reports, and decides its exit status.

use anstream::adapter::strip_str;

use super::arguments::Output;
use super::printing::{complain, print_as};
use super::status::Status;
use crate::error::Error;
use crate::files;
use crate::finding::{Finding, GateRule, RuleId};
use crate::report::{CommandName, Examined, Format, Results};

/// `errors` go to stderr, after the results. One output that fails does not cost the others.
pub(super) fn deliver(
    command: CommandName,
    examined: Examined,
    output: &Output,
    mut errors: Vec<Error>,
) -> Status {
    let results = Results { command, examined, strict: output.strict, in_full: output.all };
    // On a terminal, the errors alone say all of it.
    if output.format != Format::Text || !results.has_run_nothing() {
        errors.extend(print_as(output.format, &output.format.render(&results)).err());
    }
    for (format, path) in &output.report {
        let text = format.render(&results);
        let text = if *format == Format::Text { strip_str(&text).to_string() } else { text };
        errors.extend(files::write_report(path, text.as_bytes()).err());
    }
    errors.dedup_by(|a, b| matches!((a, b), (Error::Interrupted, Error::Interrupted)));
    for error in &errors {
        complain(&error.to_string());
    }
    // Only the fuzzer's findings are a result in themselves when it is cut short.
    if command != CommandName::Fuzz && errors.iter().any(|it| matches!(it, Error::Interrupted)) {
        return Status::Interrupted;
    }
    let failing = results.findings().into_iter().filter(|finding| results.fails(finding));
    let statuses = failing.map(status_of).chain(errors.iter().map(Status::of_error));
    statuses.max().unwrap_or(Status::Passed)
}

fn status_of(finding: &Finding) -> Status {
    match finding.rule {
        RuleId::Gate(GateRule::NotRun) => Status::CouldNotRun,
        RuleId::Gate(GateRule::Interrupted) => Status::Interrupted,
        _ => Status::Findings,
    }
}
