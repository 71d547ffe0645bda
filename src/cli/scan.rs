//! `scan`, from its arguments to its exit status.

use std::env;

use super::arguments::Scan;
use super::config::Config;
use super::delivery::deliver;
use super::entries;
use super::running::{job_count, progress_bar};
use super::selection::configured_target;
use super::settings::Settings;
use super::status::Status;
use crate::adapter::Place;
use crate::error::{Context, Result};
use crate::exclusion::excluded;
use crate::harness::target::Target;
use crate::printable::printable;
use crate::report::{CommandName, Examined};
use crate::scan::{self, Plan};
use crate::worker::lifetime::Lifetime;

pub(super) fn scan(arguments: &Scan) -> Result<Status> {
    let plan = plan(arguments)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(job_count(arguments.parallel.jobs));
    let pool = pool.build().context("cannot start threads")?;
    let mut scanned = if arguments.list {
        pool.install(|| scan::list(&plan))?
    } else {
        let (_lifetime, bar) = (Lifetime::begin(), progress_bar(0));
        let progress = |done: usize, all: usize| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        };
        let scanned = pool.install(|| scan::scan(&plan, arguments.base.as_deref(), progress));
        bar.finish_and_clear();
        scanned?
    };
    let mut errors = Vec::new();
    if arguments.write {
        match entries::add_scanned(&scanned, &plan.place.directory) {
            Ok(note) => scanned.notes.push(note),
            Err(error) => errors.push(error),
        }
    }
    Ok(deliver(CommandName::Scan, Examined::Repository(scanned), &arguments.output, errors))
}

fn plan(arguments: &Scan) -> Result<Plan> {
    let here = env::current_dir().context("cannot open the working directory")?;
    let mut roots = Vec::new();
    for path in &arguments.paths {
        let shown = printable(&path.to_string_lossy());
        roots.push(path.canonicalize().context(format_args!("cannot open {shown}"))?);
    }
    let (config, mut configured) = (Config::nearest()?, Vec::new());
    if let Some(config) = &config {
        for entry in &config.handlers {
            let target = configured_target(config, entry, &Settings::default())?;
            configured.push(Target { flags: entry.settings.to_flags(), ..target });
        }
    }
    Ok(Plan {
        roots,
        excluded: excluded(&arguments.exclude, &here).context("--exclude")?,
        place: Place::at(&here),
        dialects: config.map(|config| config.dialects).unwrap_or_default(),
        configured,
    })
}
