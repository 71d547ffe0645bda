//! A scan from its plan to its result.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::base::Base;
use super::candidate::Candidate;
use super::entry::{Entry, Scanned};
use super::plan::Plan;
use super::{files, find, inheritance, judging};
use crate::error::{Result, bail};
use crate::worker::confinement;
use crate::worker::lifetime::check_interrupt;

/// Only reads.
pub(crate) fn list(plan: &Plan) -> Result<Scanned> {
    let (candidates, scanned) = search(plan)?;
    let entries = candidates.iter().map(|candidate| judging::listed(plan, candidate)).collect();
    Ok(Scanned { entries, ..scanned })
}

/// `progress` is told how many candidates are done, and of how many.
pub(crate) fn scan(
    plan: &Plan,
    revision: Option<&str>,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Scanned> {
    let base = revision.map(|revision| Base::open(plan, revision)).transpose()?;
    let (mut candidates, mut scanned) = search(plan)?;
    if let Some(base) = &base {
        base.add_former(plan, &mut candidates);
        scanned.base = Some(base.revision().to_owned());
    }

    let done = AtomicUsize::new(0);
    let judge = |candidate: &Candidate| {
        check_interrupt()?;
        let entries = match &base {
            Some(base) => base.entries(plan, candidate),
            None => judging::entries(plan, candidate),
        };
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, candidates.len());
        // Ctrl-C also ends compilers, which is no fault of the candidate's.
        check_interrupt().and(entries)
    };
    progress(0, candidates.len());
    let judged: Vec<Vec<Entry>> =
        candidates.par_iter().with_max_len(1).map(judge).collect::<Result<_>>()?;
    scanned.dismissed = judged.iter().filter(|entries| entries.is_empty()).count();
    scanned.entries = judged.into_iter().flatten().collect();
    scanned.entries.sort_by(|a, b| (&a.identity.0, a.line).cmp(&(&b.identity.0, b.line)));
    inheritance::settle(&mut scanned.entries);

    if let Some(gap) = confinement::gap().filter(|_| !candidates.is_empty()) {
        scanned.notes.push(format!("this system has no Landlock rule to keep a handler from {gap}, so only the reading of its source did"));
    }
    Ok(scanned)
}

/// The candidates, and a result with no entries yet.
fn search(plan: &Plan) -> Result<(Vec<Candidate>, Scanned)> {
    let mut skipped = Vec::new();
    let files = files::collect(&plan.roots, &plan.excluded, &mut skipped);
    if files.is_empty() {
        bail!(
            "nothing to check: no source file was found. Check the path and any --exclude. What git \
             ignores stays out, and so do tests and vendored code unless they are named"
        );
    }
    let candidates = find::candidates(&files, &mut skipped);
    skipped.sort();
    let scanned = Scanned {
        entries: Vec::new(),
        files: files.len(),
        dismissed: 0,
        skipped,
        base: None,
        notes: Vec::new(),
    };
    Ok((candidates, scanned))
}
