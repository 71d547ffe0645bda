//! `export`: a table of everyday inputs with their right values, as a test in the handler's language.

use std::collections::HashSet;

use super::opening::open;
use super::target::Target;
use super::test;
use crate::adapter::{Exported, TestTable};
use crate::contract::{Does, Outcome, Right, Settled, Severity};
use crate::contract::{has_number, is_refused, judge, worth_in_answer};
use crate::corpus::{Case, Tag};
use crate::dialect::Tier;
use crate::error::{Result, bail};
use crate::finding::Subject;
use crate::quantity::Numeral;

/// So that a validator which always says yes fails its test.
const JUNK: [&str; 2] = ["abc", "1.2.3"];

#[derive(PartialEq, Eq, Hash)]
struct Look {
    suffix: String,
    has_fraction: bool,
    has_exponent: bool,
    length: Option<usize>,
}

/// The test fails on what `millicore test` calls an error, and on nothing else.
pub(crate) fn export(target: &Target) -> Result<Exported> {
    target.handler.check_export(&target.options)?;
    let mut trial = open(target)?;
    let (run, mut calls) = test::judge(&mut trial, None, &[])?;
    if trial.contract.does == Does::Validate {
        let junk = trial.usable(JUNK.map(Case::text).into());
        calls.retain(|(case, _)| trial.contract.tier_of(case) == Tier::Everyday);
        calls.extend(test::judge(&mut trial, Some(&junk), &[]).map_or(Vec::new(), |(_, it)| it));
    }
    let contract = &trial.contract;

    let mut rows: Vec<(Case, Right)> = Vec::new();
    let mut looks = HashSet::new();
    for (case, outcome) in &calls {
        let Some(right) = Right::of(contract, case) else { continue };
        let is_error = judge(contract, case, outcome).map(|it| it.severity == Severity::Error);
        let is_everyday = contract.tier_of(case) == Tier::Everyday || right == Right::Truth(false);
        let is_settled = is_error.unwrap_or_else(|| has_answered(contract, case, outcome));
        if is_everyday && is_settled && looks.insert((look_of(case), is_error, decision_of(right)))
        {
            rows.push((case.clone(), right));
        }
    }
    // The inputs that the report names have been shrunk, and so may be new.
    for finding in run.findings.iter().filter(|finding| finding.is_error()) {
        if let Subject::Handler { case, tier: Tier::Everyday, .. } = &finding.subject
            && rows.iter().all(|(own, _)| own != case)
        {
            rows.extend(Right::of(contract, case).map(|right| (case.clone(), right)));
        }
    }
    if rows.is_empty() {
        bail!("nothing to export: no everyday input has one right answer under this contract");
    }

    let table = TestTable { contract, rows, units: units(contract, &calls) };
    let mut exported = target.handler.export(&target.options, &target.place, table)?;
    exported.notes.extend(trial.inference.doubt.note());
    Ok(exported)
}

/// A handler with a spelling of its own may refuse an input without a fault.
fn has_answered(contract: &Settled, case: &Case, outcome: &Outcome) -> bool {
    match contract.does {
        Does::Convert | Does::Add => has_number(contract, &case.input, outcome),
        Does::Validate if contract.tier_of(case) == Tier::Invalid => *outcome != Outcome::Skipped,
        Does::Validate => outcome.has_returned() && !is_refused(contract, &case.input, outcome),
        _ => outcome.has_returned(),
    }
}

/// One row stands for all that are spelt alike, and one zero for every zero. Of plain numbers, one
/// stands for each length.
fn look_of(case: &Case) -> Vec<Option<Look>> {
    let looks = case.values().map(|input| {
        let numeral = Numeral::scan(&input.text);
        let has_fraction =
            numeral.point && !input.text.trim_end_matches(numeral.suffix).ends_with(".0");
        (!numeral.is_zero()).then(|| Look {
            suffix: numeral.suffix.to_owned(),
            has_fraction,
            has_exponent: numeral.exponent.is_some(),
            length: (input.tag != Tag::String).then_some(input.text.len()),
        })
    });
    looks.collect()
}

/// Rows with different decisions do not stand for each other.
fn decision_of(right: Right) -> Option<i8> {
    match right {
        Right::Between(..) => None,
        Right::Truth(truth) => Some(truth.into()),
        Right::Sign(sign) => Some(sign as i8),
    }
}

/// The suffixes of the dialect that it writes, and its own ways to spell them, with their worth.
fn units(contract: &Settled, calls: &[(Case, Outcome)]) -> Vec<(String, f64)> {
    let usual = contract.writes.map_or(&[""][..], |dialect| dialect.suffixes(contract.resource));
    let answers = calls.iter().filter_map(|(_, outcome)| outcome.value());
    let mut suffixes: Vec<&str> = answers.map(|it| Numeral::scan(&it.text).suffix).collect();
    let has_space = suffixes.iter().any(|it| it.starts_with(' '));
    suffixes.extend(usual.iter().filter(|it| it.starts_with(' ') == has_space));
    suffixes.sort_unstable();
    suffixes.dedup();
    let with_worth = |suffix: &str| Some((suffix.to_owned(), worth_in_answer(contract, suffix)?));
    let mut units: Vec<(String, f64)> = suffixes.into_iter().filter_map(with_worth).collect();
    units.sort_by(|a, b| a.1.total_cmp(&b.1));
    units
}
