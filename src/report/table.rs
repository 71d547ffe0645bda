//! A table that text and Markdown each draw in their own way.

use crate::harness::change::Change;

pub(super) struct Table {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
}

pub(super) enum Cell {
    /// Inputs, answers and figures, which keep their characters.
    Code(String),
    Count(usize),
    Change(Change),
}

impl Cell {
    pub fn text(&self) -> String {
        match self {
            Self::Code(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Change(change) => change.to_string(),
        }
    }
}
