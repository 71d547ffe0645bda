//! Takes back each changed line that a patch can do without. A move edits every cast or pattern
//! alike, and what no run needs has not been shown to be right.

use super::examiner::Examiner;
use super::version::Version;
use crate::edit;
use crate::error::Result;
use crate::patch::hunks;

/// `start` is the version before the patch.
pub(super) fn pruned(
    examiner: &Examiner,
    start: &Version,
    mut patched: Version,
) -> Result<Version> {
    for path in &examiner.patient.files {
        let open = |version| examiner.patient.open(version, path);
        let (Some(old), Some(new)) = (open(start), open(&patched)) else { continue };
        let mut needed =
            Vec::from_iter(hunks(old.text(), new.text()).into_iter().map(|it| it.edit));
        let is_alone = needed.len() == 1 && examiner.patient.files.len() == 1;
        // An import is needed until its last use has gone, so what is above a dropped line is tried again.
        let mut untried = if is_alone { 0 } else { needed.len() };
        while untried > 0 {
            let (mut place, mut end) = (0, std::mem::take(&mut untried));
            while place < end {
                let mut rest = needed.clone();
                rest.remove(place);
                let text = edit::apply(old.text(), &rest).unwrap_or_default();
                match patched.with_text(&old, &text) {
                    Some(smaller)
                        if examiner.examine(&smaller)?.is_some_and(|it| it.is_clean()) =>
                    {
                        (patched, needed, untried, end) = (smaller, rest, place, end - 1);
                    }
                    _ => place += 1,
                }
            }
        }
    }
    Ok(patched)
}
