//! Runs a command on each of its handlers, several at once, with a progress bar on a terminal.

use std::num::NonZero;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::error::{Context, Error, Result};
use crate::harness::run::{Detail, Run};
use crate::harness::target::Target;
use crate::harness::unchecked::not_run;
use crate::worker::lifetime::check_interrupt;

/// A run for each handler, in their order, and the errors that stopped some of them.
#[derive(Default)]
pub(super) struct Ran {
    pub runs: Vec<Run>,
    pub errors: Vec<Error>,
}

impl Ran {
    pub fn of<'a>(results: impl Iterator<Item = (&'a Target, Result<Run>)>) -> Self {
        let mut ran = Self::default();
        for (target, result) in results {
            ran.runs.push(result.unwrap_or_else(|error| {
                let run = not_run(target, &error);
                ran.errors.push(error);
                run
            }));
        }
        ran
    }

    /// The reports are still written, so that none of an earlier run is taken for this one's.
    pub fn stopped(targets: &[Target], error: Error) -> Self {
        let runs = targets.iter().map(|target| not_run(target, &error)).collect();
        Self { runs, errors: vec![error] }
    }

    pub fn unless_none_was_compared(mut self) -> Self {
        let is_unchecked = |run: &Run| matches!(run.detail, Detail::Unchecked);
        if self.errors.is_empty() && self.runs.iter().all(is_unchecked) {
            let advice = "name a revision that has the handler, or run `millicore test`";
            self.errors.push(format!("nothing was compared: {advice}").into());
        }
        self
    }
}

/// What `--jobs` means, where none or 0 is one for each core.
pub(super) fn job_count(jobs: Option<u16>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    jobs.filter(|jobs| *jobs > 0).map_or_else(cores, usize::from)
}

/// A handler that cannot run does not stop the others.
pub(super) fn run_each(
    targets: &[Target],
    jobs: usize,
    run: impl Fn(&Target) -> Result<Run> + Sync,
) -> Result<Ran> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(targets.len())).build();
    let pool = pool.context("cannot start threads")?;
    let bar = progress_bar(targets.len());
    let run_one = |target: &Target| {
        let result = check_interrupt().and_then(|()| run(target));
        bar.inc(1);
        // Ctrl-C also ends compilers and git, which is no fault of the handler's.
        result.map_err(|error| check_interrupt().err().unwrap_or(error))
    };
    let results: Vec<_> =
        pool.install(|| targets.par_iter().with_max_len(1).map(run_one).collect());
    bar.finish_and_clear();

    Ok(Ran::of(targets.iter().zip(results)))
}

/// It draws only on a terminal, and never among the lines of `--verbose`.
pub(super) fn progress_bar(handlers: usize) -> ProgressBar {
    if log::log_enabled!(log::Level::Debug) {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {elapsed} {bar:20} {pos}/{len} {wide_msg}");
    let bar = ProgressBar::new(handlers as u64).with_style(style.expect("a valid template"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
