//! The one finding type, for handlers and for files.

use std::ops::Range;

use super::{GateRule, Lowered, RuleId, Trace};
use crate::contract::cause::Cause;
use crate::contract::{FedBy, Grid, Settled, Severity, Term, judge};
use crate::corpus::Case;
use crate::dialect::Tier;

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
    /// Why `scan` makes no error of it.
    pub(crate) lowered: Option<Lowered>,
    /// The line that `scan` takes to be at fault.
    pub(crate) suspect: Option<Suspect>,
    /// Where `scan` saw its input come from, and the answer go.
    pub(crate) trace: Trace,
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
    /// The column after the last character, on the same line.
    pub end_column: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suspect {
    pub file: String,
    pub line: usize,
    /// That line of the source.
    pub source: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Handler {
        handler: String,
        case: Case,
        tier: Tier,
        count: u64,
        /// Whether it is an error that `--fed-by people` would make a warning.
        spares_people: bool,
        /// What `millicore test` needs, beside the handler and the case, to show this again.
        flags: Vec<Flag>,
        /// The replay is a `diff` against this, where a snapshot could make `test` pass.
        against: Option<Against>,
    },
    /// A handler, where no one case shows what is wrong.
    Run { handler: String },
    File {
        /// The file's path from the top of its repository.
        from_top: String,
        /// Such as `Deployment web`.
        object: Option<String>,
        path: String,
        /// Of the lists' items that the path leads through.
        names: String,
        excerpt: Excerpt,
        is_fixable: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Against {
    Revision(String),
    Handler(String),
    /// The replay is a `bench` with these flags, on the inputs that were given, if any were.
    Cost {
        gate: Vec<Flag>,
        given: Vec<Case>,
    },
}

/// A flag of the command, without its dashes. A switch has no value.
#[derive(Clone, Debug, PartialEq)]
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

    pub(crate) fn of_cause(cause: &Cause, contract: &Settled, grid: &Grid, handler: &str) -> Self {
        let witness = &cause.witness;
        let for_people = Settled { fed_by: FedBy::People, ..contract.clone() };
        let fault_for_people = judge(&for_people, &witness.case, &witness.outcome);
        Self {
            rule: RuleId::Answer(witness.fault.rule),
            severity: witness.fault.severity,
            message: witness.message(contract),
            why: cause.why(contract, grid),
            help: None,
            lowered: None,
            suspect: None,
            trace: Trace::default(),
            location: None,
            subject: Subject::Handler {
                handler: handler.to_owned(),
                case: witness.case.clone(),
                tier: witness.tier,
                count: cause.count,
                spares_people: witness.fault.severity == Severity::Error
                    && fault_for_people != Some(witness.fault),
                flags: Vec::new(),
                against: None,
            },
        }
    }

    /// A finding about a handler as a whole.
    pub(crate) fn of_run(rule: GateRule, handler: &str, message: String, help: String) -> Self {
        Self {
            rule: RuleId::Gate(rule),
            severity: rule.severity(),
            message,
            why: rule.text().why.to_owned(),
            help: Some(help),
            lowered: None,
            suspect: None,
            trace: Trace::default(),
            location: None,
            subject: Subject::Run { handler: handler.to_owned() },
        }
    }

    /// The one that shows it, if it is about a handler's answers.
    pub(crate) fn case(&self) -> Option<&Case> {
        if let Subject::Handler { case, .. } = &self.subject { Some(case) } else { None }
    }

    /// Its file as code-scanning services want it, from the top of the repository.
    pub(crate) fn file_from_top(&self) -> Option<&str> {
        match &self.subject {
            Subject::File { from_top, .. } => Some(from_top),
            _ => self.location.as_ref().map(|at| at.file.trim_start_matches("./")),
        }
    }

    /// Whether this tells of a check that did not finish, and not of a fault that one found.
    pub(crate) fn is_breakdown(&self) -> bool {
        matches!(self.rule, RuleId::Gate(GateRule::NotRun | GateRule::Interrupted))
    }

    /// Whether it is about an input that nobody writes by accident.
    pub(crate) fn is_hostile(&self) -> bool {
        matches!((&self.rule, &self.subject), (RuleId::Answer(_), Subject::Handler { tier, .. }) if *tier != Tier::Everyday)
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

impl From<&Term> for Flag {
    fn from(term: &Term) -> Self {
        Self { key: term.key(), value: Some(term.text()) }
    }
}
