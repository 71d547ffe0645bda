//! The old side of `--base`: a scratch copy of a git revision. The user's tree, index and stash are
//! only read.

mod checkout;
mod dependencies;
mod git;

pub(crate) use checkout::Checkout;
pub(super) use git::Repository;
