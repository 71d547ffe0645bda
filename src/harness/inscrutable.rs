//! Why no contract could be inferred, with the answers that say most about it and what to try.

use std::collections::HashSet;

use super::target::Target;
use crate::contract::infer::Answers;
use crate::contract::{Does, Outcome};
use crate::corpus::Tag;
use crate::printable::printable;

/// The inputs whose answers tell a reader most.
const EXAMPLES: [&str; 5] = ["100m", "6", "1.5", "1Gi", "128M"];

pub(super) fn inscrutable(target: &Target, answers: &Answers) -> String {
    let mut examples: Vec<_> = answers.0.iter().collect();
    examples.sort_by_key(|(case, outcome)| {
        (!outcome.has_returned(), !EXAMPLES.contains(&&*case.input.text))
    });
    let mut shown = HashSet::new();
    examples.retain(|(_, outcome)| shown.insert(outcome.stable()));
    let outcomes: Vec<&Outcome> = examples.iter().map(|(_, outcome)| *outcome).collect();
    let lines = examples
        .iter()
        .take(5)
        .map(|(case, outcome)| format!("\n    {case} {}", outcome.described()));
    let label = printable(&target.label);
    let question = match target.draft.does.unwrap_or_default().gives_amount() {
        true => format!("which unit {label} answers in"),
        false => format!("what {label} reads"),
    };
    format!("cannot tell {question}:{}\n{}", lines.collect::<String>(), advice(target, &outcomes))
}

/// `outcomes` has one of each kind.
fn advice(target: &Target, outcomes: &[&Outcome]) -> String {
    let does = target.draft.does.unwrap_or_default();
    let has_hung = outcomes.iter().any(|outcome| matches!(outcome, Outcome::OverBudget(_)));
    let has_decided = outcomes.iter().any(|it| it.value().is_some_and(|it| it.tag == Tag::Boolean));
    let to_try = target.call_to_try().or_else(|| target.part_to_try(outcomes.iter().copied()));
    if has_hung && !outcomes.iter().any(|outcome| outcome.has_returned()) {
        "It answered nothing in time. Raise --cpu-limit if it is only slow, or name its unit with \
         --returns to have the hang reported."
            .into()
    } else if does == Does::Validate && outcomes.len() > 1 {
        "It neither refuses junk nor answers false. If it says no in another way, as by a message or \
         a list of faults, make true or false of that with --expr. If it means to let junk through, add \
         --refuses-with false."
            .into()
    } else if target.options.pick.is_some()
        && outcomes.iter().all(|it| it.value().is_none_or(|it| it.tag == Tag::Null))
    {
        "The pattern of --pick matched none of its answers. To see one, run without --pick and with \
         --returns base --input 1."
            .into()
    } else if let Some(proposal) = to_try {
        proposal
    } else if !does.gives_amount() {
        "Its answers never vary, so the input may not reach it as it expects; see --expr. To judge \
         it as it is, name the resource with --reads."
            .into()
    } else if has_decided && !does.takes_pair() {
        "If it says whether a text is a quantity, add --does validate.".into()
    } else if outcomes.len() > 2 && outcomes.iter().any(|outcome| outcome.has_returned()) {
        "Name the unit with --returns. Add --scale if it multiplies, --given if it takes a plain \
         number, --writes if its answers have a suffix, and --pick if they are inside a longer text."
            .into()
    } else {
        "Its answers hardly vary, so the input may not reach it as it expects. If it takes an \
         object, make one around `value` with --expr. See also --takes, --dialect, --arg and, for a \
         template, --var (a chart's paths start with `Values.`). To judge it as it is, name its unit \
         with --returns."
            .into()
    }
}
