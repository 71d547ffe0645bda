//! Reads a field as its platform does, and notes what is amiss. The rules put that into words.

mod aws;
mod compose;
mod kubernetes;
mod place;
mod platform;
mod spelt;

pub(super) use kubernetes::stored;
pub(super) use place::{Flaw, Oddity, Place};
pub(super) use platform::read;
