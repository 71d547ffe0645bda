//! What the template is given. Each text is plain, and safe to print.

use serde::Serialize;

use super::chart::Chart;
use super::listing::Source;
use crate::contract::Severity;
use crate::harness::change::Change;
use crate::report::table::{self, Cell};

#[derive(Serialize)]
pub(in crate::report) struct Page {
    pub command: &'static str,
    pub verdict: &'static str,
    pub summary: String,
    pub errors: Vec<String>,
    pub cards: Vec<Card>,
}

/// A handler, a file, or a part of the run that belongs to neither.
#[derive(Default, Serialize)]
pub(in crate::report) struct Card {
    pub title: String,
    /// Whether the title is a name or a path, and not words of ours.
    pub is_code: bool,
    pub verdict: Option<&'static str>,
    pub summary: String,
    /// The first line of its definition.
    pub source: String,
    pub findings: Vec<Fault>,
    /// Warnings that the reader must unfold.
    pub folded: Vec<Fault>,
    pub facts: Vec<(&'static str, String)>,
    /// Each line of a diff, after its class of the style sheet.
    pub diff: Vec<(&'static str, String)>,
    pub sentences: Vec<String>,
    pub chart: Option<Chart>,
    pub tables: Vec<Table>,
    pub listings: Vec<Source>,
    pub notes: Vec<String>,
    pub command: String,
}

#[derive(Default, Serialize)]
pub(in crate::report) struct Fault {
    pub severity: &'static str,
    pub rule: String,
    pub message: String,
    pub place: String,
    /// A line of the file: what comes before the value, the value, and what comes after.
    pub excerpt: Option<[String; 3]>,
    pub details: Vec<String>,
    /// The place of the line at fault, and that line.
    pub suspect: Option<[String; 2]>,
    pub help: Option<String>,
    pub replay: Option<String>,
}

#[derive(Serialize)]
pub(in crate::report) struct Table {
    caption: &'static str,
    header: Vec<String>,
    rows: Vec<Vec<Square>>,
}

#[derive(Serialize)]
struct Square {
    text: String,
    /// A class of the style sheet.
    look: &'static str,
}

impl Table {
    pub(super) fn new(caption: &'static str, table: &table::Table) -> Self {
        let square =
            |cell: &Cell| Square { text: cell.text().trim().to_owned(), look: look_of(cell) };
        let rows = table.rows.iter().map(|row| row.iter().map(square).collect()).collect();
        Self { caption, header: table.header.clone(), rows }
    }
}

fn look_of(cell: &Cell) -> &'static str {
    match cell {
        Cell::Code(_) => "code",
        Cell::Count(_) => "count",
        Cell::Mark { severity: Some(Severity::Error), .. } | Cell::Change(Change::Regressed) => {
            "bad"
        }
        Cell::Mark { severity: Some(Severity::Warning), .. } | Cell::Change(Change::StillWrong) => {
            "doubtful"
        }
        Cell::Mark { severity: None, .. } | Cell::Change(Change::Fixed) => "good",
        Cell::Word(_) | Cell::Change(_) => "word",
    }
}
