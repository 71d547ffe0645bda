//! A scan from its plan to its result.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::base::{Base, History};
use super::candidate::Candidate;
use super::comparing::Comparison;
use super::entry::{Entry, Scanned, Status};
use super::files::{Collected, Listed, Unread};
use super::find::Found;
use super::literals::Literals;
use super::not_run::NotRun;
use super::plan::Plan;
use super::{consistency, files, find, inheritance, judging, precedence, settling};
use crate::error::{Error, Result, bail};
use crate::files::shown;
use crate::git::Ignoring;
use crate::harness::accept;
use crate::harness::target::CONFIGURATION_FILE;
use crate::printable::printable;
use crate::silence::{HOW_TO_IGNORE, Silence};
use crate::worker::lifetime::check_interrupt;
use crate::{chart, git};

/// Only reads.
pub(crate) fn list(mut plan: Plan) -> Result<Scanned> {
    let (files, candidates, scanned) = search(&plan);
    refuse_if_empty(&scanned)?;
    plan.start_tracing(&files, &candidates);
    let candidates = plan.sift_slices(candidates);
    let functions = Vec::from_iter(candidates.iter().filter(|it| it.slice.is_none()));
    let outermost = candidates
        .iter()
        .filter(|it| it.slice.is_none() || !functions.iter().any(|whole| whole.holds(it)));
    let entries = outermost.map(|candidate| judging::listed(&plan, candidate)).collect();
    Ok(Scanned { entries, literals: Literals::default(), ..scanned })
}

/// `progress` is told how many candidates are done, and of how many.
pub(crate) fn scan(
    mut plan: Plan,
    revision: Option<&str>,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Scanned> {
    // Git works while the files are searched.
    let ask_git = |revision| {
        let base = git::Base::find(&plan.place.directory, revision)?;
        plan.roots.iter().try_for_each(|root| base.check_holds(root))?;
        base.changes().map(|changes| (base, changes))
    };
    let (asked, searched) = rayon::join(|| revision.map(ask_git).transpose(), || search(&plan));
    let (asked, (files, mut candidates, mut scanned)) = (asked?, searched);
    check_interrupt()?;
    let base =
        asked.map(|(base, changes)| Base::open(&base, changes, &plan, &candidates)).transpose()?;
    // A hook runs on any commit, and a change may delete the last source file.
    if plan.ignoring != Ignoring::Untracked
        && !base.as_ref().is_some_and(|it| it.has_deleted_source(&plan))
    {
        refuse_if_empty(&scanned)?;
    }
    scanned.base = base.as_ref().map(|base| base.name.clone());
    base.iter().for_each(|base| base.drop_old(&mut scanned.literals));
    if base.as_ref().is_none_or(Base::may_have_changes) {
        withhold_ignored(&plan, &candidates);
        let configuration_files = plan.configuration_files(&candidates);
        plan.start_tracing(&files, &candidates);
        candidates = plan.sift_slices(candidates);
        if let Some(base) = &base {
            base.add_former(&plan, &mut candidates);
        }
        for file in configuration_files {
            match (plan.read_configuration)(&file) {
                Ok(configuration) => plan.configurations.push(configuration),
                Err(error) => scanned.errors.push(error),
            }
        }
        plan.add_configured(&files, &mut candidates);
        plan.start_tracing(&files, &candidates);
    } else {
        // Only a trace would tell which of them are handlers.
        candidates.retain(|candidate| candidate.slice.is_none());
    }

    let done = AtomicUsize::new(0);
    let judge = |candidate: &Candidate| {
        check_interrupt()?;
        let entries =
            entries(&plan, base.as_ref(), candidate).map(|it| traced(&plan, candidate, it));
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, candidates.len());
        check_interrupt().and(entries)
    };
    progress(0, candidates.len());
    let (mut entries, dismissed) = precedence::functions_then_slices(&plan, &candidates, judge)?;
    scanned.dismissed = dismissed;
    entries.sort_by(|a, b| (&a.identity.0, a.line).cmp(&(&b.identity.0, b.line)));
    (scanned.unconfirmed, scanned.entries) = entries.into_iter().partition(Entry::is_unconfirmed);
    consistency::hold_to_formatters(&mut scanned.entries);
    read_snapshots(&mut scanned);
    settling::settle(&mut scanned.entries);
    inheritance::settle(&mut scanned.entries);
    settle_not_run(&plan, &mut scanned);
    settle_not_parsed(&plan, base.as_ref(), &mut scanned);
    Ok(Scanned { tracer: plan.tracer, ..scanned })
}

fn entries(plan: &Plan, base: Option<&Base>, candidate: &Candidate) -> Result<Vec<Entry>> {
    match base.map_or(History::New, |base| base.history(plan, candidate)) {
        History::New => judging::entries(plan, candidate),
        History::Changed(past, old) => {
            Comparison { past, old, today: plan, new: candidate }.entries()
        }
        History::Unchanged => {
            let mut entry = judging::listed(plan, candidate);
            entry.status = Status::Unchanged { is_likely: candidate.is_likely };
            Ok(vec![entry])
        }
    }
}

