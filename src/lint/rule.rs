//! The rules' names, and which of them are on. `docs/lint.md` describes each.

use std::collections::BTreeSet;

use crate::named::named_enum;

named_enum! {
    pub(crate) enum Rule {
        Syntax = "syntax",
        OverLimit = "over-limit",
        InvalidQuantity = "invalid-quantity",
        WrongType = "wrong-type",
        UnknownKey = "unknown-key",
        MissingValue = "missing-value",
        Negative = "negative",
        OutOfRange = "out-of-range",
        NotWhole = "not-whole",
        RequestAboveLimit = "request-above-limit",
        Conflict = "conflict",
        FargateSize = "fargate-size",
        WrongUnit = "wrong-unit",
        MissingUnit = "missing-unit",
        FractionalBytes = "fractional-bytes",
        ValueChanged = "value-changed",
        NoDigits = "no-digits",
        Octal = "octal",
        DuplicateKey = "duplicate-key",
        UndocumentedSpelling = "undocumented-spelling",
        TemplatedInteger = "templated-integer",
        NonCanonical = "non-canonical",
    }
}

#[derive(Clone)]
pub(crate) struct Rules {
    off: BTreeSet<Rule>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { off: BTreeSet::from([Rule::NonCanonical]) }
    }
}

impl Rules {
    pub fn set(&mut self, rule: Rule, is_on: bool) {
        if is_on {
            self.off.remove(&rule)
        } else {
            self.off.insert(rule)
        };
    }

    pub(super) fn is_on(&self, rule: Rule) -> bool {
        !self.off.contains(&rule)
    }
}

/// Whether a line has `# millicore: ignore`, alone or before a list of rules that holds this one.
pub(super) fn is_ignored_by(line: &str, rule: Rule) -> bool {
    let comment =
        || line.split_once('#')?.1.split_once("millicore:")?.1.trim_start().strip_prefix("ignore");
    comment().is_some_and(|rest| match rest.trim_start().strip_prefix('[') {
        Some(list) => {
            list.split(']').next().unwrap_or(list).split(',').any(|name| name.trim() == rule.name())
        }
        None => true,
    })
}
