//! Whether a function or a slice of it speaks for their code, so that nothing is reported twice.

use rayon::prelude::*;

use super::candidate::Candidate;
use super::entry::Entry;
use super::plan::Plan;
use crate::error::Result;

type Concluded<'a> = (&'a Candidate, Vec<Entry>);

/// All entries, and how many functions were dismissed. A slice is tried only if no function around
/// it could be judged.
pub(super) fn functions_then_slices(
    plan: &Plan,
    candidates: &[Candidate],
    judge: impl Fn(&Candidate) -> Result<Vec<Entry>> + Sync,
) -> Result<(Vec<Entry>, usize)> {
    let is_configured =
        |it: &Candidate| it.language().is_some_and(|own| !plan.configured(it, own).is_empty());
    let (mut slices, functions): (Vec<_>, Vec<_>) =
        candidates.iter().partition(|it| it.slice.is_some());
    let mut functions = judge_all(functions, &judge)?;

    let is_settled = |(function, entries): &&Concluded| is_sure(entries) || is_configured(function);
    let settled = Vec::from_iter(functions.iter().filter(is_settled));
    slices.retain(|slice| is_configured(slice) || !settled.iter().any(|it| it.0.holds(slice)));
    let mut slices = judge_all(slices, &judge)?;

    for (slice, of_slice) in &mut slices {
        for (function, of_function) in functions.iter_mut().filter(|it| it.0.holds(slice)) {
            if is_sure(of_slice) && stands_for(slice, function) {
                of_function.retain(must_be_seen);
            } else if !of_function.iter().all(Entry::is_unconfirmed) && !is_configured(slice) {
                let is_said = of_function.iter().any(Entry::is_machines_fault);
                of_slice.retain(|it| must_be_seen(it) && !(is_said && it.is_machines_fault()));
            }
        }
    }
    let dismissed = functions.iter().filter(|it| it.1.iter().all(Entry::is_unconfirmed)).count();
    Ok((functions.into_iter().chain(slices).flat_map(|it| it.1).collect(), dismissed))
}

fn judge_all<'a>(
    candidates: Vec<&'a Candidate>,
    judge: &(impl Fn(&Candidate) -> Result<Vec<Entry>> + Sync),
) -> Result<Vec<Concluded<'a>>> {
    candidates.into_par_iter().with_max_len(1).map(|it| Ok((it, judge(it)?))).collect()
}

fn is_sure(entries: &[Entry]) -> bool {
    let mut judged = entries.iter().filter_map(Entry::judged);
    judged.any(|it| it.doubt.as_ref().is_none_or(|doubt| !doubt.rivals.is_empty()))
}

/// A function that is named as a handler is not checked until what it returns is.
fn stands_for(slice: &Candidate, function: &Candidate) -> bool {
    !function.naming.promises_amount() || slice.slice.as_ref().is_some_and(|it| it.slice.returns())
}

fn must_be_seen(entry: &Entry) -> bool {
    entry.judged().is_some() || entry.failure.is_some() || entry.is_machines_fault()
}
