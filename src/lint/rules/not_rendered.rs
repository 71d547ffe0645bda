//! A chart or an overlay that `--render` could not check.

use super::rule::Rule;
use crate::contract::Severity;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::{Found, NotRendered};

pub(super) static RULE: Rule = Rule {
    name: "not-rendered",
    text: RuleText {
        summary: "A chart or an overlay does not render",
        why: "What it deploys was not checked.",
        help: "Give it what it lacks, or render it yourself and pipe the output in.",
    },
    check,
};

const LONGEST_WORDS: usize = 600;

fn check(found: &Found) -> Vec<Problem> {
    let Some(NotRendered { is_chart, words }) = &found.not_rendered else { return Vec::new() };
    // Helm's words for a template that no values can make work.
    let is_broken = *is_chart && words.contains("parse error ");
    let (what, help) = match is_chart {
        true if is_broken => ("chart", "correct the template at that line"),
        true => (
            "chart",
            "run `helm dependency build`; if it needs values, pipe in `helm template -f FILE`",
        ),
        false => ("overlay", "make it build offline, or pipe in `kustomize build`"),
    };
    // Warnings come before the error.
    let last = words.split_once("Error: ").map_or(words.as_str(), |(_, error)| error);
    let words: String = last.chars().take(LONGEST_WORDS).collect();
    let message = format!("this {what} does not render: {words}");
    let severity = if is_broken { Severity::Error } else { Severity::Warning };
    vec![Problem::at(0..0, severity, [&message, RULE.text.why, help])]
}
