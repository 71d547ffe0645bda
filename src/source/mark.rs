//! What probes are asked for, and what they stand for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

/// How much is probed. To wrap an operand can upset a compiler's types, where a mark cannot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    MarksAndOperands,
    Marks,
}

/// One way that a call can go. A probe names it by its place in the program's list.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub file: PathBuf,
    /// The first line that runs only on this way, or else that of the condition.
    pub line: usize,
    /// Otherwise it is the outcome of a part of a condition, which only guides the search.
    pub is_branch: bool,
    /// The mark for the opposite outcome of its condition.
    pub opposite: Option<usize>,
    /// The lines of the function that it is in.
    pub function: RangeInclusive<usize>,
}
