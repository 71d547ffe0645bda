//! The first step of every command: start the handler, and settle its contract.

use std::collections::HashSet;

use super::target::Target;
use super::trial::Trial;
use crate::contract::infer::{self, Inference, Observation};
use crate::contract::{Outcome, Term};
use crate::error::{Result, bail};
use crate::printable::printable;
use crate::worker::Skip;

/// Without a unit, the handler is asked a few cases and the contract is inferred.
pub(crate) fn open(target: &Target) -> Result<Trial> {
    settle(Trial::start(target)?)
}

/// The same for a handler that has started.
pub(super) fn settle(mut trial: Trial) -> Result<Trial> {
    let target = trial.target.clone();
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
    let has_hung = seen.iter().any(|(_, outcome)| matches!(outcome, Outcome::OverBudget(_)));
    let advice = if has_hung && !seen.iter().any(|(_, outcome)| outcome.has_returned()) {
        "It answered nothing in time. Raise --cpu-limit if it is only slow, or name its unit with \
         --returns to have the hang reported."
    } else if examples.len() > 2 {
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
