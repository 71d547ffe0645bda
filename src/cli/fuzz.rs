//! `fuzz`, from its arguments to its exit status.

use std::time::{Duration, Instant};

use super::arguments::Fuzz;
use super::config::{Config, FILE_NAME};
use super::delivery::deliver;
use super::running::{Ran, job_count, progress_bar};
use super::scan::scan_here;
use super::status::Status;
use crate::error::{Result, bail};
use crate::harness::fuzz::{self, Plan, Quarry};
use crate::printable::printable;
use crate::report::{self, CommandName, Examined};
use crate::scan::Pinned;
use crate::worker::lifetime::Lifetime;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

pub(super) fn fuzz(arguments: &Fuzz) -> Result<Status> {
    let handlers = &arguments.handlers;
    let is_named = !handlers.names.is_empty() || Config::find()?.is_some();
    let Ran { runs, errors } = if is_named { of_named(arguments)? } else { of_scanned(arguments)? };
    Ok(deliver(CommandName::Fuzz, Examined::Handlers(runs), &handlers.output, errors))
}

fn of_named(arguments: &Fuzz) -> Result<Ran> {
    if arguments.unconfined {
        bail!("--unconfined is for the handlers that a scan finds; named ones are never confined");
    }
    let targets = arguments.handlers.targets()?;
    let quarries =
        Vec::from_iter(targets.into_iter().map(|target| Quarry { target, scanned: None }));
    run(arguments, &quarries, Duration::ZERO)
}

fn of_scanned(arguments: &Fuzz) -> Result<Ran> {
    if let Some(flag) = arguments.handlers.settings.to_flags().first() {
        bail!(
            "--{} needs a handler: name one, or make a {FILE_NAME} with `millicore init`",
            flag.key
        );
    }
    let start = Instant::now();
    let scanned =
        scan_here(arguments.unconfined, arguments.handlers.output.strict, arguments.jobs)?;
    let quarries =
        Vec::from_iter(scanned.entries.iter().filter_map(Pinned::of).map(Pinned::into_quarry));
    if quarries.is_empty() && scanned.errors.is_empty() {
        bail!(
            "nothing to check: there is no {FILE_NAME}, and `millicore scan` finds no handler here"
        );
    }
    let mut ran = run(arguments, &quarries, start.elapsed())?;
    if let Some(last) = ran.runs.last_mut() {
        last.notes.extend(scanned.notes.iter().cloned());
        last.notes.push(format!(
            "there is no {FILE_NAME}, so no fault or seed is saved; `millicore scan --write` makes one"
        ));
    }
    ran.runs.extend(report::not_fuzzed(&scanned));
    ran.errors.extend(scanned.errors.iter().cloned());
    Ok(ran)
}

/// `spent` is the part of `--total-time` that has gone already.
fn run(arguments: &Fuzz, quarries: &[Quarry], spent: Duration) -> Result<Ran> {
    let Fuzz { time, total_time, runs, seed, jobs, no_corpus, handlers, .. } = arguments;
    let (given, count) = (handlers.given()?, quarries.len().max(1));
    let has_limit = runs.is_some() || total_time.is_some();
    let plan = Plan {
        time: time.or((!has_limit).then_some(DEFAULT_TIME)),
        total_time: total_time.map(|total| total.saturating_sub(spent)),
        runs: *runs,
        seed: seed.unwrap_or_else(|| fastrand::u32(..).into()),
        threads: job_count(*jobs).min(count),
        // Unasked, each handler has one worker, so that a seed means the same on any machine.
        workers: if jobs.is_some() { (job_count(*jobs) / count).max(1) } else { 1 },
        given: given.as_deref().or(no_corpus.then_some(&[])),
        strict: handlers.output.strict,
    };
    let (_lifetime, bar) = (Lifetime::begin(), progress_bar(count));
    let results = fuzz::fuzz(quarries, &plan, |label, calls, causes, over| {
        bar.set_position(over as u64);
        bar.set_message(format!("{}: {calls} calls, {causes} found", printable(label)));
    });
    bar.finish_and_clear();
    Ok(Ran::of(quarries.iter().map(|quarry| &quarry.target).zip(results)))
}
