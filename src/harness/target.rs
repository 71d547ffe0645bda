//! A handler and all that the user has said about it.

use std::path::PathBuf;

use crate::adapter::{AnswerPart, Call, Calling, Definition, Handler, Options, Place};
use crate::contract::{Draft, Outcome, Term};
use crate::corpus::{Tag, Takes};
use crate::dialect::Catalogue;
use crate::finding::Flag;
use crate::printable::printable;
use crate::worker::Budgets;

pub(crate) const CONFIGURATION_FILE: &str = "millicore.toml";

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// Its name in `millicore.toml`, or else its spelling.
    pub label: String,
    pub handler: Handler,
    pub options: Options,
    pub place: Place,
    pub draft: Draft,
    /// The dialects that it may be found to read or write.
    pub dialects: Catalogue,
    pub budgets: Budgets,
    /// The settings that came from the command line, which a replay needs again.
    pub flags: Vec<Flag>,
    /// Only a configured handler has one.
    pub records: Option<Records>,
}

impl Target {
    pub(super) fn calling(&self) -> Calling {
        let contract = self.draft.settle();
        Calling {
            is_paired: contract.does.takes_pair(),
            takes_number: contract.takes == Takes::Number,
        }
    }

    /// A sentence with an `--expr`, if the handler wants more arguments than it gets.
    pub(super) fn call_to_try(&self) -> Option<String> {
        let function = self
            .handler
            .function(&self.place)
            .filter(|_| self.options.expr.is_none() && self.options.from.is_none())?;
        let wanted = function.required_parameters();
        let inputs = self.calling().inputs();
        let given = inputs + self.options.args.len() + self.options.kwargs.len();
        let pairs =
            if wanted == 2 && inputs == 1 { ", or --does if both are quantities" } else { "" };
        let flag =
            flag(&self.handler.language.print(&function, &Call::likeliest(&function, inputs))?);
        (wanted > given).then(|| format!("It takes {wanted} arguments. Try {flag}{pairs}."))
    }

    /// The same, if it has answered with an object or a list.
    pub(super) fn part_to_try<'a>(
        &self,
        outcomes: impl IntoIterator<Item = &'a Outcome>,
    ) -> Option<String> {
        let reply = outcomes.into_iter().find_map(|outcome| match outcome {
            Outcome::Answer(reply) if matches!(reply.value.tag, Tag::Other | Tag::List) => {
                Some(reply)
            }
            _ => None,
        })?;
        let number = reply.fields.iter().find(|(_, value)| value.is_number());
        let part = match number.or(reply.fields.first()).map(|(name, _)| name.as_str()) {
            None if reply.value.tag == Tag::List => AnswerPart::Item(0),
            name => AnswerPart::Member {
                name: name.unwrap_or("FIELD").to_owned(),
                of: reply.value.text.clone(),
            },
        };
        let language = self.handler.language;
        let function =
            self.handler.function(&self.place).filter(|_| self.options.from.is_none())?;
        let likeliest =
            || language.print(&function, &Call::likeliest(&function, self.calling().inputs()));
        let expression = language.print_part(
            &function,
            &self.options.expr.clone().or_else(likeliest)?,
            &part,
        )?;
        Some(format!("To judge one part of its answer, try {}.", flag(&expression)))
    }
}

fn flag(expression: &str) -> String {
    format!("--expr '{}'", printable(expression).replace('\'', r"'\''"))
}

/// What `millicore.toml` says of a handler. Its files need not exist yet.
#[derive(Clone, Debug)]
pub(crate) struct Records {
    pub snapshot: PathBuf,
    pub corpus: PathBuf,
    /// Its table in the file.
    pub entry: Definition,
    /// Its contract without the flags of this run.
    pub draft: Draft,
    /// Whether a flag of this run changes that contract.
    pub is_overridden: bool,
    pub leniency: Leniency,
    /// How many times its old cost a call may take before `bench` fails.
    pub max_ratio: Option<f64>,
}

/// What `scan --write` records, so that the next scan agrees with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leniency {
    /// Whether `scan` excuses as much as it does of a handler that has no entry.
    pub is_granted: bool,
    /// Why the contract may be wrong.
    pub doubt: Option<String>,
    /// The other readings that fit, if the doubt is not about the whole contract.
    pub rivals: Vec<Vec<Term>>,
    /// Whether its inputs were narrowed by what its callers pass, which may since have changed.
    pub is_traced: bool,
}
