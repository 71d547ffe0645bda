//! Follows an answer on to its destinations.

mod framing;
mod holders;
mod parcel;

pub(super) use holders::Forward;
