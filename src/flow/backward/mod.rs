//! Follows a value back to its origins. Each file takes one kind of step.

mod calls;
mod parameters;
mod state;
mod values;
mod variables;

pub(super) use state::Backward;
