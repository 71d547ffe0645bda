//! `--accept`: records each configured handler's answers. They come from a confined run, as all of a
//! scan's do.

use rayon::prelude::*;

use super::entry::{Entry, Scanned};
use crate::boundary;
use crate::error::Result;
use crate::harness::accept;
use crate::harness::target::Target;

/// Gives how many snapshots were written.
pub(crate) fn accept(scanned: &Scanned) -> Result<usize> {
    let as_entry_says = |entry: &Entry| {
        let target = &entry.judged()?.basis.target;
        let records = target.records.as_ref()?;
        // `test` must find what it would have recorded, whatever the callers show today.
        let label = records.snapshot.file_stem()?.to_string_lossy().into_owned();
        Some(Target { label, draft: records.draft.clone(), ..target.clone() })
    };
    let targets = Vec::from_iter(scanned.entries.iter().filter_map(as_entry_says));
    let mut records = targets.iter().flat_map(|target| &target.records);
    records.try_for_each(|it| boundary::check_new(&it.snapshot))?;
    targets.par_iter().try_for_each(|target| accept::accept(target).map(drop))?;
    Ok(targets.len())
}
