//! Hands what a scan has judged to the fuzzer, which must then make no error of what `scan` excuses.

use super::entry::{Judged, Scanned};
use super::grounds::Alone;
use super::settling::grounds;
use super::severity;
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
    let scanned = Some(Reading {
        inference: judged.basis.inference.clone(),
        weigh: Box::new(|failure| weigh(judged, failure)),
    });
    Quarry { target, scanned }
}

fn weigh(judged: &Judged, failure: &Failure) -> (Severity, Option<Lowered>) {
    // Its callers were run only on the built-in inputs, so what they did with those must stand for more.
    let is_shielded = judged.run.findings.iter().any(|finding| {
        finding.lowered == Some(Lowered::CallerHandlesIt)
            && finding.rule() == failure.fault.rule.name()
    });
    match severity::settle(grounds(judged, judged.basis.standing, &Alone), failure) {
        (Severity::Error, _) if is_shielded => (Severity::Warning, Some(Lowered::CallerHandlesIt)),
        settled => settled,
    }
}
