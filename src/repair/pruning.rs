//! Takes back each changed line that a patch can do without. A move edits every cast or pattern
//! alike, and what no run needs has not been shown to be right.

use super::examiner::Examiner;
use super::version::Version;
use crate::edit::{self, Edit};
use crate::error::Result;
use crate::patch::hunks;
use crate::source::Extent;

/// `start` is the version before the patch.
pub(super) fn pruned(
    examiner: &Examiner,
    start: &Version,
    mut patched: Version,
) -> Result<Version> {
    let extents = examiner.patient.extents(start);
    for extent in &extents {
        let Some(new) = patched.0.get(&extent.file.path) else { continue };
        let edits = hunks(extent.file.text(), new.text()).into_iter().map(|it| it.edit);
        let mut needed = Vec::from_iter(edits);
        let is_alone = needed.len() == 1 && extents.len() == 1;
        // An import is needed until its last use has gone, so what is above a dropped line is tried again.
        let mut untried = if is_alone { 0 } else { needed.len() };
        while untried > 0 {
            let (mut place, mut end) = (0, std::mem::take(&mut untried));
            while place < end {
                match without(extent, &patched, &needed, place) {
                    Some(smaller)
                        if examiner.examine(&smaller)?.is_some_and(|it| it.is_clean()) =>
                    {
                        needed.remove(place);
                        (patched, untried, end) = (smaller, place, end - 1);
                    }
                    _ => place += 1,
                }
            }
        }
    }
    Ok(patched)
}

/// The version with all edits but one, unless the others need that.
fn without(extent: &Extent, patched: &Version, edits: &[Edit], place: usize) -> Option<Version> {
    let mut rest = edits.to_vec();
    let dropped = rest.remove(place);
    if extent.depends_on(&dropped.span, &Vec::from_iter(rest.iter().map(|it| it.span.clone()))) {
        return None;
    }
    patched.with_text(&extent.file, &edit::apply(extent.file.text(), &rest).ok()?)
}
