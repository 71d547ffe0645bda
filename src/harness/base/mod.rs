//! The old side of `--base`: a scratch copy of a git revision.

mod checkout;
mod dependencies;

pub(crate) use checkout::{Checkout, Extent};
