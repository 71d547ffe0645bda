//! The one finding type, for handlers and for files.

use std::ops::Range;

use crate::contract::cause::Cause;
use crate::contract::{AnswerRule, Settled, Severity, Term};
use crate::corpus::Case;
use crate::named::named_enum;

/// One cause of wrong answers, with the simplest input that shows it.
///
/// ```
/// use millicore::check::{Contract, Returns};
///
/// let report = Contract::returning(Returns::Cores).check_input("1.5", |text| text.parse::<u32>());
/// let finding = &report.findings()[0];
/// assert!(finding.is_error());
/// assert_eq!(finding.rule(), "refuses-valid");
/// assert!(finding.message().ends_with("expected 1.5"));
/// ```
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) rule: RuleId,
    pub(crate) severity: Severity,
    /// What is wrong, on one line.
    pub(crate) message: String,
    /// Why it matters, or what the platform would do.
    pub(crate) why: String,
    /// What to do about it.
    pub(crate) help: Option<String>,
    /// The value at fault, or the handler's definition.
    pub(crate) location: Option<Location>,
    pub(crate) subject: Subject,
}

/// The rule that a finding is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RuleId {
    Answer(AnswerRule),
    Gate(GateRule),
    /// One of the linter's, which keeps its own list.
    File(&'static str),
}

named_enum! {
    /// What can be wrong with a handler as a whole.
    pub(crate) enum GateRule {
        SnapshotMismatch = "snapshot-mismatch",
        Slower = "slower",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Location {
    pub file: String,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Handler {
        handler: String,
        case: Case,
        count: u64,
        /// What `millicore test` needs, beside the handler and the case, to show this again.
        flags: Vec<Flag>,
    },
    File {
        path: String,
        excerpt: Excerpt,
        is_fixable: bool,
    },
}

/// A flag of the command, without its dashes. A switch has no value.
#[derive(Clone, Debug)]
pub(crate) struct Flag {
    pub key: &'static str,
    pub value: Option<String>,
}

/// A source line that is safe to print, and the bytes of it to underline.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    pub text: String,
    pub underlined: Range<usize>,
}

impl Finding {
    /// The rule's name, such as `wrong-value`, `refuses-valid` or `crash`.
    pub fn rule(&self) -> &str {
        self.rule.name()
    }

    /// Whether this fails a check. The other findings are warnings.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The input, what came and what was expected. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn of_cause(cause: &Cause, contract: &Settled, handler: &str) -> Self {
        let witness = &cause.witness;
        Self {
            rule: RuleId::Answer(witness.fault.rule),
            severity: witness.fault.severity,
            message: witness.message(contract),
            why: witness.blame().why().to_owned(),
            help: None,
            location: None,
            subject: Subject::Handler {
                handler: handler.to_owned(),
                case: witness.case.clone(),
                count: cause.count,
                flags: Vec::new(),
            },
        }
    }

    /// The message, with how many inputs share the cause or where in its document the value is.
    pub(crate) fn headline(&self) -> String {
        match &self.subject {
            Subject::Handler { count: count @ 2.., .. } => {
                format!("{} ({count} inputs)", self.message)
            }
            _ => self.message.clone(),
        }
    }
}

impl RuleId {
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer(rule) => rule.name(),
            Self::Gate(rule) => rule.name(),
            Self::File(name) => name,
        }
    }
}

impl GateRule {
    pub fn why(self) -> &'static str {
        match self {
            Self::SnapshotMismatch => {
                "Any changed answer fails until it is accepted, so that the snapshot stays true."
            }
            Self::Slower => "The difference is larger than the noise of the samples.",
        }
    }
}

impl From<&Term> for Flag {
    fn from(term: &Term) -> Self {
        Self { key: term.key(), value: Some(term.text()) }
    }
}
