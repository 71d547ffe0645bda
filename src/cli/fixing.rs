//! `scan --diff` and `scan --fix`: the scans and the searches that each takes.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::error::Result;
use crate::repair::find_patches;
use crate::scan::Scanned;

/// A patch may show that a contract was another, and so bring out a fault that a second one mends.
const MOST_PASSES: usize = 4;

/// Applies the patches, and gives a scan of what is left.
pub(super) fn fix(scan: impl Fn() -> Result<Scanned>) -> Result<Scanned> {
    let mut scanned = scan()?;
    let (mut applied, mut errors, mut written) = (Vec::new(), Vec::new(), None::<HashSet<PathBuf>>);
    for _ in 0..MOST_PASSES {
        // In any other file, the search would end as it has.
        find_patches(&mut scanned, |file| written.as_ref().is_none_or(|it| it.contains(file)))?;
        let mut patches = std::mem::take(&mut scanned.patches);
        errors.extend(patches.iter_mut().filter_map(|patch| patch.apply().err()));
        patches.retain(|patch| patch.is_applied);
        if patches.is_empty() {
            break;
        }
        written = Some(patches.iter().flat_map(|it| &it.files).map(|it| it.path.clone()).collect());
        applied.extend(patches);
        errors.append(&mut scanned.errors);
        scanned = scan()?;
    }
    scanned.add_errors(errors);
    let has_snapshots =
        scanned.entries.iter().any(|it| it.judged().is_some_and(|it| it.is_configured));
    if has_snapshots && !applied.is_empty() {
        scanned.notes.push("if a patched handler has a snapshot, `millicore scan --accept` records its new answers".to_owned());
    }
    Ok(Scanned { patches: applied, has_searched: true, ..scanned })
}
