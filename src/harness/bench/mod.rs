//! `bench`: a handler's CPU cost per call, how that grows with its input, and how it has changed.

mod gate;
mod growth;
mod history;
mod sampling;

use super::cases;
use super::opening::{open, settle};
use super::run::{Baseline, Benched, Detail, Run, Version};
use super::sides::{Pairing, Sides};
use super::target::Target;
use super::trial::Trial;
use super::unchecked::not_compared;
use crate::contract::Outcome;
use crate::corpus::Case;
use crate::dialect::Tier;
use crate::error::{Result, bail};
use crate::git::History;
use crate::printable::printable;
use crate::worker::Skip;
pub(crate) use gate::Gate;
use history::{Edition, Editions};
use sampling::{Samples, estimate};

const MOST_INPUTS: usize = 32;

pub(crate) fn bench(target: &Target, gate: &Gate) -> Result<Run> {
    let mut trial = open(target)?;
    let cases = everyday_cases(&trial, gate)?;
    let cases = answered(&mut trial, cases, gate)?;
    let samples = sampling::take(&mut [&mut trial], &cases)?;
    let growth = growth::measure(&mut [&mut trial])?;
    let cost = estimate(&samples[0].costs);
    let benched = Benched { cost, baseline: None, growth, history: Vec::new() };
    Ok(trial.finish(Vec::new(), notes(&trial), Detail::Benched(benched)))
}

pub(crate) fn bench_against(pairing: &Pairing, gate: &Gate) -> Result<Run> {
    pairing.compare(|Sides { mut old, mut new }| {
        if let Some(run) = pairing.unless_installed(&old, &new)? {
            return Ok(run);
        }
        let cases = everyday_cases(&old, gate)?;
        let cases = answered(&mut new, answered(&mut old, cases, gate)?, gate)?;
        let samples = sampling::take(&mut [&mut old, &mut new], &cases)?;
        conclude([&mut old, &mut new], [&samples[0], &samples[1]], &cases, Vec::new(), gate)
    })
}

/// `pair` copies the commit at a place in the history, and says how to load the handler there.
pub(crate) fn bench_since<'a>(
    history: &'a History,
    pair: impl Fn(usize) -> Result<Pairing<'a>>,
    gate: &Gate,
) -> Result<Run> {
    let pairing = pair(0)?;
    let mut today =
        Trial::start(&pairing.new).and_then(settle).map_err(|it| pairing.blame_new(it))?;
    let Editions { all, mut notes, mut is_edited } = history::editions(history, pair)?;
    let cases = everyday_cases(&today, gate)?;
    let mut cases = answered(&mut today, cases, gate)?;

    let (mut editions, fewest) = (Vec::new(), cases.len().div_ceil(4));
    let count = all.len();
    for (place, mut edition) in all.into_iter().enumerate() {
        edition.trial.adopt(today.inference.clone());
        let shared = kept(&mut edition.trial, cases.clone(), gate)?;
        edition.trial.runner.rest();
        if shared.len() >= fewest {
            cases = shared;
            editions.push(edition);
        } else {
            is_edited |= place + 1 == count;
            notes.extend(
                edition.commit.map(|it| history::left_out(it, "it answers too few inputs")),
            );
        }
    }
    let Some(first) = editions.first() else {
        return Ok(not_compared(&today.target, "works in no commit yet", "commit it first"));
    };
    if let Some(run) = pairing.unless_installed(&first.trial, &today)? {
        return Ok(run);
    }
    // The working tree stands for the last commit that changed it, unless it has changes of its own.
    let is_unchanged = !is_edited && editions.len() == 1;
    match first.commit.filter(|it| it.id != history.commits[0].id) {
        Some(_) if is_unchanged => {
            return Ok(not_compared(
                &today.target,
                "has had only one version",
                "measure it with `millicore bench`",
            ));
        }
        Some(commit) => {
            notes.push(printable(&format!("the ratios are against {}", commit.title())))
        }
        None => {}
    }
    let commit =
        if is_edited || is_unchanged { None } else { editions.pop().and_then(|it| it.commit) };
    editions.push(Edition { commit, trial: today });

    let mut trials = Vec::from_iter(editions.iter_mut().map(|edition| &mut edition.trial));
    let samples = sampling::take(&mut trials, &cases)?;
    let listed = editions.len() - usize::from(is_unchanged);
    let versions = history::versions(&mut editions[..listed], &samples, &cases)?;
    notes.extend(is_unchanged.then(|| "no commit since then has changed its files".to_owned()));
    let ([old, .., new], [before, .., now]) = (&mut editions[..], &samples[..]) else {
        unreachable!("there is a commit, and the working tree")
    };
    let mut run =
        conclude([&mut old.trial, &mut new.trial], [before, now], &cases, versions, gate)?;
    run.notes.extend(notes);
    Ok(run)
}

/// Holds today's handler against the oldest.
fn conclude(
    [old, new]: [&mut Trial; 2],
    [before, now]: [&Samples; 2],
    cases: &[Case],
    history: Vec<Version>,
    gate: &Gate,
) -> Result<Run> {
    let (cost, ratio) = (estimate(&now.costs), estimate(&now.ratios));
    let growth = growth::measure(&mut [old, new])?;
    let mut findings = Vec::from_iter(gate.of_cost(new, cases, ratio, &history));
    if let Some(most) = gate.limit(new) {
        let worsening = growth::worsening([old, new], &growth, [cost.value, ratio.value], most)?;
        findings.extend(worsening.map(|it| gate.of_growth(new, &it)));
    }
    findings.sort_by_key(|finding| finding.severity);
    let baseline = Some(Baseline { cost: estimate(&before.costs), ratio });
    Ok(new.finish(
        findings,
        notes(new),
        Detail::Benched(Benched { cost, baseline, growth, history }),
    ))
}

fn notes(trial: &Trial) -> Vec<String> {
    let note = "these costs include the worker's own, for reading and replying";
    Vec::from_iter((!sampling::is_self_timed(trial)).then(|| note.to_owned()))
}

fn everyday_cases(trial: &Trial, gate: &Gate) -> Result<Vec<Case>> {
    let mut cases = cases::choose(trial, gate.given, &[])?;
    if gate.given.is_some() {
        return Ok(cases);
    }
    cases.retain(|case| trial.contract.tier_of(case) == Tier::Everyday);
    Ok(cases.iter().step_by(cases.len().div_ceil(MOST_INPUTS).max(1)).cloned().collect())
}

/// Those to which it gives a value, so that all versions do the same work.
fn kept(trial: &mut Trial, mut cases: Vec<Case>, gate: &Gate) -> Result<Vec<Case>> {
    let mut outcomes = trial.runner.call_all(&cases, Skip::LikelyHangs)?.into_iter();
    cases.retain(|_| match outcomes.next() {
        Some(Outcome::Raised(_)) => gate.given.is_some(),
        outcome => outcome.is_some_and(|outcome| outcome.has_returned()),
    });
    Ok(cases)
}

/// The same, where there must be some.
fn answered(trial: &mut Trial, cases: Vec<Case>, gate: &Gate) -> Result<Vec<Case>> {
    let cases = kept(trial, cases, gate)?;
    if cases.is_empty() {
        bail!("nothing to time: no input was answered; run `millicore test` to see why");
    }
    Ok(cases)
}
