//! The rules' names and descriptions, and which of them are on.

use std::collections::BTreeSet;

use crate::finding::RuleText;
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

impl Rule {
    pub(super) fn text(self) -> &'static RuleText {
        match self {
            Self::Syntax => &RuleText {
                summary: "A document does not parse",
                why: "The platform cannot read it, and the rest of it was not checked.",
                help: "Repair the YAML or JSON at this place or just before it.",
            },
            Self::OverLimit => &RuleText {
                summary: "A file is too large or too deep to check",
                why: "It is past a limit on size, nesting or aliases.",
                help: "Split or simplify the file, or ignore it.",
            },
            Self::InvalidQuantity => &RuleText {
                summary: "A quantity is misspelt",
                why: "The platform refuses this spelling.",
                help: "Write it as the message suggests; `millicore explain` shows how a value is read.",
            },
            Self::WrongType => &RuleText {
                summary: "A value has the wrong type",
                why: "The platform wants another type in this field.",
                help: "Add or remove the quotes or the list, which `--fix` does where it is certain.",
            },
            Self::UnknownKey => &RuleText {
                summary: "A key among the resources is unknown",
                why: "The platform refuses or drops it, so the amount is not applied.",
                help: "Correct the spelling of the key, or move it to where it belongs.",
            },
            Self::MissingValue => &RuleText {
                summary: "An amount is missing",
                why: "The platform needs a value here.",
                help: "Give the field a value.",
            },
            Self::Negative => &RuleText {
                summary: "An amount is negative",
                why: "No resource can be granted in a negative amount.",
                help: "Write an amount of zero or more.",
            },
            Self::OutOfRange => &RuleText {
                summary: "An amount is out of range",
                why: "The platform allows only certain values in this field.",
                help: "Write a value in the range that the message names.",
            },
            Self::NotWhole => &RuleText {
                summary: "An amount is not whole",
                why: "This resource comes only in whole units or pages.",
                help: "Round it to a whole number of them.",
            },
            Self::RequestAboveLimit => &RuleText {
                summary: "A request is above its limit",
                why: "More is reserved than may ever be used.",
                help: "Lower the request or raise the limit.",
            },
            Self::Conflict => &RuleText {
                summary: "Two amounts contradict each other",
                why: "They cannot both hold.",
                help: "Change one of the amounts that the message names.",
            },
            Self::FargateSize => &RuleText {
                summary: "Fargate has no such task size",
                why: "It offers only certain pairs of CPU and memory.",
                help: "Use the nearest size, which the finding names.",
            },
            Self::WrongUnit => &RuleText {
                summary: "A suffix does not suit its resource",
                why: "The value is valid, and far from what was probably meant.",
                help: "Use `Mi` or `Gi` for memory, and `m` or no suffix for CPU.",
            },
            Self::MissingUnit => &RuleText {
                summary: "A size seems to lack its unit",
                why: "It is too small to be meant as it is read.",
                help: "Add the suffix, or write the number in the unit of the field.",
            },
            Self::FractionalBytes => &RuleText {
                summary: "A size is not a whole number of bytes",
                why: "Kubernetes stores it in thousandths of a byte.",
                help: "Write a whole number of a smaller unit.",
            },
            Self::ValueChanged => &RuleText {
                summary: "The platform changes this value",
                why: "It is rounded, capped or dropped when it is read.",
                help: "Write a value that the platform keeps as it is.",
            },
            Self::NoDigits => &RuleText {
                summary: "A quantity has no digits",
                why: "Kubernetes reads it as zero.",
                help: "Put the number before the suffix.",
            },
            Self::Octal => &RuleText {
                summary: "A number is read as octal",
                why: "YAML takes an unquoted number with a leading zero for octal.",
                help: "Remove the leading zeros.",
            },
            Self::DuplicateKey => &RuleText {
                summary: "A key is given twice",
                why: "Only one of the values is used.",
                help: "Keep the one that is meant.",
            },
            Self::UndocumentedSpelling => &RuleText {
                summary: "A spelling is not documented",
                why: "It may work today, and nothing promises that it will.",
                help: "Write the documented form that the finding names.",
            },
            Self::TemplatedInteger => &RuleText {
                summary: "A template fills an integer field",
                why: "Before ansible-core 2.19 it arrives as text, which the API refuses.",
                help: "Build the integer as the finding suggests, or upgrade ansible-core.",
            },
            Self::NonCanonical => &RuleText {
                summary: "A quantity is not in canonical form",
                why: "Kubernetes hands back another text, which GitOps tools see as drift.",
                help: "Write the canonical form, which `--fix` does.",
            },
        }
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
