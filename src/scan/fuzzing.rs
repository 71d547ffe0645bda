//! Hands what a scan has judged to the fuzzer, which must then make no error of what `scan` excuses.

use super::entry::{Judged, Scanned};
use super::grounds::Alone;
use super::settling::grounds;
use super::severity;
use crate::contract::cause::{self, Cause};
use crate::contract::{Failure, Severity};
use crate::finding::Lowered;
use crate::harness::fuzz::{Quarry, Reading};
use crate::harness::target::Target;

pub(crate) fn quarries(scanned: &Scanned) -> Vec<Quarry<'_>> {
    scanned.entries.iter().filter_map(|entry| entry.judged()).map(quarry).collect()
}

fn quarry(judged: &Judged) -> Quarry<'_> {
    // It has no records, since a scan writes nothing in the repository.
    let target = Target { records: None, ..judged.basis.target.clone() };
    let excused = excused_by_neighbours(judged);
    let weigh = move |failure: &Failure| {
        let settled = severity::settle(grounds(judged, judged.basis.standing, &Alone), failure);
        let precedent = excused.iter().find(|(cause, _)| cause.covers(failure));
        match (settled, precedent) {
            ((Severity::Error, _), Some((_, reason))) => (Severity::Warning, Some(*reason)),
            _ => settled,
        }
    };
    let reading = Reading { inference: judged.basis.inference.clone(), weigh: Box::new(weigh) };
    Quarry { target, scanned: Some(reading) }
}

/// The causes that only its callers or helpers excuse. Those were run on the built-in inputs alone,
/// so what they did there must stand for the inputs that are like them.
fn excused_by_neighbours(judged: &Judged) -> Vec<(Cause, Lowered)> {
    let alone = grounds(judged, judged.basis.standing, &Alone);
    let mut excused = Vec::new();
    for (reason, mut failures) in judged.basis.lowered.clone() {
        failures.retain(|failure| severity::settle(alone, failure).0 == Severity::Error);
        excused.extend(cause::group(&judged.contract, failures).into_iter().map(|it| (it, reason)));
    }
    excused
}
