//! What is said of a run of the linter as a whole.

use super::Results;
use super::table::{Cell, Table};
use super::words::{counted, tally};
use crate::finding::{Finding, Subject};
use crate::lint::{Linted, PassedOver, RENDER_FIRST, Rendering};
use crate::printable::printable;

pub(super) fn summary(results: &Results, linted: &Linted) -> String {
    let (files, quantities) = (counted(linted.checked, "file"), linted.quantities);
    let noun = if quantities == 1 { "quantity" } else { "quantities" };
    let mut summary =
        format!("{files} checked, {quantities} {noun} judged: {}", tally(&linted.findings));
    if linted.fixed > 0 {
        summary += &format!(", {} fixed", linted.fixed);
    }
    match linted.rendering {
        Some(Rendering { rendered, failed: 0 }) => summary += &format!("; {rendered} rendered"),
        Some(Rendering { rendered, failed }) => {
            summary += &format!("; {rendered} rendered, {failed} not rendered")
        }
        None => {}
    }
    if !results.errors.is_empty()
        && linted.checked > 0
        && linted.rendering.is_none_or(|it| it.failed == 0)
    {
        summary += &format!("; {} not read or written", counted(results.errors.len(), "path"));
    }
    summary
}

pub(super) fn notes(linted: &Linted) -> Vec<String> {
    let is_fixable = |it: &&Finding| matches!(it.subject, Subject::File { is_fixable: true, .. });
    let fixable = linted.findings.iter().filter(is_fixable).count();
    let notes = [
        (fixable, format!("--fix repairs {}", counted(fixable, "finding"))),
        (
            linted.inherited,
            format!("left out {} that the base has too", counted(linted.inherited, "finding")),
        ),
        (linted.excluded, format!("left out {} as excluded", counted(linted.excluded, "path"))),
        (
            if linted.rendering.is_some() { 0 } else { linted.templates },
            format!(
                "only literals were judged in {}; {RENDER_FIRST}",
                counted(linted.templates, "unrendered template")
            ),
        ),
    ];
    let counted = notes.into_iter().filter(|(count, _)| *count > 0).map(|(_, note)| note);
    counted.chain(linted.notes.iter().cloned()).collect()
}

pub(super) fn table(linted: &Linted) -> Option<Table> {
    let values = linted.passed_over.as_ref().filter(|values| !values.is_empty())?;
    let row = |it: &PassedOver| {
        let place = printable(&format!("{}:{}:{}", it.file, it.line, it.column));
        vec![
            Cell::Code(it.value.clone()),
            Cell::Word(it.reason.name().replace('-', " ")),
            Cell::Code(place),
        ]
    };
    let header = ["Passed over", "Why", "Where"].map(String::from).to_vec();
    Some(Table { header, rows: values.iter().map(row).collect() })
}
