//! Groups failing inputs by what makes them fail, so that each cause is reported once and none
//! hides another.
//!
//! `grouping` takes the failures from the plainest to the oddest. The first of a kind founds a
//! cause, `scope` decides which later ones it takes in, and `explanation` puts it into words.

mod explanation;
mod grouping;
mod manner;
mod scope;
#[cfg(test)]
mod tests;

pub(crate) use grouping::{absorb, group, merge, rank};
pub(crate) use scope::Cause;
