//! `scan`, from its arguments to its exit status.

use std::collections::HashSet;
use std::env;
use std::path::Path;
use std::sync::Arc;

use super::arguments::{Output, Parallel, Scan};
use super::config::Config;
use super::delivery::deliver;
use super::repository::{draw_boundary, enforcement};
use super::running::{job_count, progress_bar};
use super::scanned_entries;
use super::selection::configured_target;
use super::settings::Settings;
use super::status::Status;
use crate::adapter::Place;
use crate::boundary;
use crate::error::{Context, Result};
use crate::exclusion::excluded;
use crate::git::Ignoring;
use crate::harness::target::Target;
use crate::printable::printable;
use crate::report::{CommandName, Examined};
use crate::scan::{self, Configuration, Plan, Scanned};
use crate::worker::Sandbox;
use crate::worker::lifetime::Lifetime;

pub(super) fn scan(arguments: &Scan) -> Result<Status> {
    let here = env::current_dir().context("cannot open the working directory")?;
    let mut scanned = run(arguments, &here)?;
    let mut errors = std::mem::take(&mut scanned.errors);
    if arguments.write {
        match scanned_entries::write(&scanned, &here) {
            Ok(notes) => scanned.notes.extend(notes),
            // The scan may have failed to read the same file.
            Err(error) if errors.iter().any(|it| it.to_string() == error.to_string()) => {}
            Err(error) => errors.push(error),
        }
    }
    Ok(deliver(CommandName::Scan, Examined::Repository(scanned), &arguments.output, errors))
}

/// A plain scan of the working directory, for `fuzz`.
pub(super) fn scan_here(unconfined: bool, strict: bool, jobs: Option<u16>) -> Result<Scanned> {
    let here = env::current_dir().context("cannot open the working directory")?;
    let arguments = Scan {
        paths: vec![".".into()],
        unconfined,
        parallel: Parallel { jobs },
        output: Output { strict, ..Output::default() },
        ..Scan::default()
    };
    run(&arguments, &here)
}

fn run(arguments: &Scan, here: &Path) -> Result<Scanned> {
    draw_boundary(&arguments.paths, here)?;
    let plan = plan(arguments, here)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(job_count(arguments.parallel.jobs));
    let pool = pool.build().context("cannot start threads")?;
    if arguments.list {
        return pool.install(|| scan::list(plan));
    }
    let (_lifetime, bar) = (Lifetime::begin(), progress_bar(0));
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    };
    let scanned = pool.install(|| scan::scan(plan, revision(arguments).as_deref(), progress));
    bar.finish_and_clear();
    let mut scanned = scanned?;
    if arguments.unconfined {
        scanned.notes.push("the handlers ran unconfined, with your rights".to_owned());
    }
    Ok(scanned)
}

/// pre-commit sets this variable for its hooks.
fn is_hook(arguments: &Scan) -> bool {
    arguments.hook || env::var_os("PRE_COMMIT").is_some_and(|it| it == "1")
}

/// For a range of commits the tree is clean, so that nothing has changed since HEAD.
fn revision(arguments: &Scan) -> Option<String> {
    let is_for_commit = is_hook(arguments) && arguments.base.as_deref() == Some("HEAD");
    let start = env::var("PRE_COMMIT_FROM_REF").ok().filter(|it| is_for_commit && !it.is_empty());
    start.or(arguments.base.clone())
}

fn plan(arguments: &Scan, here: &Path) -> Result<Plan> {
    let mut roots = Vec::new();
    for path in &arguments.paths {
        let shown = printable(&path.to_string_lossy());
        boundary::check(path)?;
        roots.push(path.canonicalize().context(format_args!("cannot open {shown}"))?);
    }
    let sandbox = Some(Arc::new(Sandbox::new(enforcement(arguments.unconfined))));
    Ok(Plan {
        roots,
        excluded: excluded(&arguments.exclude, here).context("--exclude")?,
        ignoring: if is_hook(arguments) { Ignoring::Untracked } else { Ignoring::AsGit },
        place: Place { sandbox, ..Place::at(here) },
        is_strict: arguments.output.strict,
        read_configuration,
        configurations: Vec::new(),
        tracer: None,
        traced: HashSet::new(),
        controls: Arc::default(),
    })
}

fn read_configuration(file: &Path) -> Result<Configuration> {
    let (config, mut handlers) = (Config::read(file)?, Vec::new());
    for entry in &config.handlers {
        let target = configured_target(&config, entry, &Settings::default())?;
        handlers.push(Target { flags: entry.settings.to_flags(), ..target });
    }
    Ok(Configuration { folder: config.root, dialects: config.dialects, handlers })
}
