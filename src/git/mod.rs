//! All that is asked of git. The user's tree, index and stash are only read.

mod base;
mod history;
mod ignored;
mod listing;
mod repository;

pub(crate) use base::{Base, Changes};
pub(crate) use history::{Commit, History};
pub(crate) use ignored::{is_ignored, withhold_ignored};
pub(crate) use listing::{Ignoring, Listed, list};
pub(crate) use repository::Repository;
