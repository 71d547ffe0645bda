//! The first step of every command: start the handler, and settle its contract.

use std::collections::HashSet;

use super::target::Target;
use super::trial::Trial;
use crate::contract::Term;
use crate::contract::infer::{self, Inference, Observation};
use crate::error::{Error, Result, bail};
use crate::printable::printable;
use crate::worker::Skip;

/// Without a unit, the handler is asked a few cases and the contract is inferred.
pub(crate) fn open(target: &Target) -> Result<Trial> {
    let mut trial = Trial::start(target)?;
    if target.draft.returns.is_none() {
        let inference = probe(&mut trial)?;
        log::debug!("{}: inferred {}", target.label, Term::spell_all(&inference.terms()));
        trial.adopt(inference);
    }
    if let Some(why) = trial.contract.contradiction() {
        bail!("{}: {why}", printable(&target.label));
    }
    Ok(trial)
}

/// Starts both sides. The contract is inferred from the old one alone, so that a change of unit
/// is a regression.
pub(super) fn open_both(old: &Target, new: &Target) -> Result<(Trial, Trial)> {
    let (old, new) = side_by_side(|| open(old), || Trial::start(new));
    // A fault in the new side matters more than an old side that is merely missing.
    let (mut new, old) = (new.map_err(Error::unexpected)?, old?);
    new.adopt(old.inference.clone());
    Ok((old, new))
}

pub(super) fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    std::thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}

fn probe(trial: &mut Trial) -> Result<Inference> {
    let probes = trial.usable(infer::probes(&trial.target.draft));
    let outcomes = trial.runner.call_all(&probes, Skip::LikelyHangs)?;
    trial.runner.forget_calls();
    let seen: Vec<Observation> = probes.into_iter().zip(outcomes).collect();
    // Folders are left out, since their names say little about one function.
    let spelling = trial.target.handler.to_string();
    let name = spelling.rsplit('/').next().unwrap_or_default();
    infer::infer(&trial.target.draft, name, &seen)
        .ok_or_else(|| inscrutable(&trial.target.label, &seen).into())
}

/// Why no contract could be inferred, with the answers that say most about it.
fn inscrutable(label: &str, seen: &[Observation]) -> String {
    let mut examples: Vec<_> = seen.iter().collect();
    examples.sort_by_key(|(_, outcome)| !outcome.has_returned());
    let mut shown = HashSet::new();
    examples.retain(|(_, outcome)| shown.insert(outcome.stable()));
    let advice = if examples.len() > 2 {
        "Name the unit with --returns. Add --scale if it multiplies, or reads another unit than cores \
         or bytes, and --writes if its answers have a suffix."
    } else {
        "Its answers hardly vary, so the input may not reach it as it expects. See --takes, --dialect, \
         --arg and, for a template, --var (a chart's paths start with `Values.`). To judge it as it is, \
         name its unit with --returns."
    };
    let lines = examples
        .iter()
        .take(5)
        .map(|(case, outcome)| format!("\n    {case} {}", outcome.described()));
    format!(
        "cannot tell which unit {} answers in:{}\n{advice}",
        printable(label),
        lines.collect::<String>()
    )
}
