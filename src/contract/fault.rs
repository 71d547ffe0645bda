//! The ways in which an answer can be wrong, and how much each matters.

use crate::named::named_enum;

named_enum! {
    /// Worst first.
    pub(crate) enum AnswerRule {
        Hang = "hang",
        OutOfMemory = "out-of-memory",
        WrongValue = "wrong-value",
        Crash = "crash",
        NonFinite = "non-finite",
        RefusesValid = "refuses-valid",
        WrongType = "wrong-type",
        AcceptsInvalid = "accepts-invalid",
    }
}

named_enum! {
    /// Worst first.
    pub(crate) enum Severity {
        Error = "error",
        Warning = "warning",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    pub severity: Severity,
    pub rule: AnswerRule,
}
