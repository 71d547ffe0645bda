//! `0.5 vCPU` in ECS, and `1_000` in Compose.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Platform, Problem};
use crate::lint::found::Found;
use crate::lint::read::{Flaw, Place};
use crate::quantity::Quantity;

pub(super) static RULE: Rule = Rule {
    name: "undocumented-spelling",
    text: RuleText {
        summary: "A spelling is not documented",
        why: "It may work today, and nothing promises that it will.",
        help: "Write the documented form that the finding names.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.flaws().filter_map(|(place, flaw)| problem(place, flaw)).collect()
}

fn problem(Place { field, value, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    matches!(flaw, Flaw::Undocumented).then(|| match field.platform {
        Platform::Compose => field.warning(
            format!("{} is spelt as in Go", field.shown()),
            "Compose accepts it only because Go's float parser does.",
            "write it in plain decimal digits",
        ),
        _ => field.warning(
            format!("AWS does not document the spelling {}", field.shown()),
            "Whether ECS accepts it is not known, and cfn-lint refuses it on Fargate.",
            match value.and_then(Quantity::whole) {
                Some(units) => format!("write \"{units}\""),
                None => "write a whole number".to_owned(),
            },
        ),
    })
}