/// A handler that was not run has its evidence too.
fn traced(plan: &Plan, candidate: &Candidate, mut entries: Vec<Entry>) -> Vec<Entry> {
    for entry in entries.iter_mut().filter(|entry| matches!(entry.status, Status::NotRun(_))) {
        entry.trace = plan.evidence_for_any_input(candidate).trace();
    }
    entries
}

/// What git ignores is the user's own, such as a `.env`. It is opened only if it was named or
/// searched, or is a configuration or a fetched chart.
fn withhold_ignored(plan: &Plan, candidates: &[Candidate]) {
    let files = candidates.iter().map(|candidate| &candidate.function.file);
    let searched = Vec::from_iter(plan.roots.iter().chain(files).cloned());
    let is_needed = |path: &Path| path.ends_with(CONFIGURATION_FILE) || chart::is_dependency(path);
    git::withhold_ignored(&searched, &plan.place.directory, is_needed);
}

/// One that cannot be read accepts nothing.
fn read_snapshots(scanned: &mut Scanned) {
    for entry in &mut scanned.entries {
        if let Status::Judged(judged) = &mut entry.status {
            match accept::accepted(&judged.basis.target, &judged.basis.failures) {
                Ok(cases) => judged.basis.accepted = cases,
                Err(error) => scanned.notes.push(printable(&error.to_string())),
            }
        }
    }
}

/// Green means that it was checked.
fn settle_not_run(plan: &Plan, scanned: &mut Scanned) {
    let mut causes = BTreeSet::new();
    for entry in &mut scanned.entries {
        match &entry.status {
            Status::NotRun(NotRun::Machine(cause)) => drop(causes.insert(cause.clone())),
            Status::NotRun(_) if plan.is_strict => {
                entry.fail("was not run, which --strict forbids")
            }
            _ => {}
        }
    }
    scanned.errors.extend(causes.into_iter().map(Error::Message));

    let is_open = |entry: &Entry| matches!(entry.status, Status::NotRun(_)) && !entry.is_excused;
    let has_failed =
        !scanned.errors.is_empty() || scanned.entries.iter().any(|it| it.failure.is_some());
    if !has_failed && scanned.entries.iter().any(is_open) && !scanned.has_checked_any() {
        let message = "there are handlers, and none could be run. Try the command beside each, or \
                       silence it with the comment `millicore: ignore`";
        scanned.errors.push(message.to_owned().into());
    }
}

/// What may be a handler and does not parse counts as a handler that was not run.
fn settle_not_parsed(plan: &Plan, base: Option<&Base>, scanned: &mut Scanned) {
    let has_failed = scanned.entries.iter().any(|entry| entry.failure.is_some());
    if !plan.is_strict && (has_failed || scanned.has_checked_any()) {
        return;
    }
    for skipped in scanned.skipped.iter().filter(|it| it.line.is_some()) {
        if base.is_none_or(|base| base.has_changed(&skipped.path)) {
            let place = skipped.place();
            let message = format!(
                "{place} does not parse, and may be in a handler; correct it, or leave the file \
                 out with --exclude"
            );
            scanned.errors.push(message.into());
        }
    }
}

/// The files, their candidates, and a result with no entries yet.
fn search(plan: &Plan) -> (Vec<Listed>, Vec<Candidate>, Scanned) {
    let Collected { files, mut skipped, mut errors, mut notes } =
        files::collect(&plan.roots, &plan.excluded, plan.ignoring);
    let Found { candidates, literals, unread } = find::in_files(&plan.place.sources, &files);
    for file in unread {
        match file {
            Unread::Skipped(note) => skipped.push(note),
            Unread::Failed(error) => errors.push(error),
        }
    }
    skipped.sort();
    for Candidate { function, .. } in
        candidates.iter().filter(|candidate| candidate.silences().contains(&Silence::Misspelt))
    {
        notes.push(format!(
            "{}:{}: {HOW_TO_IGNORE}",
            printable(&shown(&function.file)),
            function.line
        ));
    }
    let scanned = Scanned {
        entries: Vec::new(),
        files: files.len(),
        literals,
        dismissed: 0,
        unconfirmed: Vec::new(),
        skipped,
        base: None,
        patches: Vec::new(),
        has_searched: false,
        tracer: None,
        notes,
        errors,
    };
    (files, candidates, scanned)
}

fn refuse_if_empty(scanned: &Scanned) -> Result<()> {
    if scanned.files == 0 && scanned.errors.is_empty() {
        bail!(
            "nothing to check: no source file was found. Check the path and any --exclude or `[scan] \
             exclude`. What git ignores stays out, and so do tests and vendored code unless they are named"
        );
    }
    Ok(())
}
