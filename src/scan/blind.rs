//! The reading of a slice that drops whatever suffix it is given, as `parseInt(memory)` does.
//!
//! No unit makes all its answers right. It gets the one in which the commonest input is right,
//! since that is the input which its author saw.

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::reading::Reading;
use super::slices::resource_named_by;
use crate::contract::infer::{Answers, Inference};
use crate::contract::{Number, Returns, Round, Term, judge};
use crate::corpus::Case;
use crate::dialect::Resource;
use crate::error::Result;
use crate::harness::opening;
use crate::harness::trial::Trial;
use crate::source::Proposal;
use crate::words::Words;

/// Large enough to outlast a division that rounds.
const NUMBER: &str = "4194304";
/// In percent. A factor of 1000 in the place of 1024 still shows the unit.
const NEAR: i128 = 8;

/// To drop every suffix of a size is right for one of them, which its source then does not name.
pub(super) fn fits(candidate: &Candidate, known: &[String]) -> bool {
    match known {
        [] => true,
        [only] => only.starts_with(char::is_uppercase) && !candidate.wording().contains(only),
        _ => false,
    }
}

/// `None` if no unit fits any suffix.
pub(super) fn reading(
    trial: &mut Trial,
    proposal: &Proposal,
    evidence: &Evidence,
) -> Result<Option<Reading>> {
    let traced = evidence.origins().find_map(|origin| origin.resource);
    let Some(resource) = traced.or(resource_named_by(proposal)) else { return Ok(None) };
    let (resource, suffixes) = likeliest_suffixes(resource, proposal, evidence);
    let cases =
        Vec::from_iter(suffixes.iter().map(|suffix| Case::text(format!("{NUMBER}{suffix}"))));
    let mut answers = Answers::default();
    opening::ask(trial, cases.clone(), &mut answers)?;

    let plain = trial.target.draft.with_all([Term::Reads(resource)]);
    for (case, outcome) in cases.iter().filter_map(|case| answers.0.get_key_value(case)) {
        let fits = |unit: &Returns| {
            let near = Term::Within(Number::from(NEAR).shifted(-2, 0));
            let contract =
                plain.with_all([Term::Returns(*unit), Term::Round(Round::Any), near]).settle();
            outcome.value().is_some_and(|it| it.text.parse::<f64>().is_ok_and(|it| it > 1.0))
                && judge(&contract, case, outcome).is_none()
        };
        if let Some(unit) = Returns::of_resource(resource).into_iter().find(fits) {
            let read = plain.with_all([Term::Returns(unit)]);
            let has_fractions =
                answers.0.values().filter_map(|it| it.value()).any(|it| it.text.contains('.'));
            let is_rounded = !has_fractions
                && !matches!(unit, Returns::Cores | Returns::Nanocores)
                && outcome.value().is_some_and(|it| it.text.len() < NUMBER.len());
            let full = read.with_all(is_rounded.then_some(Term::Round(Round::Any)));
            let inference = Inference::default().amended(&trial.target.draft, &full);
            return Ok(Some(Reading { inference, is_corrected: true }));
        }
    }
    Ok(None)
}

fn likeliest_suffixes(
    resource: Resource,
    proposal: &Proposal,
    evidence: &Evidence,
) -> (Resource, &'static [&'static str]) {
    let rows = || evidence.origins().filter_map(|origin| origin.row());
    let is_usage = rows().any(|row| row.is_usage);
    let (from, to) = (Words::of(&proposal.slice.from), Words::of(&proposal.slice.to));
    let is_measured = is_usage || (from.has("allocatable capacity") && !from.has("storage"));
    let quotes_milli = |code: &str| code.contains("'m'") || code.contains("\"m\"");
    let drops_milli = proposal.cut.as_ref().is_ok_and(|cut| quotes_milli(&cut.code));
    match resource.has_cpu() {
        true if is_usage => (Resource::CpuUsage, &["n", "m", ""]),
        true if drops_milli || to.has("milli millis millicores") => (Resource::Cpu, &["m", ""]),
        true => (Resource::Cpu, &["", "m"]),
        false if to.has("bytes") && !is_measured => (resource, &["", "Mi", "Gi", "Ki"]),
        false if is_measured => (resource, &["Ki", "Mi", "Gi", ""]),
        false if from.has("storage hard") || to.has("gb gi gib") => {
            (resource, &["Gi", "Mi", "Ki", ""])
        }
        false => (resource, &["Mi", "Gi", "Ki", ""]),
    }
}
