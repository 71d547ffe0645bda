//! What a handler promises, how one answer is judged, and how a promise is inferred. Pure.

mod answer;
pub(crate) mod cause;
mod diagnosis;
mod draft;
mod expected;
mod failure;
mod fault;
mod habits;
pub(crate) mod infer;
mod judge;
mod number;
mod outcome;
mod precedent;
mod settled;
mod terms;
#[cfg(test)]
mod testing;

pub(crate) use draft::{Draft, Term};
pub(crate) use failure::Failure;
pub(crate) use fault::{AnswerRule, Fault, Severity};
pub(crate) use habits::{Habits, Mishap};
pub(crate) use judge::judge;
pub(crate) use number::Number;
pub(crate) use outcome::{Budget, Exception, LONGEST_ANSWER, Outcome, Reply};
pub(crate) use precedent::Precedents;
pub(crate) use settled::Settled;
pub(crate) use terms::{AnswerType, Refusal};
pub use terms::{Returns, Round};
