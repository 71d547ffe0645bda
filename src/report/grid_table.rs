//! The grid of suffixes against forms, as a table.

use super::table::{Cell, Table};
use crate::contract::{Grid, Mark, Severity, Square};
use crate::corpus::Form;

/// `None` if there is nothing to show. Suffixes that nobody writes are left out, unless `in_full`.
pub(super) fn of(grid: &Grid, in_full: bool) -> Option<Table> {
    let columns: Vec<_> = grid.columns.iter().filter(|it| in_full || it.is_notable).collect();
    let mut header = vec![String::new()];
    header.extend(columns.iter().map(|column| match column.suffix.as_str() {
        "" => "none".to_owned(),
        suffix => suffix.to_owned(),
    }));
    let mut rows = Vec::new();
    for form in Form::ALL {
        let squares: Vec<_> = columns.iter().map(|column| column.squares.get(form)).collect();
        if squares.iter().any(Option::is_some) {
            let label = Cell::Word(form.to_string());
            rows.push([label].into_iter().chain(squares.into_iter().map(cell)).collect());
        }
    }
    (!rows.is_empty()).then_some(Table { header, rows })
}

/// Capitals mark the errors that give no sign of themselves.
fn cell(square: Option<&Square>) -> Cell {
    let Some(&Square { mark, severity, .. }) = square else { return Cell::Word(String::new()) };
    let is_silent = matches!(mark, Mark::Wrong | Mark::Cut | Mark::Hang | Mark::WrongType);
    let word = match severity {
        Some(Severity::Error) if is_silent => mark.name().to_uppercase(),
        _ => mark.name().to_owned(),
    };
    Cell::Mark { word, severity }
}
