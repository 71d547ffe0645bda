//! Folds a handler's warnings into one sentence, so that its errors are what is read.

use super::Results;
use super::words::counted;
use crate::finding::{Finding, RuleId, Subject};

/// In characters. With its lead, the sentence fills at most two lines.
const LONGEST: usize = 150;

/// The findings to show one by one, and a sentence for the others.
pub(super) fn fold<'a>(
    results: &Results,
    findings: &'a [Finding],
) -> (Vec<&'a Finding>, Option<String>) {
    // A replay has one finding, and is run to see it.
    let shows_all = results.in_full || results.strict || findings.len() == 1;
    let is_shown =
        |it: &&Finding| shows_all || it.is_error() || !matches!(it.rule, RuleId::Answer(_));
    let (shown, folded): (Vec<_>, Vec<_>) = findings.iter().partition(is_shown);
    (shown, (!folded.is_empty()).then(|| sentence(&folded)))
}

/// Each rule with its inputs, in the findings' order, which has the everyday ones first.
fn sentence(warnings: &[&Finding]) -> String {
    let mut rules: Vec<(&str, Vec<String>)> = Vec::new();
    let (mut length, mut left_out) = (0, 0);
    for warning in warnings {
        let Subject::Handler { case, .. } = &warning.subject else { continue };
        let (input, known) = (case.to_string(), rules.iter().position(|it| it.0 == warning.rule()));
        length += input.len() + 2 + if known.is_some() { 0 } else { warning.rule().len() + 1 };
        match known {
            _ if length > LONGEST => left_out += 1,
            Some(index) => rules[index].1.push(input),
            None => rules.push((warning.rule(), vec![input])),
        }
    }
    let mut parts: Vec<_> =
        rules.iter().map(|(rule, inputs)| format!("{rule} {}", inputs.join(", "))).collect();
    parts.extend((left_out > 0).then(|| format!("{left_out} more")));
    format!("{} (see --all): {}", counted(warnings.len(), "warning"), parts.join("; "))
}
