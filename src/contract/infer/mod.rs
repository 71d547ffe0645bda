//! Infers a contract from a handler's answers, even if some of them are wrong.
//!
//! `probes` picks the inputs, `evidence` measures how well a contract explains the answers, `fit`
//! finds the best unit for one resource, and `choice` decides between the resources.

mod advice;
mod choice;
mod evidence;
mod fit;
mod inference;
mod probes;
mod refusal;
#[cfg(test)]
mod tests;

pub(crate) use advice::better_terms;
pub(crate) use choice::infer;
pub(crate) use evidence::Observation;
pub(crate) use inference::Inference;
pub(crate) use probes::probes;
