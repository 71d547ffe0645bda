//! What a handler promises, how one answer is judged, and how a promise is inferred. Pure.

mod answer;
pub(crate) mod cause;
mod decision;
mod diagnosis;
mod draft;
mod expected;
mod failure;
mod fault;
mod grid;
mod habits;
pub(crate) mod infer;
mod judge;
mod misreading;
mod number;
mod outcome;
mod precedent;
#[cfg(feature = "cli")]
mod right;
mod screen;
mod settled;
mod severity;
#[cfg(feature = "cli")]
mod shortcut;
#[cfg(feature = "cli")]
mod slightness;
mod spelling;
mod sums;
mod term;
mod terms;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use draft::Draft;
pub(crate) use failure::Failure;
pub(crate) use fault::{AnswerRule, Fault, Severity};
pub(crate) use grid::{Grid, Mark, Square};
pub(crate) use habits::{Habits, Mishap};
pub(crate) use judge::{has_number, is_deliberate, is_refused, judge};
pub(crate) use number::Number;
pub(crate) use outcome::{Budget, Exception, LONGEST_ANSWER, Outcome, Reply, TOO_LONG};
pub(crate) use precedent::Precedents;
#[cfg(feature = "cli")]
pub(crate) use right::{Right, worth_in_answer, worth_in_unit};
pub(crate) use settled::Settled;
pub(crate) use severity::is_far_off;
#[cfg(feature = "cli")]
pub(crate) use shortcut::Shortcut;
pub(crate) use sums::has_moved_away;
pub(crate) use term::Term;
pub(crate) use terms::{AnswerType, GoesTo, Refusal};
pub use terms::{Does, FedBy, Returns, Round};
