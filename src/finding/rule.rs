//! The rules, and what is true of each whatever the finding.

use crate::contract::{AnswerRule, Severity};
use crate::named::named_enum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RuleId {
    Answer(AnswerRule),
    Gate(GateRule),
    /// One of the linter's, which keeps its own list.
    File(&'static str, &'static RuleText),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RuleText {
    pub summary: &'static str,
    pub why: &'static str,
    pub help: &'static str,
}

named_enum! {
    /// What can be wrong with a handler as a whole.
    pub(crate) enum GateRule {
        SnapshotMismatch = "snapshot-mismatch",
        SnapshotIncomplete = "snapshot-incomplete",
        SnapshotStale = "snapshot-stale",
        SnapshotOrphaned = "snapshot-orphaned",
        Slower = "slower",
        NotRun = "not-run",
        NotCompared = "not-compared",
        Interrupted = "interrupted",
    }
}

impl RuleId {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer(rule) => rule.name(),
            Self::Gate(rule) => rule.name(),
            Self::File(name, _) => name,
        }
    }

    pub fn text(self) -> RuleText {
        match self {
            Self::Answer(rule) => answer_text(rule),
            Self::Gate(rule) => rule.text(),
            Self::File(_, text) => *text,
        }
    }
}

impl GateRule {
    pub fn severity(self) -> Severity {
        match self {
            Self::SnapshotStale | Self::SnapshotOrphaned | Self::NotCompared => Severity::Warning,
            _ => Severity::Error,
        }
    }

    pub fn text(self) -> RuleText {
        match self {
            Self::SnapshotMismatch => RuleText {
                summary: "An answer differs from the snapshot",
                why: "Any changed answer fails until it is accepted, so that the snapshot stays true.",
                help: "If the change is meant, run `millicore test --accept` and commit the snapshot.",
            },
            Self::SnapshotIncomplete => RuleText {
                summary: "The snapshot lacks inputs that it should hold",
                why: "It was cut short or edited, or the contract has widened, so a change would go unseen.",
                help: "Restore the snapshot, or record it again with `millicore test --accept`.",
            },
            Self::SnapshotStale => RuleText {
                summary: "The snapshot was recorded under another contract",
                why: "Its rows are still checked, but they no longer say what is right and wrong.",
                help: "Record it again with `millicore test --accept`.",
            },
            Self::SnapshotOrphaned => RuleText {
                summary: "No handler owns a snapshot",
                why: "Nothing is held to it, so a handler that was renamed or removed has left the gate.",
                help: "Rename the snapshot after its handler, or delete it.",
            },
            Self::Slower => RuleText {
                summary: "A call costs more than it did",
                why: "The difference is larger than the noise of the samples.",
                help: "Find the slow commit with `millicore bench --since`, or raise `max-ratio`.",
            },
            Self::NotRun => RuleText {
                summary: "A handler could not be run",
                why: "Nothing about it was checked.",
                help: "Run it alone with `--verbose` to see what was started and what that said.",
            },
            Self::NotCompared => RuleText {
                summary: "A handler was not compared with the base revision",
                why: "A fault that the change brought into it would pass.",
                help: "Judge it with `millicore test`.",
            },
            Self::Interrupted => RuleText {
                summary: "A signal cut the run short",
                why: "The inputs that were not tried may hold faults.",
                help: "Run it again, or give it less `--time` than the job has.",
            },
        }
    }
}

fn answer_text(rule: AnswerRule) -> RuleText {
    match rule {
        AnswerRule::Hang => RuleText {
            summary: "A call does not finish in time",
            why: "One short value can stall the process that reads it.",
            help: "Limit the length and the exponent of the text before any arithmetic.",
        },
        AnswerRule::OutOfMemory => RuleText {
            summary: "A call runs past the memory limit",
            why: "One short value can exhaust the memory of the process that reads it.",
            help: "Limit the length and the exponent of the text before any arithmetic.",
        },
        AnswerRule::WrongValue => RuleText {
            summary: "A valid quantity gets the wrong number",
            why: "The number differs from what the platform reads, and nothing says so.",
            help: "Replay the input, and correct the suffix, fraction or rounding that it shows.",
        },
        AnswerRule::Crash => RuleText {
            summary: "A call crashes",
            why: "The failure is not one that callers would take for a refusal.",
            help: "Check the text first, and refuse it on purpose.",
        },
        AnswerRule::NonFinite => RuleText {
            summary: "The answer is NaN or infinite",
            why: "Such an answer passes most checks and spoils whatever is computed from it.",
            help: "Refuse any result that is not finite.",
        },
        AnswerRule::RefusesValid => RuleText {
            summary: "A valid quantity is refused",
            why: "The platform accepts it, so a valid object breaks the code that reads it.",
            help: "Accept this spelling, or name the inputs that can arrive with `--only`.",
        },
        AnswerRule::WrongType => RuleText {
            summary: "The answer has the wrong type",
            why: "Whatever receives it expects another type.",
            help: "Convert the answer, or name the value that means a refusal with `--refuses-with`.",
        },
        AnswerRule::AcceptsInvalid => RuleText {
            summary: "An invalid quantity gets a number",
            why: "The platform refuses the text, so the number is a guess.",
            help: "Match the whole text against the grammar, and refuse the rest.",
        },
    }
}
