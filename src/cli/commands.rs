//! Each command, from its arguments to its printed report. Each tells whether it passed.

use std::num::NonZero;
use std::time::Duration;

use anstream::adapter::strip_str;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Bench, Diff, Explain, Fuzz, Lint, Output, Test};
use super::config::Config;
use super::printing::{complain, print_as, tell};
use super::selection::at_revision;
use crate::error::{Error, Result, bail};
use crate::finding::Finding;
use crate::harness::base::Checkout;
use crate::harness::run::Run;
use crate::harness::target::Target;
use crate::harness::{bench, diff, fuzz, test};
use crate::report::explain::Explanation;
use crate::report::{CommandName, Examined, Format, Results};
use crate::worker::lifetime::check_interrupt;
use crate::{files, lint};

const DEFAULT_FUZZ_TIME: Duration = Duration::from_secs(60);

pub(super) fn explain(arguments: &Explain) -> Result<bool> {
    let explained: Vec<_> = arguments
        .values
        .iter()
        .map(|text| Explanation::new(text, arguments.dialect, arguments.reads))
        .collect();
    print_as(
        arguments.format,
        &match arguments.format {
            Format::Json => explained.iter().map(Explanation::to_json).collect(),
            _ => explained.iter().map(Explanation::to_text).collect::<Vec<_>>().join("\n"),
        },
    )?;
    Ok(explained.iter().all(|explanation| explanation.parsed.is_ok()))
}

pub(super) fn test(Test { accept, handlers }: &Test) -> Result<bool> {
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    for_each(CommandName::Test, &targets, &handlers.output, |target| {
        let run =
            if *accept { test::accept(target) } else { test::test(target, given.as_deref()) }?;
        Ok(Some(run))
    })
}

pub(super) fn diff(Diff { base, handlers }: &Diff) -> Result<bool> {
    if base.is_none() && handlers.names.len() != 2 {
        bail!("diff compares two handlers, OLD and NEW, or the working tree with --base REV");
    }
    let (targets, given, output) = (handlers.targets()?, handlers.given()?, &handlers.output);
    let compare = |old: &Target, new: &Target| diff::diff(old, new, given.as_deref());
    match base {
        Some(revision) => against_base(CommandName::Diff, &targets, revision, output, compare),
        None => for_each(CommandName::Diff, &targets[1..], output, |new| {
            compare(&targets[0], new).map(Some)
        }),
    }
}

pub(super) fn fuzz(arguments: &Fuzz) -> Result<bool> {
    let handlers = &arguments.handlers;
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let plan = fuzz::Plan {
        time: arguments.time.or(arguments.runs.is_none().then_some(DEFAULT_FUZZ_TIME)),
        runs: arguments.runs,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        workers: if arguments.jobs == 0 { cores() } else { arguments.jobs.into() },
        given: given.as_deref().or(arguments.no_corpus.then_some(&[])),
        strict: handlers.output.strict,
    };
    let mut is_first = true;
    for_each(CommandName::Fuzz, &targets, &handlers.output, |target| {
        // After Ctrl-C, what has been found is reported and the other handlers are left alone.
        if !std::mem::take(&mut is_first) && check_interrupt().is_err() {
            return Ok(None);
        }
        // It draws only on a terminal.
        let style =
            ProgressStyle::with_template("{spinner} {elapsed} {human_pos} calls, {wide_msg}");
        let bar = ProgressBar::new_spinner().with_style(style.expect("a valid template"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let run = fuzz::fuzz(target, &plan, |calls, causes| {
            bar.set_position(calls);
            bar.set_message(format!(
                "{causes} found in {}",
                crate::printable::printable(&target.label)
            ));
        });
        bar.finish_and_clear();
        run.map(Some)
    })
}

pub(super) fn bench(Bench { base, max_ratio, handlers }: &Bench) -> Result<bool> {
    let (targets, given, output) = (handlers.targets()?, handlers.given()?, &handlers.output);
    let measure =
        |old: Option<&Target>, new: &Target| bench::bench(old, new, given.as_deref(), *max_ratio);
    match base {
        Some(revision) => {
            against_base(CommandName::Bench, &targets, revision, output, |old, new| {
                measure(Some(old), new)
            })
        }
        None => {
            for_each(CommandName::Bench, &targets, output, |target| measure(None, target).map(Some))
        }
    }
}

pub(super) fn lint(arguments: &Lint) -> Result<bool> {
    let rules = Config::nearest()?.map(|config| config.rules).unwrap_or_default();
    let mut linted = lint::lint(&arguments.paths, &rules, arguments.fix)?;
    if linted.checked == 0
        && !linted.findings.iter().any(Finding::is_error)
        && linted.errors.is_empty()
        && !arguments.allow_empty
    {
        let hint = if linted.templates > 0 {
            format!(
                "Unrendered templates are skipped ({} here); {}",
                linted.templates,
                lint::RENDER_FIRST
            )
        } else {
            "Check the path, or pass --allow-empty".to_owned()
        };
        bail!(
            "nothing to check: no Kubernetes, ECS, CloudFormation, Compose or Ansible file was found.\n{hint}"
        );
    }
    let errors = std::mem::take(&mut linted.errors);
    let passed = deliver(CommandName::Lint, Examined::Files(linted), &arguments.output)?;
    conclude(errors, passed)
}

/// Runs each handler and prints one report. A handler that cannot run does not stop the others.
fn for_each(
    command: CommandName,
    targets: &[Target],
    output: &Output,
    mut run: impl FnMut(&Target) -> Result<Option<Run>>,
) -> Result<bool> {
    let (mut runs, mut errors) = (Vec::new(), Vec::new());
    for target in targets {
        match run(target) {
            Ok(run) => runs.extend(run),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => errors.push(error),
        }
    }
    if runs.is_empty() && errors.is_empty() {
        bail!("nothing to compare: name a revision that has the handler, or run `millicore test`");
    }
    let passed = runs.is_empty() || deliver(command, Examined::Handlers(runs), output)?;
    conclude(errors, passed)
}

fn against_base(
    command: CommandName,
    targets: &[Target],
    revision: &str,
    output: &Output,
    compare: impl Fn(&Target, &Target) -> Result<Run>,
) -> Result<bool> {
    let checkout = &Checkout::new(&targets[0].place.directory, revision)?;
    for_each(command, targets, output, |new| {
        match compare(&at_revision(new, checkout, revision)?, new) {
            // A pull request that adds a handler beside others must not fail for that.
            Err(Error::Missing(_)) => {
                tell(
                    "note: ",
                    &format!("{} did not exist at {revision}, so it is not compared", new.label),
                );
                Ok(None)
            }
            run => run.map(Some),
        }
    })
}

fn deliver(command: CommandName, examined: Examined, output: &Output) -> Result<bool> {
    let results = Results { command, examined, strict: output.strict, in_full: output.all };
    print_as(output.format, &output.format.render(&results))?;
    for (format, path) in &output.report {
        let text = format.render(&results);
        let text = if *format == Format::Text { strip_str(&text).to_string() } else { text };
        files::replace(path, text.as_bytes())?;
    }
    Ok(!results.has_failed())
}

fn conclude(mut errors: Vec<Error>, passed: bool) -> Result<bool> {
    let last = errors.pop();
    errors.iter().for_each(|error| complain(&error.to_string()));
    last.map_or(Ok(passed), Err)
}
