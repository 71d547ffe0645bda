//! What `bench` is asked, and its findings.

use super::growth::Worsening;
use crate::contract::Severity;
use crate::corpus::Case;
use crate::finding::{Against, Finding, Flag, GateRule, Subject};
use crate::harness::findings;
use crate::harness::run::{Estimate, Version};
use crate::harness::trial::Trial;
use crate::printable::printable;

pub(crate) struct Gate<'a> {
    pub given: Option<&'a [Case]>,
    /// The flag, which overrides a handler's key.
    pub max_ratio: Option<f64>,
    /// `--base` or `--since`, with its revision.
    pub revision: Option<Flag>,
}

impl Gate<'_> {
    pub(super) fn limit(&self, trial: &Trial) -> Option<f64> {
        self.max_ratio.or(trial.target.records.as_ref().and_then(|records| records.max_ratio))
    }

    /// An error past the limit. Within it, or with none, a commit that has left the handler slower
    /// gets a warning.
    pub(super) fn of_cost(
        &self,
        trial: &Trial,
        cases: &[Case],
        ratio: Estimate,
        history: &[Version],
    ) -> Option<Finding> {
        let steps = history.iter().filter_map(|it| Some((it, it.slowdown?)));
        let steps =
            steps.map(|(it, step)| format!("{} made it {step:.2} times slower", it.title()));
        let steps = printable(&Vec::from_iter(steps).join(", and "));
        let cost = format!("a call costs {:.2} times what it did", ratio.value);
        let (severity, message) = match self.limit(trial).filter(|most| ratio.is_above(*most)) {
            Some(most) => {
                let cause = match history {
                    _ if !steps.is_empty() => format!(": {steps}"),
                    [_, _, _, ..] => "; it has crept up, with no one commit to blame".to_owned(),
                    _ => String::new(),
                };
                (Severity::Error, format!("{cost}, and max-ratio is {most}{cause}"))
            }
            None if !steps.is_empty() && ratio.is_above(1.0) => {
                (Severity::Warning, format!("{cost}: {steps}"))
            }
            None => return None,
        };
        Some(Finding { severity, ..self.finding(trial, message, &cases[0]) })
    }

    pub(super) fn of_growth(
        &self,
        trial: &Trial,
        Worsening { label, case, ratio }: &Worsening,
    ) -> Finding {
        let what = match ratio {
            Some(ratio) => format!("costs {ratio:.0} times what it did"),
            None => "now runs over budget".to_owned(),
        };
        let finding =
            self.finding(trial, format!("its growth has worsened: a call on {label} {what}"), case);
        Finding {
            why:
                "The cost now rises faster with the input, so one long value can stall its reader."
                    .into(),
            help: Some(
                "limit the length and the exponent of the text before any other work".into(),
            ),
            ..finding
        }
    }

    fn finding(&self, trial: &Trial, message: String, case: &Case) -> Finding {
        let mut finding = findings::of_gate(trial, GateRule::Slower, message, case, 1);
        let limit =
            self.limit(trial).map(|it| Flag { key: "max-ratio", value: Some(it.to_string()) });
        if let Subject::Handler { against, .. } = &mut finding.subject {
            let gate = self.revision.iter().cloned().chain(limit).collect();
            *against = Some(Against::Cost { gate, given: self.given.unwrap_or_default().to_vec() });
        }
        finding
    }
}
