//! All that is asked of git. The user's tree, index and stash are only read.

mod base;
mod listing;
mod repository;

pub(crate) use base::{Base, Changes};
pub(crate) use listing::{Ignoring, Listed, ignored_in, list};
pub(crate) use repository::Repository;
