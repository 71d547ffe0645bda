//! `scan`, from its arguments to its exit status.

use std::collections::HashSet;
use std::env;
use std::path::Path;
use std::sync::Arc;

use super::arguments::{Output, Parallel, Scan};
use super::config::{Config, FILE_NAME};
use super::delivery::{deliver, deliver_diff};
use super::repository::{draw_boundary, enforcement};
use super::running::{job_count, progress_bar};
use super::selection::configured_target;
use super::settings::Settings;
use super::status::Status;
use super::{fixing, scanned_entries};
use crate::adapter::Place;
use crate::error::{Context, Result};
use crate::exclusion::excluded;
use crate::git::Ignoring;
use crate::harness::target::Target;
use crate::printable::printable;
use crate::report::{CommandName, Examined};
use crate::scan::{self, Configuration, Plan, Scanned};
use crate::worker::Sandbox;
use crate::worker::lifetime::Lifetime;
use crate::{boundary, repair};

pub(super) fn scan(arguments: &Scan) -> Result<Status> {
    let here = env::current_dir().context("cannot open the working directory")?;
    let mut scanned = with_workers(arguments, &here, || {
        let scan = || run(arguments, &here);
        let mut scanned = if arguments.fix { fixing::fix(scan)? } else { scan()? };
        if arguments.diff {
            repair::find_patches(&mut scanned, |_| true)?;
        }
        if arguments.write || arguments.accept {
            return record(scanned, arguments.accept, &here, scan);
        }
        Ok(scanned)
    })?;
    let errors = std::mem::take(&mut scanned.errors);
    let delivery = if arguments.diff { deliver_diff } else { deliver };
    Ok(delivery(CommandName::Scan, Examined::Repository(scanned), &arguments.output, errors))
}

/// Adds the handlers to `millicore.toml`. With their answers too, it gives a scan that knows those.
fn record(
    mut scanned: Scanned,
    with_answers: bool,
    here: &Path,
    scan: impl Fn() -> Result<Scanned>,
) -> Result<Scanned> {
    match scanned_entries::write(&scanned, here, with_answers) {
        Ok(mut notes) if with_answers => {
            let count = scan::accept(&scan()?)?;
            notes.extend(
                (count > 0)
                    .then(|| format!("snapshots written: {count}; commit them with {FILE_NAME}")),
            );
            let Scanned { patches, has_searched, errors, .. } = scanned;
            scanned = Scanned { patches, has_searched, ..scan()? };
            scanned.add_errors(errors);
            scanned.notes.extend(notes);
        }
        Ok(notes) => scanned.notes.extend(notes),
        Err(error) => scanned.add_errors([error]),
    }
    Ok(scanned)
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
    with_workers(&arguments, &here, || run(&arguments, &here))
}

/// The workers have ended by the time it returns.
fn with_workers(
    arguments: &Scan,
    here: &Path,
    work: impl FnOnce() -> Result<Scanned> + Send,
) -> Result<Scanned> {
    draw_boundary(&arguments.paths, here)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(job_count(arguments.parallel.jobs));
    let pool = pool.build().context("cannot start threads")?;
    let _lifetime = (!arguments.list).then(Lifetime::begin);
    pool.install(work)
}

fn run(arguments: &Scan, here: &Path) -> Result<Scanned> {
    let plan = plan(arguments, here)?;
    if arguments.list {
        return scan::list(plan);
    }
    let bar = progress_bar(0);
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    };
    let scanned = scan::scan(plan, revision(arguments).as_deref(), progress);
    bar.finish_and_clear();
    let mut scanned = scanned?;
    repair::name_suspects(&mut scanned);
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
    // The scan reports a file that cannot be read, with all else that it finds.
    let configured = Config::nearest().ok().flatten().and_then(|config| config.not_scanned);
    let given = excluded(&arguments.exclude, here).context("--exclude")?;
    Ok(Plan {
        roots,
        excluded: configured.into_iter().chain([given]).collect(),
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
