//! Infers a contract from a handler's answers, name and source, even if some answers are wrong.
//!
//! `interview` asks `probes` in up to three rounds. `parsers` and `formatters` propose readings,
//! `score` gives each its points, and `choice` takes the best and says how sure that is.
//! `deciders` does all that for validators and comparisons.

mod advice;
mod answers;
mod choice;
mod clues;
mod deciders;
mod formatters;
mod inference;
mod interview;
mod own_spelling;
mod parsers;
mod probes;
mod recorded;
mod refusal;
mod score;
#[cfg(test)]
mod tests;

pub(crate) use advice::better_terms;
pub(crate) use answers::Answers;
pub(crate) use clues::{Clues, OwnCode};
pub(crate) use inference::Inference;
pub(crate) use interview::{by_name, infer, learn_own_spelling};
pub(crate) use recorded::recover;
