//! `bench`: a handler's CPU cost per call, and how it grows with digits and exponent.

use std::time::Duration;

use super::diff::open_both;
use super::trial::{Run, Target, Trial};
use crate::contract::Outcome;
use crate::corpus::Value;
use crate::dialect::Tier;
use crate::error::{Result, bail};

const MOST_INPUTS: usize = 32;
const SAMPLES: usize = 9;
/// How much CPU one sample takes, if the driver times itself.
const SAMPLE: Duration = Duration::from_millis(30);
/// Otherwise a whole process is timed, and its start-up is noise.
const PROCESS_SAMPLE: Duration = Duration::from_millis(200);

/// A figure, and the share of it by which samples typically stray.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: f64,
    pub noise: f64,
}

pub(crate) struct Benched {
    /// Nanoseconds a call on everyday inputs: the base revision's if there is one, then the handler's.
    pub costs: Vec<Estimate>,
    pub ratio: Option<Estimate>,
    pub growth: Vec<Point>,
    /// Whether the costs include the protocol and the driver.
    pub includes_overhead: bool,
}

pub(crate) struct Point {
    pub label: String,
    /// Nanoseconds a call for each side, or `None` if it gave no answer within the budget.
    pub costs: Vec<Option<f64>>,
}

pub(crate) fn bench(
    base: Option<&Target>,
    target: &Target,
    given: Option<&[Value]>,
    max_ratio: Option<f64>,
) -> Result<Run<Benched>> {
    let mut sides = match base {
        Some(base) => <[Trial; 2]>::from(open_both(base, target)?).into(),
        None => vec![Trial::open(target)?],
    };
    let inputs = answered_inputs(&mut sides, given)?;
    let counts = sides.iter_mut().map(|side| {
        calibrated(side, &inputs, 1.0).map(|found| found.map_or(1, |(count, _)| count))
    });
    let counts = counts.collect::<Result<Vec<_>>>()?;
    // The sides take turns, so that a change in the machine's load falls on both.
    let mut samples = vec![Vec::new(); sides.len()];
    for _ in 0..SAMPLES {
        for ((side, count), samples) in sides.iter_mut().zip(&counts).zip(&mut samples) {
            let Some(spent) = side.runner.measure(&inputs, *count)? else {
                bail!(
                    "{} stopped answering while it was timed; run `millicore test` on it",
                    side.target.label
                );
            };
            samples.push(per_call(spent, *count * inputs.len() as u64));
        }
    }
    let ratio = match &samples[..] {
        [before, after] => {
            Some(estimate(after.iter().zip(before).map(|(after, before)| after / before).collect()))
        }
        _ => None,
    };
    let growth = growth(&mut sides)?;

    let trial = &sides[sides.len() - 1];
    let too_slow =
        ratio.zip(max_ratio).filter(|(ratio, most)| ratio.value * (1.0 - ratio.noise) > *most);
    let finding = too_slow.map(|(ratio, most)| {
        let message =
            format!("a call costs {:.2} times what it did, and --max-ratio is {most}", ratio.value);
        trial.error(
            "slower",
            message,
            "The difference is larger than the noise of the samples.",
            &inputs[0],
            inputs.len() as u64,
        )
    });
    let includes_overhead = !trial.runner.greeting.millicore_repeats;
    let costs = samples.into_iter().map(estimate).collect();
    Ok(trial.finish(
        Vec::from_iter(finding),
        Vec::new(),
        Benched { costs, ratio, growth, includes_overhead },
    ))
}

/// Everyday inputs to which every side gives a value, so that all do the same work.
fn answered_inputs(sides: &mut [Trial], given: Option<&[Value]>) -> Result<Vec<Value>> {
    let mut inputs = sides[0].inputs(given, [])?;
    if given.is_none() {
        inputs.retain(|input| sides[0].contract.domain().read(input).tier == Tier::Everyday);
        inputs =
            inputs.iter().step_by(inputs.len().div_ceil(MOST_INPUTS).max(1)).cloned().collect();
    }
    for side in sides {
        let mut outcomes = side.runner.call_all(&inputs, true)?.into_iter();
        inputs.retain(|_| match outcomes.next() {
            Some(Outcome::Error { .. }) => given.is_some(),
            outcome => matches!(outcome, Some(Outcome::Value(_))),
        });
    }
    if inputs.is_empty() {
        bail!("nothing to time: no input was answered; run `millicore test` to see why");
    }
    Ok(inputs)
}

/// How many rounds of the inputs take `share` of a sample's time, and what a call then cost.
fn calibrated(trial: &mut Trial, inputs: &[Value], share: f64) -> Result<Option<(u64, f64)>> {
    let is_self_timed = trial.runner.greeting.millicore_repeats;
    let goal = if is_self_timed { SAMPLE } else { PROCESS_SAMPLE }.mul_f64(share);
    let mut count = 1;
    while let Some(spent) = trial.runner.measure(inputs, count)? {
        if spent >= goal {
            return Ok(Some((count, per_call(spent, count * inputs.len() as u64))));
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
            let input = sides[0].contract.domain().admit(Value::string(text));
            let Some(input) = input.filter(|input| sides[0].accepts(input)) else { continue };
            let mut costs = Vec::new();
            for (side, is_over) in sides.iter_mut().zip(&mut is_over) {
                *is_over = *is_over
                    || matches!(
                        side.runner.call_patiently(&input, 1)?,
                        Outcome::OverBudget(_) | Outcome::Died(_)
                    );
                let cost = if *is_over {
                    None
                } else {
                    calibrated(side, std::slice::from_ref(&input), 0.25)?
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
