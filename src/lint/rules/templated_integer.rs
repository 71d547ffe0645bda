//! A template in a key that the Ansible module does not convert.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;
use crate::lint::read::{Flaw, Place};

pub(super) static RULE: Rule = Rule {
    name: "templated-integer",
    text: RuleText {
        summary: "A template fills an integer field",
        why: "Before ansible-core 2.19 it arrives as text, which the API refuses.",
        help: "Build the integer as the finding suggests, or upgrade ansible-core.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.flaws().filter_map(|(place, flaw)| problem(place, flaw)).collect()
}

fn problem(Place { field, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    matches!(flaw, Flaw::Templated).then(|| {
        field.warning(
            format!("`{}` must be an integer, and a template may give a string", field.name()),
            "The module does not convert this key, and before ansible-core 2.19 a template gives \
             text, even with `| int`.",
            "write the number itself, or use ansible-core 2.19 or jinja2_native with `| int`",
        )
    })
}
