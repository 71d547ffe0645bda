//! A fault at some bytes of a file, before it is given a line and a column.

use std::ops::Range;
use std::rc::Rc;

use super::cursor::{Field, FileNumber};
use super::platform::Doubt;
use crate::contract::Severity;
use crate::document::Standing;
use crate::edit::Edit;
use crate::printable::printable;

#[derive(Clone)]
#[must_use]
pub(in crate::lint) struct Problem {
    pub severity: Severity,
    pub file: FileNumber,
    pub span: Range<usize>,
    /// The first byte of another value that it is about.
    pub other_start: Option<usize>,
    pub path: String,
    /// Of the containers and their like that it is in, which say more than their places in a list.
    pub names: String,
    pub object: Option<Rc<str>>,
    pub message: String,
    /// What the platform would do.
    pub why: String,
    pub help: String,
    pub edit: Option<Edit>,
    doubt: Option<Doubt>,
    rests_on_default: bool,
}

impl Field<'_> {
    /// What the platform refuses.
    pub fn error(&self, message: impl AsRef<str>, help: impl AsRef<str>) -> Problem {
        Problem {
            severity: Severity::Error,
            ..self.warning(message, self.platform.refusal(), help)
        }
    }

    /// What the platform accepts, and cannot work. `why` says what becomes of it.
    pub fn unworkable(
        &self,
        message: impl AsRef<str>,
        why: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Problem {
        Problem { severity: Severity::Error, ..self.warning(message, why, help) }
    }

    /// What the platform accepts. `why` says what it does with the value.
    pub fn warning(
        &self,
        message: impl AsRef<str>,
        why: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Problem {
        let is_blank = self.node.text() == Some("") && !self.node.raw().starts_with(['"', '\'']);
        let node =
            if is_blank || self.node.span().is_empty() { self.at_key().node } else { self.node };
        let caution = match self.node.standing() {
            Standing::Anchored => " (it has an anchor, so mind its other uses)",
            _ => "",
        };
        let help = format!("{}{caution}", help.as_ref());
        Problem {
            file: self.file,
            path: self.path(),
            names: self.item_names().collect::<Vec<_>>().join(" "),
            object: self.object.clone(),
            doubt: self.doubt(),
            rests_on_default: self.is_default(),
            ..Problem::at(node.span(), Severity::Warning, [message.as_ref(), why.as_ref(), &help])
        }
    }
}

impl Problem {
    /// A problem that is in no field.
    pub fn at(span: Range<usize>, severity: Severity, [message, why, help]: [&str; 3]) -> Self {
        Self {
            severity,
            file: FileNumber::default(),
            span,
            other_start: None,
            path: String::new(),
            names: String::new(),
            object: None,
            message: printable(message),
            why: printable(why),
            help: printable(help),
            edit: None,
            doubt: None,
            rests_on_default: false,
        }
    }

    pub fn because(self, why: &str) -> Self {
        Self { why: why.to_owned(), ..self }
    }

    pub fn repaired_by(self, edit: Option<Edit>) -> Self {
        Self { edit, ..self }
    }

    /// Makes an error a warning, if there is a reason why the platform accepts the value after all.
    pub fn tolerated(self, why: Option<&str>) -> Self {
        match why {
            Some(why) => Self { severity: Severity::Warning, why: why.to_owned(), ..self },
            None => self,
        }
    }

    /// For a problem between fields, which is no surer than any of them.
    pub fn involving(self, other: &Field) -> Self {
        let rests_on_default = self.rests_on_default || other.is_default();
        let other_start = Some(other.node.span().start);
        Self { doubt: self.doubt.or(other.doubt()), rests_on_default, other_start, ..self }
    }

    /// The problem as it is reported: what is in doubt says so, is a warning and is not repaired.
    pub fn weighed(mut self) -> Self {
        if self.rests_on_default {
            self.message = format!("with the default, {}", self.message);
        }
        if let Some(doubt) = self.doubt.take() {
            if let Some(caveat) = doubt.caveat().filter(|_| self.severity == Severity::Error) {
                self.why = format!("{caveat} {}", self.why);
            }
            (self.severity, self.edit) = (Severity::Warning, None);
        }
        if let Some(initial) = self.why.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        self
    }
}
