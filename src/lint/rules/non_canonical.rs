//! `0.5` for `500m`. It is off unless it is asked for.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Platform, Problem, Quoting};
use crate::lint::found::Found;
use crate::lint::read::Place;
use crate::quantity::Quantity;

pub(super) static RULE: Rule = Rule {
    name: "non-canonical",
    text: RuleText {
        summary: "A quantity is not in canonical form",
        why: "Kubernetes hands back another text, which GitOps tools see as drift.",
        help: "Write the canonical form, which `--fix` does.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.places.iter().filter_map(problem).collect()
}

fn problem(place: &Place) -> Option<Problem> {
    let field = &place.field;
    let is_stored = field.platform == Platform::Kubernetes && place.spec.reads.is_quantity();
    if !is_stored || field.doubt().is_some() || place.oddity().is_some() {
        return None;
    }
    let value = place.value.filter(|value| *value >= Quantity::ZERO)?;
    let (written, canonical) = (field.node.text()?, value.to_string());
    // A text that has another finding is left for that one's repair.
    let is_sound = written.trim().parse() == Ok(value);
    (written != canonical).then(|| {
        let problem = field.warning(
            format!("{} is stored as \"{canonical}\"", field.shown()),
            "The server hands back the canonical form, which GitOps tools see as endless drift.",
            format!("write \"{canonical}\""),
        );
        problem.repaired_by(field.replacement(&canonical, Quoting::Text).filter(|_| is_sound))
    })
}
