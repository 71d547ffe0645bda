//! Judges a Rust closure in the caller's own process. This is the public `check` module.

mod answer;
mod contract;
mod input;
mod report;

pub use answer::Answer;
pub use contract::Contract;
pub use input::Input;
pub use report::Report;
