//! Reports a fault once, at the deepest of the handlers that have it from each other.

use std::collections::{HashMap, HashSet};

use super::candidate::Identity;
use super::entry::{Entry, Status};
use crate::corpus::Case;
use crate::finding::{Finding, Subject};

/// A finding, by the places of its entry and of itself in that.
type Place = (usize, usize);

pub(super) fn settle(entries: &mut [Entry]) {
    let reached = helpers_reached(entries);
    let calls = |caller: usize, helper: usize| reached[caller].contains(&entries[helper].identity);
    let mut inherited = Vec::<(Place, usize)>::new();
    let judged: Vec<_> =
        entries.iter().enumerate().filter_map(|(index, it)| Some((index, it.judged()?))).collect();
    for (index, own) in &judged {
        for (place, finding) in own.run.findings.iter().enumerate() {
            // An excused fault stays with each handler that has it, so that none of them is `ok`.
            let is_excused = finding.lowered.is_some_and(|reason| !reason.is_of_absent_input());
            let Some(case) = case_of(finding).filter(|_| !is_excused) else { continue };
            let shares_cause = |other: usize| {
                let is_same = |it: &Finding| it.rule == finding.rule && case_of(it) == Some(case);
                let has_helper = |helper: &Identity| {
                    entries.iter().all(|it| it.identity != *helper || it.judged().is_none())
                };
                other < *index
                    && !calls(other, *index)
                    && entries[other]
                        .findings()
                        .iter()
                        .any(|it| is_same(it) && it.severity <= finding.severity)
                    && reached[other].intersection(&reached[*index]).any(has_helper)
            };
            let origin = judged.iter().find(|(other, theirs)| {
                let is_as_grave =
                    theirs.run.findings.iter().any(|it| it.severity <= finding.severity);
                let is_helpers = calls(*index, *other)
                    && !calls(*other, *index)
                    && theirs.is_wrong_on(case)
                    && is_as_grave;
                other != index && (is_helpers || shares_cause(*other))
            });
            if let Some((origin, _)) = origin {
                inherited.push(((*index, place), *origin));
            }
        }
    }

    // From the last, so that the places of the others stay as they are.
    for ((index, place), origin) in inherited.into_iter().rev() {
        let name = entries[origin].name.clone();
        // The origin's own finding may have been removed, and the fault must still show.
        let severity = entries[index].findings()[place].severity;
        if entries[origin].findings().iter().any(|it| it.severity <= severity)
            && let Status::Judged(judged) = &mut entries[index].status
            && judged.run.findings.remove(place).is_error()
            && !judged.inherits_from.contains(&name)
        {
            judged.inherits_from.push(name);
        }
    }
}

/// For each entry, all that it calls, and all that those call.
fn helpers_reached(entries: &[Entry]) -> Vec<HashSet<Identity>> {
    let helpers: HashMap<&Identity, &Vec<Identity>> =
        entries.iter().map(|it| (&it.identity, &it.helpers)).collect();
    let reach = |entry: &Entry| {
        let mut reached = HashSet::new();
        let mut pending = Vec::from_iter(&entry.helpers);
        while let Some(helper) = pending.pop() {
            if reached.insert(helper.clone()) {
                pending.extend(helpers.get(helper).into_iter().copied().flatten());
            }
        }
        reached
    };
    entries.iter().map(reach).collect()
}

fn case_of(finding: &Finding) -> Option<&Case> {
    if let Subject::Handler { case, .. } = &finding.subject { Some(case) } else { None }
}
