//! Each command, from its arguments to its exit status.

use std::path::Path;
use std::slice;
use std::time::Duration;

use super::arguments::{Bench, Diff, Explain, Export, Fuzz, Handlers, Test};
use super::config::Config;
use super::delivery::deliver;
use super::dialect_name;
use super::printing::{note, print, print_as};
use super::revision::Revision;
use super::running::{Ran, job_count, run_each};
use super::selection::targets_named;
use super::status::Status;
use crate::adapter::LANGUAGES;
use crate::error::{Result, bail};
use crate::harness::run::{Detail, Run};
use crate::harness::sides::Pairing;
use crate::harness::target::Target;
use crate::harness::{accept, bench, diff, export, fuzz, test, unchecked};
use crate::printable::printable;
use crate::report::explain::Explanation;
use crate::report::{CommandName, Examined, Format};
use crate::worker::lifetime::Lifetime;

const DEFAULT_FUZZ_TIME: Duration = Duration::from_secs(60);

pub(super) fn explain(arguments: &Explain) -> Result<Status> {
    let dialects = Config::dialects_for([arguments.dialect.as_str()].into_iter())?;
    let dialect = dialects.find(&arguments.dialect);
    let dialect = dialect.ok_or_else(|| dialect_name::unknown(&arguments.dialect, &dialects))?;
    let explained: Vec<_> = arguments
        .values
        .iter()
        .map(|text| Explanation::new(text, dialect, arguments.reads))
        .collect();
    print_as(
        arguments.format,
        &match arguments.format {
            Format::Json => explained.iter().map(Explanation::to_json).collect(),
            _ => explained.iter().map(Explanation::to_text).collect::<Vec<_>>().join("\n"),
        },
    )?;
    let are_valid = explained.iter().all(|explanation| explanation.parsed.is_ok());
    Ok(if are_valid { Status::Passed } else { Status::Findings })
}

pub(super) fn recipe(name: &str) -> Result<Status> {
    let language = LANGUAGES.into_iter().find(|language| language.name == name);
    print(language.and_then(|language| language.recipe).unwrap_or_default())?;
    Ok(Status::Passed)
}

pub(super) fn test(Test { accept, parallel, handlers }: &Test) -> Result<Status> {
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    run_and_report(CommandName::Test, handlers, || {
        let mut ran = run_each(&targets, job_count(parallel.jobs), |target, _| {
            if *accept { accept::accept(target) } else { test::test(target, given.as_deref()) }
        })?;
        if handlers.names.is_empty() {
            let all_records = targets.iter().filter_map(|target| target.records.as_ref());
            let owned: Vec<&Path> = all_records.map(|records| records.snapshot.as_path()).collect();
            ran.runs.extend(unchecked::orphans(&owned));
        }
        Ok(ran)
    })
}

pub(super) fn diff(Diff { base, parallel, handlers }: &Diff) -> Result<Status> {
    if base.is_none() && handlers.names.len() != 2 {
        bail!("diff compares two handlers, OLD and NEW, or the working tree with --base REV");
    }
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    let compare = |pairing: &Pairing| diff::diff(pairing, given.as_deref());
    run_and_report(CommandName::Diff, handlers, || match base {
        Some(revision) => {
            against_base(revision, handlers, &targets, job_count(parallel.jobs), compare)
        }
        None => run_each(&targets[1..], 1, |new, _| {
            let (old, new) = (vec![targets[0].clone()], new.clone());
            compare(&Pairing { old, new, checkout: None, changed_keys: Vec::new() })
        }),
    })
}

pub(super) fn fuzz(arguments: &Fuzz) -> Result<Status> {
    let handlers = &arguments.handlers;
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    let jobs = job_count(arguments.jobs);
    let plan = fuzz::Plan {
        time: arguments.time.or(arguments.runs.is_none().then_some(DEFAULT_FUZZ_TIME)),
        runs: arguments.runs,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        // Unasked, each handler has one worker, so that a seed means the same on any machine.
        workers: if arguments.jobs.is_some() { (jobs / targets.len()).max(1) } else { 1 },
        given: given.as_deref().or(arguments.no_corpus.then_some(&[])),
        strict: handlers.output.strict,
    };
    run_and_report(CommandName::Fuzz, handlers, || {
        run_each(&targets, jobs, |target, bar| {
            let label = printable(&target.label);
            fuzz::fuzz(target, &plan, |calls, causes| {
                bar.set_message(format!("{label}: {calls} calls, {causes} found"));
            })
        })
    })
}

/// One handler at a time, since any other work would be noise.
pub(super) fn bench(Bench { base, max_ratio, handlers }: &Bench) -> Result<Status> {
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    run_and_report(CommandName::Bench, handlers, || match base {
        Some(revision) => against_base(revision, handlers, &targets, 1, |pairing| {
            bench::bench_against(pairing, given.as_deref(), *max_ratio)
        }),
        None => run_each(&targets, 1, |target, _| bench::bench(target, given.as_deref())),
    })
}

pub(super) fn export(Export { handler, settings }: &Export) -> Result<Status> {
    let target = targets_named(slice::from_ref(handler), settings)?.swap_remove(0);
    let lifetime = Lifetime::begin();
    let exported = export::export(&target)?;
    drop(lifetime);
    print(&exported.code)?;
    exported.notes.iter().for_each(|it| note(it));
    Ok(Status::Passed)
}

/// The workers have ended before anything is written, so a signal can end a write that waits.
fn run_and_report(
    command: CommandName,
    handlers: &Handlers,
    run: impl FnOnce() -> Result<Ran>,
) -> Result<Status> {
    let lifetime = Lifetime::begin();
    let Ran { runs, errors } = run()?;
    drop(lifetime);
    Ok(deliver(command, Examined::Handlers(runs), &handlers.output, errors))
}

fn against_base(
    revision: &str,
    handlers: &Handlers,
    targets: &[Target],
    jobs: usize,
    compare: impl Fn(&Pairing) -> Result<Run> + Sync,
) -> Result<Ran> {
    let revision = match Revision::open(revision, targets, &handlers.settings) {
        Ok(revision) => revision,
        // The reports are still written, so that none of an earlier run is taken for this one's.
        Err(error) => {
            let runs = targets.iter().map(|target| unchecked::not_run(target, &error)).collect();
            return Ok(Ran { runs, errors: vec![error] });
        }
    };
    let mut ran = run_each(targets, jobs, |target, _| compare(&revision.pair(target)?))?;
    if handlers.names.is_empty() {
        ran.runs.extend(revision.removed(targets));
    }
    if ran.errors.is_empty() && ran.runs.iter().all(|run| matches!(run.detail, Detail::Unchecked)) {
        let advice = "name a revision that has the handler, or run `millicore test`";
        ran.errors.push(format!("nothing was compared: {advice}").into());
    }
    Ok(ran)
}
