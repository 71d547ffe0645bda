//! Which comments bear on a finding.

use super::rules::Rule;
use crate::lines::{line_above, line_at};
use crate::silence::Silence;

/// What is said of a byte: on its line, and alone on the one above.
pub(super) fn silences_at(text: &str, at: usize) -> Vec<Silence> {
    let line = line_at(text, at);
    let above = line_above(text, &line).map(|above| &text[above]);
    let lines = above.filter(|above| above.trim_start().starts_with('#')).into_iter();
    let comments = lines.chain([&text[line]]).filter_map(|line| line.split_once('#'));
    comments
        .map(|(_, comment)| Silence::read(comment, |name| Rule::named(name).is_some()))
        .collect()
}
