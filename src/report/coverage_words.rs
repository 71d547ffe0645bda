//! A handler's coverage, put into words.

use crate::harness::coverage::Coverage;
use crate::printable::printable;

/// How many unreached lines are named, unless it is to be in full.
const MOST_LINES: usize = 20;

/// Each with its label.
pub(super) fn facts(
    coverage: &Result<Coverage, String>,
    in_full: bool,
) -> Vec<(&'static str, String)> {
    let coverage = match coverage {
        Ok(coverage) => coverage,
        Err(why) => return vec![("coverage", format!("none, since {why}"))],
    };
    let summary = match coverage.branches.len() {
        0 => "its code has no branches".to_owned(),
        total => format!("{} of {total} branches", coverage.reached()),
    };
    let unreached = coverage.unreached();
    let shown = unreached.iter().take(if in_full { usize::MAX } else { MOST_LINES });
    let mut places = Vec::from_iter(shown.map(|(file, line)| printable(&format!("{file}:{line}"))));
    if unreached.len() > places.len() {
        places.push(format!("and {} more (see --all)", unreached.len() - places.len()));
    }
    let lines = (!places.is_empty()).then(|| ("not reached", places.join(", ")));
    [("coverage", summary)].into_iter().chain(lines).collect()
}
