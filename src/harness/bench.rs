//! `bench`: a handler's CPU cost per call, and how it grows with digits and exponent.

use std::time::Duration;

use super::opening::open;
use super::run::{Baseline, Benched, Detail, Estimate, Point, Run};
use super::sides::Pairing;
use super::target::Target;
use super::trial::Trial;
use super::{cases, findings};
use crate::contract::Outcome;
use crate::corpus::{Case, Value};
use crate::dialect::Tier;
use crate::error::{Result, bail};
use crate::finding::GateRule;
use crate::worker::Skip;
use crate::worker::timing::measure;

const MOST_INPUTS: usize = 32;
const SAMPLES: usize = 9;
/// How much CPU one sample takes, if the driver times itself.
const SAMPLE: Duration = Duration::from_millis(30);
/// Otherwise a whole process is timed, and its start-up is noise.
const PROCESS_SAMPLE: Duration = Duration::from_millis(200);

pub(crate) fn bench(target: &Target, given: Option<&[Case]>) -> Result<Run> {
    time(vec![open(target)?], given, None)
}

pub(crate) fn bench_against(
    pairing: &Pairing,
    given: Option<&[Case]>,
    max_ratio: Option<f64>,
) -> Result<Run> {
    pairing.compare(|sides| match pairing.unless_installed(&sides)? {
        Some(run) => Ok(run),
        None => time(vec![sides.old, sides.new], given, max_ratio),
    })
}

/// The last of `sides` is today's.
fn time(mut sides: Vec<Trial>, given: Option<&[Case]>, max_ratio: Option<f64>) -> Result<Run> {
    let mut notes = Vec::new();
    let cases = answered_cases(&mut sides, given)?;
    let mut samples = take_samples(&mut sides, &cases)?;
    let now = samples.pop().unwrap_or_default();
    let baseline = samples.pop().map(|before| {
        let ratios = now.iter().zip(&before).map(|(now, before)| now / before).collect();
        Baseline { ratio: estimate(ratios), cost: estimate(before) }
    });
    let growth = growth(&mut sides)?;

    let trial = &sides[sides.len() - 1];
    let mut findings = Vec::new();
    if let (Some(Baseline { ratio, .. }), Some(most)) = (baseline, max_ratio)
        && ratio.value * (1.0 - ratio.noise) > most
    {
        let message =
            format!("a call costs {:.2} times what it did, and --max-ratio is {most}", ratio.value);
        findings.push(findings::of_gate(trial, GateRule::Slower, message, &cases[0], cases.len()));
    }
    if !trial.runner.greeting().millicore_repeats {
        notes.push("these costs include the worker's own, for reading and replying".into());
    }
    let benched = Benched { cost: estimate(now), baseline, growth };
    Ok(trial.finish(findings, notes, Detail::Benched(benched)))
}

/// Everyday cases to which every side gives a value, so that all do the same work.
fn answered_cases(sides: &mut [Trial], given: Option<&[Case]>) -> Result<Vec<Case>> {
    let mut cases = cases::choose(&sides[0], given, &[])?;
    if given.is_none() {
        cases.retain(|case| sides[0].contract.tier_of(case) == Tier::Everyday);
        cases = cases.iter().step_by(cases.len().div_ceil(MOST_INPUTS).max(1)).cloned().collect();
    }
    for side in sides {
        let mut outcomes = side.runner.call_all(&cases, Skip::LikelyHangs)?.into_iter();
        cases.retain(|_| match outcomes.next() {
            Some(Outcome::Raised(_)) => given.is_some(),
            outcome => outcome.is_some_and(|outcome| outcome.has_returned()),
        });
    }
    if cases.is_empty() {
        bail!("nothing to time: no input was answered; run `millicore test` to see why");
    }
    Ok(cases)
}

/// For each side, the nanoseconds a call of each sample.
fn take_samples(sides: &mut [Trial], cases: &[Case]) -> Result<Vec<Vec<f64>>> {
    let mut rounds = Vec::new();
    for side in sides.iter_mut() {
        rounds.push(calibrated(side, cases, 1.0)?.map_or(1, |(count, _)| count));
    }
    // The sides take turns, so that a change in the machine's load falls on both.
    let mut samples = vec![Vec::new(); sides.len()];
    for _ in 0..SAMPLES {
        for (index, side) in sides.iter_mut().enumerate() {
            let Some(spent) = measure(&mut side.runner, cases, rounds[index])? else {
                bail!(
                    "{} stopped answering while it was timed; run `millicore test` on it",
                    side.target.label
                );
            };
            samples[index].push(per_call(spent, rounds[index] * cases.len() as u64));
        }
    }
    Ok(samples)
}

/// How many rounds of the inputs take `share` of a sample's time, and what a call then cost.
fn calibrated(trial: &mut Trial, cases: &[Case], share: f64) -> Result<Option<(u64, f64)>> {
    let is_self_timed = trial.runner.greeting().millicore_repeats;
    let goal = if is_self_timed { SAMPLE } else { PROCESS_SAMPLE }.mul_f64(share);
    let mut count = 1;
    while let Some(spent) = measure(&mut trial.runner, cases, count)? {
        if spent >= goal {
            return Ok(Some((count, per_call(spent, count * cases.len() as u64))));
        }
        count = (count as f64 * (1.3 * goal.div_duration_f64(spent)).clamp(2.0, 16.0)) as u64;
    }
    Ok(None)
}

fn growth(sides: &mut [Trial]) -> Result<Vec<Point>> {
    let digits = [1, 10, 100, 1_000, 10_000].map(|count| {
        (format!("{count} digit{}", if count > 1 { "s" } else { "" }), "1".repeat(count))
    });
    let exponents = [1, 10, 100, 1_000, 10_000, 1_000_000, 999_999_999]
        .map(|size| (format!("1e{size}"), format!("1e{size}")));
    let mut points = Vec::new();
    for series in [&digits[..], &exponents] {
        let mut is_over = vec![false; sides.len()];
        for (label, text) in series {
            let contract = &sides[0].contract;
            let case = contract.domain().admit(Value::string(text)).map(|it| contract.case_of(it));
            let Some(case) = case.filter(|case| sides[0].accepts(case)) else { continue };
            let mut costs = Vec::new();
            for (side, is_over) in sides.iter_mut().zip(&mut is_over) {
                *is_over = *is_over
                    || matches!(
                        side.runner.call_patiently(&case, 1)?,
                        Outcome::OverBudget(_) | Outcome::Died(_)
                    );
                let cost = if *is_over {
                    None
                } else {
                    calibrated(side, std::slice::from_ref(&case), 0.25)?
                };
                costs.push(cost.map(|(_, cost)| cost));
            }
            points.push(Point { label: label.clone(), costs });
        }
    }
    Ok(points)
}

fn per_call(spent: Duration, calls: u64) -> f64 {
    spent.as_nanos().max(1) as f64 / calls as f64
}

/// The median, and half the spread of the middle half.
fn estimate(mut samples: Vec<f64>) -> Estimate {
    samples.sort_by(f64::total_cmp);
    let quartile = |which: usize| samples[(samples.len() - 1) * which / 4];
    Estimate { value: quartile(2), noise: (quartile(3) - quartile(1)) / 2.0 / quartile(2) }
}
