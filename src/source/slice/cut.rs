//! A slice as it is spelt, and as it has been cut out.

use super::landing::RETURN;
use crate::edit::Edit;
use crate::source::model::{Expr, Span};
use crate::vocabulary::RESOURCES;
use crate::words::Words;

/// With the definition that it is in, this names a slice wherever its lines move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slice {
    pub from: String,
    pub to: String,
}

impl Slice {
    pub fn returns(&self) -> bool {
        self.to == RETURN
    }

    /// What it would be called as a function, as in `memory to gib`. An expression has no name, and
    /// what is returned has that of its definition.
    pub fn name(&self, definition: &str) -> String {
        let last = |path: &str| {
            let mut keys = path
                .rsplit(['.', '[', '(', ',', ':'])
                .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
            let is_telling = |key: &&str| RESOURCES.has_word_of(&Words::of(key));
            keys.clone().find(is_telling).or(keys.next()).unwrap_or_default().to_owned()
        };
        match self.to.as_str() {
            RETURN => format!("{} {}", last(&self.from), last(definition)),
            to if to.contains(['(', ' ']) => format!("{} to", last(&self.from)),
            to => format!("{} to {}", last(&self.from), last(to)),
        }
    }
}

/// A place that may be a handler, whether or not it can be cut out.
pub(crate) struct Proposal {
    pub definition: String,
    pub slice: Slice,
    /// A value of the model, with the byte at which it is read.
    pub input: (Expr, usize),
    /// Where it would be, if it cannot be cut out.
    pub span: Span,
    /// The error is the reason why it cannot be.
    pub cut: Result<Cut, String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub purpose: Purpose,
    /// The name of the new function.
    pub function: &'static str,
    /// That function. In a template it is an `--expr`.
    pub code: String,
    /// What adds it to its file.
    pub edits: Vec<Edit>,
    /// From its first statement to its last.
    pub span: Span,
    pub input: (Expr, usize),
    /// The call or the path whose value is the answer, with its byte.
    pub answer: (Expr, usize),
    pub usage: Usage,
    /// Whether the answer has the suffix that the source writes after that value.
    pub has_suffix: bool,
    /// Whether it is reached only under a condition that is about something else.
    pub is_conditional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Purpose {
    ReadsText,
    /// It asks a library's quantity for its number.
    ReadsQuantity,
    /// It puts this suffix after a number.
    Writes {
        suffix: String,
        may_be_fraction: bool,
    },
    /// With the texts that its field's description and default offer.
    Validates {
        offered: Vec<String>,
    },
}

/// What the statement that has the answer does with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Usage {
    AddsUp,
    /// With another that is read in the same way.
    Compares,
    Other,
}
