//! What `bench` has measured, put into words and tables.

use super::table::{Cell, Table};
use crate::contract::Severity;
use crate::harness::run::{Benched, Estimate, Point, Version};
use crate::printable::printable;

pub(super) fn costs(benched: &Benched) -> String {
    let cost = |estimate: Estimate| format!("{} {}", duration(estimate.value), noise(estimate));
    let now = format!("{} of CPU a call", cost(benched.cost));
    let Some(baseline) = benched.baseline else { return now };
    let (before, ratio) = (cost(baseline.cost), baseline.ratio);
    format!("{now}, against {before} before: {:.2}x {}", ratio.value, noise(ratio))
}

pub(super) fn growth(benched: &Benched) -> Table {
    let costs = benched.growth.iter().flat_map(|point| point.costs.iter().flatten());
    let cheapest = costs.copied().fold(f64::MAX, f64::min);
    let bar = |cost: &Option<f64>| match cost {
        Some(cost) => {
            let doublings = (cost / cheapest).log2() as usize;
            format!("{:>8} {}", duration(*cost), "#".repeat(1 + doublings))
        }
        None => "over budget".to_owned(),
    };
    let row = |point: &Point| {
        [point.label.clone()]
            .into_iter()
            .chain(point.costs.iter().map(bar))
            .map(Cell::Code)
            .collect()
    };
    let header = match benched.baseline {
        Some(_) => vec!["Input", "Before", "After"],
        None => vec!["Input", "Cost (# doubles it)"],
    };
    Table {
        header: header.into_iter().map(String::from).collect(),
        rows: benched.growth.iter().map(row).collect(),
    }
}

/// `None` without `--since`.
pub(super) fn history(benched: &Benched) -> Option<Table> {
    let row = |Version { commit, ratio, slowdown }: &Version| {
        let (id, subject) = match commit {
            Some(commit) => (commit.short_id().to_owned(), printable(&commit.short_subject())),
            None => ("uncommitted".to_owned(), "the working tree".to_owned()),
        };
        let change = slowdown.map_or(Cell::Word(String::new()), |step| Cell::Mark {
            word: format!("{step:.2}x slower"),
            severity: Some(Severity::Error),
        });
        let cost = format!("{:.2}x {}", ratio.value, noise(*ratio));
        vec![Cell::Code(id), Cell::Code(cost), change, Cell::Code(subject)]
    };
    let header = ["Commit", "Cost", "Step", "Subject"].map(String::from).into();
    let rows = Vec::from_iter(benched.history.iter().map(row));
    (!rows.is_empty()).then_some(Table { header, rows })
}

pub(super) fn noise(estimate: Estimate) -> String {
    format!("±{:.0}%", estimate.noise * 100.0)
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.0} ns"),
        ..1e6 => format!("{:.1} us", nanoseconds / 1e3),
        _ => format!("{:.1} ms", nanoseconds / 1e6),
    }
}
