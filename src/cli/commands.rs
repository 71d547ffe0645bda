//! Each command, from its arguments to its exit status.

use std::path::Path;
use std::slice;
use std::sync::OnceLock;

use super::arguments::{Bench, Diff, Explain, Export, Handlers, Test};
use super::config::Config;
use super::delivery::deliver;
use super::dialect_name;
use super::printing::{note, print, print_as};
use super::revision::Revision;
use super::running::{Ran, job_count, run_each};
use super::selection::targets_named;
use super::status::Status;
use crate::adapter::{Fitting, LANGUAGES};
use crate::contract::{Returns, Round};
use crate::error::{Error, Result, bail};
use crate::finding::Flag;
use crate::git::History;
use crate::harness::run::Run;
use crate::harness::sides::Pairing;
use crate::harness::target::Target;
use crate::harness::{accept, bench, diff, export, test, unchecked};
use crate::report::explain::{self, Explanation};
use crate::report::{CommandName, Examined, Format};
use crate::worker::lifetime::Lifetime;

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
            Format::Html => explain::to_html(&explained),
            _ => explained.iter().map(Explanation::to_text).collect::<Vec<_>>().join("\n"),
        },
    )?;
    let are_valid = explained.iter().all(|explanation| explanation.parsed.is_ok());
    Ok(if are_valid { Status::Passed } else { Status::Findings })
}

pub(super) fn recipe(name: &str, returns: Option<Returns>, round: Option<Round>) -> Result<Status> {
    let language = LANGUAGES.into_iter().find(|language| language.name == name);
    let recipe = language.and_then(|language| match returns {
        Some(unit) => Fitting { unit, round }.recipe(language),
        None => language.recipe.map(String::from),
    });
    let Some(recipe) = recipe else {
        bail!(
            "the recipe for {name} cannot be fitted to that unit; leave out --returns, and scale its answer"
        );
    };
    print(&recipe).map(|()| Status::Passed)
}

pub(super) fn test(Test { accept, parallel, handlers }: &Test) -> Result<Status> {
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    run_and_report(CommandName::Test, handlers, || {
        let mut ran = run_each(&targets, job_count(parallel.jobs), |target| {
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
        None => run_each(&targets[1..], 1, |new| {
            let (old, new) = (vec![targets[0].clone()], new.clone());
            compare(&Pairing { old, new, checkout: None, changed_keys: Vec::new() })
        }),
    })
}

/// One handler at a time, since any other work would be noise.
pub(super) fn bench(Bench { base, since, max_ratio, handlers }: &Bench) -> Result<Status> {
    let (targets, given) = (handlers.targets()?, handlers.given()?);
    let flag =
        |key, name: &Option<String>| name.is_some().then(|| Flag { key, value: name.clone() });
    let revision = flag("base", base).or(flag("since", since));
    let gate = &bench::Gate { given: given.as_deref(), max_ratio: *max_ratio, revision };
    run_and_report(CommandName::Bench, handlers, || match (base, since) {
        (Some(revision), _) => {
            against_base(revision, handlers, &targets, 1, |it| bench::bench_against(it, gate))
        }
        (_, Some(revision)) => over_history(revision, handlers, &targets, gate),
        _ => run_each(&targets, 1, |target| bench::bench(target, gate)),
    })
}

fn over_history(
    revision: &str,
    handlers: &Handlers,
    targets: &[Target],
    gate: &bench::Gate,
) -> Result<Ran> {
    let history = match History::since(&targets[0].place.directory, revision) {
        Ok(history) => history,
        Err(error) => return Ok(Ran::stopped(targets, error)),
    };
    // A commit is copied only if some handler needs it, and then once for all.
    let copies = Vec::from_iter(history.commits.iter().map(|_| OnceLock::new()));
    let copy = |place: usize| {
        let open = || Revision::open(&history.commits[place].id, targets, &handlers.settings);
        copies[place].get_or_init(open).as_ref().map_err(Error::clone)
    };
    let bench = |target: &Target| bench::bench_since(&history, |it| copy(it)?.pair(target), gate);
    run_each(targets, 1, bench).map(Ran::unless_none_was_compared)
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
        Err(error) => return Ok(Ran::stopped(targets, error)),
    };
    let mut ran = run_each(targets, jobs, |target| compare(&revision.pair(target)?))?;
    if handlers.names.is_empty() {
        ran.runs.extend(revision.removed(targets));
    }
    Ok(ran.unless_none_was_compared())
}
