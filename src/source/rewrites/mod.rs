//! Small edits that may mend a handler, each worded as the code around it is. Nothing here knows
//! whether an edit is right: `repair` runs them.
//!
//! An `extent` is the code that may be edited. `cases` and `scaling` are about suffixes and their
//! factors, and `casts`, `widening` and `patterns` about the number before the suffix.

mod cases;
mod casts;
mod copying;
mod extent;
mod factor;
mod guards;
mod imports;
mod literals;
mod nodes;
mod opening;
mod patterns;
mod rewrite;
mod scaling;
mod suffixes;
mod widening;

pub(crate) use extent::{Extent, Start};
pub(crate) use rewrite::{Forms, Rewrite, Worths};
