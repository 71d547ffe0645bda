//! Makes the repairs that bring in no finding.

use std::collections::HashSet;
use std::ops::Range;

use super::checked::{Checked, Judged};
use super::field::FileNumber;
use crate::edit::{self, Edit};

/// A repair may uncover the next, as `[1024MiB]` does twice.
const MOST_PASSES: usize = 8;

pub(super) struct Repaired {
    pub text: String,
    pub checked: Checked,
}

type Check<'c> = &'c dyn Fn(&str) -> Checked;

/// `before` is what `check` makes of the text. `None` means that nothing can be repaired.
pub(super) fn fix(text: &str, before: &Checked, check: Check) -> Option<Repaired> {
    let mut repaired = pass(text, before, check)?;
    for _ in 1..MOST_PASSES {
        let Some(next) = pass(&repaired.text, &repaired.checked, check) else { break };
        repaired = next;
    }
    Some(repaired)
}

fn pass(text: &str, before: &Checked, check: Check) -> Option<Repaired> {
    let own = before.problems.iter().filter(|it| it.problem.file == FileNumber::default());
    let mut edits: Vec<&Edit> = own.filter_map(|it| it.problem.edit.as_ref()).collect();
    edits.sort_by_key(|edit| edit.span.start);
    // One that overlaps an earlier one waits for the next pass.
    edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    let trial = Trial { text, before, check };
    while !edits.is_empty() {
        let (repaired, new_at) = trial.run(&edits);
        if new_at.is_empty() {
            return Some(repaired);
        }
        let count = edits.len();
        edits.retain(|edit| !new_at.contains(&Some(edit.span.start)));
        if edits.len() == count {
            edits.remove(trial.first_unsound(&edits));
        }
    }
    None
}

struct Trial<'t> {
    text: &'t str,
    before: &'t Checked,
    check: Check<'t>,
}

impl Trial<'_> {
    /// The result, and the old text's byte for each finding that is new, if it is in this file.
    fn run(&self, edits: &[&Edit]) -> (Repaired, HashSet<Option<usize>>) {
        let text = edit::apply(self.text, edits.iter().copied()).expect("no two of a pass overlap");
        let mut moves = Vec::new();
        let mut growth = 0;
        for edit in edits {
            let start = edit.span.start.saturating_add_signed(growth);
            moves.push(Move { from: start..start + edit.text.len(), to: edit.span.clone() });
            growth += edit.text.len() as isize - edit.span.len() as isize;
        }
        let checked = (self.check)(&text);

        let stays: Vec<_> =
            edits.iter().map(|it| Move { from: it.span.clone(), to: it.span.clone() }).collect();
        let known: HashSet<_> =
            self.before.problems.iter().map(|it| identity(it, &stays)).collect();
        let new =
            checked.problems.iter().map(|it| identity(it, &moves)).filter(|it| !known.contains(it));
        let mut new_at: HashSet<_> =
            new.map(|(file, at, _)| (file == FileNumber::default()).then_some(at)).collect();
        let unread = |it: &Checked| it.unreadable.len() + it.templates.len();
        if unread(&checked) > unread(self.before) {
            new_at.insert(None);
        }
        (Repaired { text, checked }, new_at)
    }

    /// The edit with which a finding first comes in, where all of them together bring one.
    fn first_unsound(&self, edits: &[&Edit]) -> usize {
        let counts: Vec<usize> = (1..edits.len()).collect();
        counts.partition_point(|count| self.run(&edits[..*count]).1.is_empty())
    }
}

/// Bytes of one text that stand for bytes of another.
struct Move {
    from: Range<usize>,
    to: Range<usize>,
}

/// A finding's rule and its byte in the old text. All that an edit replaces counts as its first byte.
fn identity(judged: &Judged, moves: &[Move]) -> (FileNumber, usize, &'static str) {
    let (file, at) = (judged.problem.file, judged.problem.span.start);
    let earlier = &moves[..moves.partition_point(|it| it.from.start <= at)];
    let at = match earlier.last().filter(|_| file == FileNumber::default()) {
        Some(last) if at < last.from.end => last.to.start,
        Some(last) => last.to.end + (at - last.from.end),
        None => at,
    };
    (file, at, judged.rule.name)
}
