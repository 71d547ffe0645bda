//! What a patch does, put into words.

use super::words::counted;
use crate::patch::{Mend, Patch};
use crate::printable::printable;

/// How many inputs a sentence names, unless it is to be in full.
const MOST_INPUTS: usize = 8;

pub(super) fn title(patch: &Patch) -> String {
    let files = Vec::from_iter(patch.files.iter().map(|file| printable(&file.name())));
    format!("{} {}", if patch.is_applied { "patched" } else { "patch for" }, files.join(", "))
}

/// One for each handler that it mends.
pub(super) fn sentences(patch: &Patch, in_full: bool) -> Vec<String> {
    let sentence = |Mend { name, moves, newly_refused, inputs, .. }: &Mend| {
        let does = match &moves[..] {
            [] => "is mended along with the code that it shares".to_owned(),
            [only] => format!("now {only}"),
            [first @ .., last] => format!("now {} and {last}", first.join(", ")),
        };
        let most = if in_full { usize::MAX } else { MOST_INPUTS };
        let mut refused = Vec::from_iter(newly_refused.iter().take(most).map(ToString::to_string));
        refused.extend(
            (newly_refused.len() > most)
                .then(|| format!("and {} more", newly_refused.len() - most)),
        );
        let refused = if refused.is_empty() { "none".to_owned() } else { refused.join(", ") };
        printable(&format!(
            "{name} {does}. Verified on {}. Newly refused: {refused}.",
            counted(*inputs, "input")
        ))
    };
    patch.mends.iter().map(sentence).collect()
}

/// The end of a scan's last line.
pub(super) fn summary(patches: &[Patch]) -> String {
    let count: usize = patches.iter().map(|patch| patch.mends.len()).sum();
    match patches.iter().any(|patch| patch.is_applied) {
        _ if count == 0 => "no patch".to_owned(),
        true => format!("{} patched", counted(count, "handler")),
        false => format!("a patch for {}", counted(count, "handler")),
    }
}
