//! A table that text and Markdown each draw in their own way.

use crate::contract::Severity;
use crate::harness::change::Change;

pub(super) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub(super) enum Cell {
    /// Inputs, answers and figures, which keep their characters.
    Code(String),
    Word(String),
    /// A square of the grid. It has a severity if it is a fault.
    Mark {
        word: String,
        severity: Option<Severity>,
    },
    Count(usize),
    Change(Change),
}

impl Table {
    pub fn with_only(&self, columns: &[usize]) -> Self {
        let row = |row: &Vec<Cell>| columns.iter().map(|column| row[*column].clone()).collect();
        let header = columns.iter().map(|column| self.header[*column].clone()).collect();
        Self { header, rows: self.rows.iter().map(row).collect() }
    }
}

impl Cell {
    pub fn text(&self) -> String {
        match self {
            Self::Code(text) | Self::Word(text) | Self::Mark { word: text, .. } => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Change(change) => change.to_string(),
        }
    }
}
