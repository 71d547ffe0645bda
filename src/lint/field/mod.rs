//! A place in a document, and what its platform reads there. Reading has no effects.

mod amount;
mod cursor;
mod defaults;
mod edit;
mod held;
mod placeholder;
mod platform;
mod problem;
mod selector;

pub(super) use amount::Amount;
pub(super) use cursor::{Field, FileNumber, Repeat};
pub(super) use edit::Quoting;
pub(super) use held::Held;
pub(super) use platform::{Doubt, Platform};
pub(super) use problem::Problem;
pub(crate) use selector::Selector;
