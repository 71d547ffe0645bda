//! The one finding type, for handlers and for files.

use std::ops::Range;

use crate::contract::cause::Cause;
use crate::contract::{Contract, Severity};
use crate::corpus::Value;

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
    pub(crate) rule: &'static str,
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

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Location {
    pub file: String,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Handler { handler: String, input: Value, count: u64, replay: Option<Vec<String>> },
    File { path: String, excerpt: Excerpt, is_fixable: bool },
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
        self.rule
    }

    /// Whether this fails a check. The other findings are warnings.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The input, what came and what was expected. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn of_cause(cause: &Cause, contract: &Contract, handler: &str) -> Self {
        let witness = &cause.witness;
        Self {
            rule: witness.fault.rule.name(),
            severity: witness.fault.severity,
            message: witness.message(contract),
            why: witness.kind().why().to_owned(),
            help: None,
            location: None,
            subject: Subject::Handler {
                handler: handler.to_owned(),
                input: witness.input.clone(),
                count: cause.count,
                replay: None,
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
