//! The before/after table: inputs that changed in the same way share a row.

use super::table::{Cell, Table};
use crate::contract::{Outcome, Severity};
use crate::harness::change::{Change, Row, Side};

const MOST_ROWS: usize = 10;
/// The widths of the input column and of an answer's, which keep the table within 100 columns.
const INPUTS_WIDTH: usize = 36;
const ANSWERS_WIDTH: usize = 19;

/// The table, and how many inputs no row stands for.
pub(super) fn of(
    rows: &[Row],
    [before, after]: [&'static str; 2],
    in_full: bool,
) -> (Table, usize) {
    let mut groups: Vec<Vec<&Row>> = Vec::new();
    // A skipped input says nothing that the input which hung does not.
    let is_told = |row: &&Row| {
        in_full || (row.before.outcome != Outcome::Skipped && row.after.outcome != Outcome::Skipped)
    };
    for row in rows.iter().filter(is_told) {
        match groups.iter_mut().find(|group| !in_full && is_alike(group[0], row)) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    let mut left_out = 0;
    while !in_full && groups.len() > MOST_ROWS {
        let least = (1..groups.len()).rev().min_by_key(|index| importance(groups[*index][0]));
        left_out += groups.remove(least.unwrap_or(0)).len();
    }
    groups.sort_by_key(|group| group[0].change);
    let rows = groups.iter().map(|group| cells(group, in_full)).collect();
    let table = Table {
        header: ["Input", before, after, "Change", "Count"].map(String::from).into(),
        rows,
    };
    (table, left_out)
}

/// Answers share a row whatever their values. Other outcomes do if they are shown alike.
#[derive(PartialEq)]
enum Look {
    Answer { is_wrong: bool },
    Word(String),
}

fn is_alike(a: &Row, b: &Row) -> bool {
    let look = |side: &Side| {
        if side.outcome.has_returned() {
            Look::Answer { is_wrong: side.fault.is_some() }
        } else {
            Look::Word(side.outcome.to_string())
        }
    };
    a.change == b.change && look(&a.before) == look(&b.before) && look(&a.after) == look(&b.after)
}

fn importance(row: &Row) -> u8 {
    let has_error = |side: &Side| side.fault.is_some_and(|fault| fault.severity == Severity::Error);
    match row.change {
        Change::Regressed if has_error(&row.after) => 5,
        Change::Fixed if has_error(&row.before) && row.after.fault.is_none() => 4,
        Change::Regressed => 3,
        Change::Fixed | Change::Changed => 2,
        Change::StillWrong => 1,
        Change::Same => 0,
    }
}

/// As many of a group's first inputs as fit.
fn cells(group: &[&Row], in_full: bool) -> Vec<Cell> {
    let columns = |count: usize| {
        let list = |cell: fn(&Row) -> String| {
            let cells: Vec<_> = group[..count].iter().map(|row| cell(row)).collect();
            if cells.iter().all(|cell| *cell == cells[0]) {
                cells[0].clone()
            } else {
                cells.join(", ")
            }
        };
        [
            list(|row| row.case.to_string()),
            list(|row| row.before.outcome.to_string()),
            list(|row| row.after.outcome.to_string()),
        ]
    };
    let widths = [INPUTS_WIDTH, ANSWERS_WIDTH, ANSWERS_WIDTH];
    let fits =
        |count: &usize| columns(*count).iter().zip(widths).all(|(cell, width)| cell.len() <= width);
    let shown = columns((2..=group.len().min(5)).take_while(fits).last().unwrap_or(1));
    let cut = |(cell, width): (String, usize)| match cell.char_indices().nth(width - 3) {
        Some((at, _)) if !in_full && cell.chars().count() > width => format!("{}...", &cell[..at]),
        _ => cell,
    };
    shown
        .into_iter()
        .zip(widths)
        .map(cut)
        .map(Cell::Code)
        .chain([Cell::Change(group[0].change), Cell::Count(group.len())])
        .collect()
}
