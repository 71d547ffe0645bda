//! Times versions of a handler by turns, so that a change in the machine's load falls on all alike.

use std::time::Duration;

use crate::corpus::Case;
use crate::error::{Result, bail};
use crate::harness::run::Estimate;
use crate::harness::trial::Trial;
use crate::worker::timing::measure;

/// Each pass has new workers, since two processes of the same code can differ by a tenth.
const PASSES: usize = 9;
/// If the driver times itself: how much CPU one sample takes, and how many a pass has.
const SAMPLE: Duration = Duration::from_millis(6);
const SAMPLES_IN_A_PASS: usize = 6;
/// Otherwise a whole process is timed, once in each pass, and its start-up is noise.
const PROCESS_SAMPLE: Duration = Duration::from_millis(200);
/// How many versions have a worker at one time, beside the first.
const MOST_AT_ONCE: usize = 12;

/// One version's figure in each pass.
#[derive(Clone, Default)]
pub(super) struct Samples {
    /// Nanoseconds a call.
    pub costs: Vec<f64>,
    /// That cost over the first version's, which was timed beside it.
    pub ratios: Vec<f64>,
}

/// For each of `sides`.
pub(super) fn take(sides: &mut [&mut Trial], cases: &[Case]) -> Result<Vec<Samples>> {
    let mut rounds = Vec::new();
    for side in sides.iter_mut() {
        rounds.push(calibrated(side, cases, 1.0)?.map_or(1, |(count, _)| count));
        side.runner.rest();
    }
    let later = Vec::from_iter(1..sides.len());
    let mut groups = Vec::from_iter(later.chunks(MOST_AT_ONCE).map(|it| [&[0], it].concat()));
    groups.extend(later.is_empty().then(|| vec![0]));

    let mut samples = vec![Samples::default(); sides.len()];
    for group in (0..PASSES).flat_map(|_| &groups) {
        let costs = least_costs(sides, group, &rounds, cases)?;
        for (place, cost) in group.iter().zip(&costs) {
            samples[*place].costs.push(*cost);
            samples[*place].ratios.push(cost / costs[0]);
        }
    }
    Ok(samples)
}

/// One pass. Other work on the machine only ever adds to a sample, so the least is the truest.
fn least_costs(
    sides: &mut [&mut Trial],
    group: &[usize],
    rounds: &[u64],
    cases: &[Case],
) -> Result<Vec<f64>> {
    let count = if is_self_timed(sides[0]) { SAMPLES_IN_A_PASS } else { 1 };
    let mut least = vec![f64::MAX; group.len()];
    for _ in 0..count {
        for (least, &place) in least.iter_mut().zip(group) {
            let side = &mut sides[place];
            let Some(spent) = measure(&mut side.runner, cases, rounds[place])? else {
                let label = &side.target.label;
                bail!("{label} stopped answering while it was timed; run `millicore test` on it");
            };
            *least = least.min(per_call(spent, rounds[place] * cases.len() as u64));
        }
    }
    group.iter().for_each(|place| sides[*place].runner.rest());
    Ok(least)
}

pub(super) fn is_self_timed(trial: &Trial) -> bool {
    trial.runner.greeting().millicore_repeats
}

/// How many rounds of the inputs take `share` of a sample's time, and what a call then cost.
pub(super) fn calibrated(
    trial: &mut Trial,
    cases: &[Case],
    share: f64,
) -> Result<Option<(u64, f64)>> {
    let goal = if is_self_timed(trial) { SAMPLE } else { PROCESS_SAMPLE }.mul_f64(share);
    let mut count = 1;
    while let Some(spent) = measure(&mut trial.runner, cases, count)? {
        // A first call may have a one-off cost, which would pass for a whole sample.
        let spent = match count == 1 && spent >= goal && is_self_timed(trial) {
            true => measure(&mut trial.runner, cases, count)?.unwrap_or(spent),
            false => spent,
        };
        if spent >= goal {
            return Ok(Some((count, per_call(spent, count * cases.len() as u64))));
        }
        count = (count as f64 * (1.3 * goal.div_duration_f64(spent)).clamp(2.0, 16.0)) as u64;
    }
    Ok(None)
}

fn per_call(spent: Duration, calls: u64) -> f64 {
    spent.as_nanos().max(1) as f64 / calls as f64
}

/// The median, and half the spread of the middle half.
pub(super) fn estimate(samples: &[f64]) -> Estimate {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    let quartile = |which: usize| samples[(samples.len() - 1) * which / 4];
    Estimate { value: quartile(2), noise: (quartile(3) - quartile(1)) / 2.0 / quartile(2) }
}

/// What the later of two versions costs, over the earlier.
pub(super) fn ratio(earlier: &mut Trial, later: &mut Trial, cases: &[Case]) -> Result<Estimate> {
    Ok(estimate(&take(&mut [earlier, later], cases)?[1].ratios))
}
