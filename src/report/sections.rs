//! Each command's result, put into words and tables that any format can show.

use serde_json::{Value as Json, json};

use super::{Section, Table, change_table, counted};
use crate::finding::{Finding, Subject};
use crate::harness::bench::{Benched, Estimate};
use crate::harness::diff::{Change, Comparison, Row};
use crate::harness::fuzz::Fuzzed;
use crate::harness::test::Tested;
use crate::harness::trial::Run;
use crate::lint::Linted;
use crate::printable::printable;

impl Section {
    fn of_run<T>(run: Run<T>) -> (Self, T) {
        let mut section = Self {
            title: printable(&run.label),
            findings: run.findings,
            notes: run.notes,
            ..Self::default()
        };
        if !run.inferred.is_empty() {
            section.facts.push(("inferred", run.inferred.join(" ")));
            let pairs =
                run.inferred.chunks(2).map(|pair| (pair[0][2..].to_owned(), json!(pair[1])));
            section.data.insert("inferred".into(), pairs.collect());
        }
        section.data.insert("handler".into(), json!(run.label));
        section.data.insert("calls".into(), json!(run.calls));
        (section, run.detail)
    }

    pub fn of_test(run: Run<Tested>, in_full: bool) -> Self {
        let calls = counted(run.calls, "call");
        let (mut section, tested) = Self::of_run(run);
        let known = tested.known_faults.map(|count| counted(count, "known wrong answer"));
        section.summary = match (tested.accepted, known) {
            (Some(path), Some(known)) => {
                format!("{calls} recorded in {}, with {known}", printable(&path))
            }
            (_, Some(known)) if tested.changed.is_empty() => {
                format!(
                    "{calls}: no change from the snapshot, which has {known}; {}",
                    tally(&section.findings)
                )
            }
            (_, Some(_)) => {
                format!("{calls}: {}; {}", changes(&tested.changed), tally(&section.findings))
            }
            (_, None) => format!("{calls}: {}", tally(&section.findings)),
        };
        if !tested.changed.is_empty() {
            section.add_rows(&tested.changed, "Snapshot", "Now", in_full);
        }
        section
    }

    pub fn of_diff(run: Run<Comparison>, in_full: bool) -> Self {
        let (mut section, Comparison { before, rows }) = Self::of_run(run);
        section.facts.insert(0, ("before", printable(&before)));
        section.summary = format!(
            "{}: {}; {}",
            counted(rows.len(), "input"),
            changes(&rows),
            tally(&section.findings)
        );
        section.add_rows(&rows, "Before", "After", in_full);
        section
    }

    pub fn of_fuzz(run: Run<Fuzzed>) -> Self {
        let calls = run.calls;
        let (mut section, Fuzzed { seed, elapsed, was_interrupted }) = Self::of_run(run);
        let seconds = elapsed.as_secs_f64();
        section.facts.push(("seed", seed.to_string()));
        section.data.insert("seed".into(), json!(seed));
        section.summary = format!(
            "{} in {seconds:.1} s ({:.0} a second){}: {}",
            counted(calls, "call"),
            calls as f64 / seconds,
            if was_interrupted { ", then interrupted" } else { "" },
            tally(&section.findings)
        );
        section
    }

    pub fn of_bench(run: Run<Benched>) -> Self {
        let (mut section, Benched { costs, ratio, growth, includes_overhead }) = Self::of_run(run);
        let with_noise = |figure: String, estimate: &Estimate| {
            format!("{figure} ±{:.0}%", estimate.noise * 100.0)
        };
        let cost = |estimate: &Estimate| with_noise(duration(estimate.value), estimate);
        let now = costs[costs.len() - 1];
        section.summary = format!("{} of CPU a call", cost(&now));
        section.data.remove("calls");
        section.data.insert("nanoseconds".into(), json!(now.value));
        section.data.insert("noise".into(), json!(now.noise));
        if let Some(ratio) = ratio {
            let times = with_noise(format!("{:.2}x", ratio.value), &ratio);
            section.summary += &format!(", against {} before: {times}", cost(&costs[0]));
            section.data.insert("ratio".into(), json!(ratio.value));
            section.data.insert("ratio_noise".into(), json!(ratio.noise));
        }
        if includes_overhead {
            section
                .notes
                .push("these costs include the worker's own, for reading and replying".into());
        }

        let cheapest = growth
            .iter()
            .flat_map(|point| point.costs.iter().flatten())
            .copied()
            .fold(f64::MAX, f64::min);
        let rows = growth.iter().map(|point| {
            let cells = point.costs.iter().map(|cost| match cost {
                // One mark for each doubling.
                Some(cost) => format!(
                    "{:>8} {}",
                    duration(*cost),
                    "#".repeat(1 + (cost / cheapest).log2() as usize)
                ),
                None => "over budget".to_owned(),
            });
            [point.label.clone()].into_iter().chain(cells).collect()
        });
        let header = if ratio.is_some() {
            vec!["Input", "Before", "After"]
        } else {
            vec!["Input", "Cost (# doubles it)"]
        };
        section.table =
            Some(Table { is_code: vec![true; header.len()], header, rows: rows.collect() });
        let points = growth
            .iter()
            .map(|point| json!({"input": point.label, "nanoseconds": point.costs.last()}));
        section.data.insert("growth".into(), points.collect());
        section
    }

    pub fn of_lint(linted: Linted) -> Self {
        let Linted { findings, checked, templates, fixed, .. } = linted;
        let mut section = Self {
            summary: format!("{} checked: {}", counted(checked, "file"), tally(&findings)),
            ..Self::default()
        };
        if fixed > 0 {
            section.summary += &format!(", {fixed} fixed");
        }
        let fixable = findings
            .iter()
            .filter(|f| matches!(f.subject, Subject::File { is_fixable: true, .. }))
            .count();
        if fixable > 0 {
            section.notes.push(format!("--fix repairs {}", counted(fixable, "finding")));
        }
        if templates > 0 {
            section.notes.push(format!(
                "skipped {}; {}",
                counted(templates, "unrendered template"),
                crate::lint::RENDER_FIRST
            ));
        }
        let counts = [("checked", checked), ("templates", templates), ("fixed", fixed)];
        section.data.extend(counts.map(|(key, count)| (key.to_owned(), json!(count))));
        Self { findings, ..section }
    }

    fn add_rows(&mut self, rows: &[Row], before: &'static str, after: &'static str, in_full: bool) {
        let (table, left_out) = change_table::of(rows, [before, after], in_full);
        if left_out > 0 {
            self.notes.push(format!(
                "the table leaves out {}; --all shows every one",
                counted(left_out, "input")
            ));
        }
        self.table = Some(table);
        let row = |row: &Row| -> Json {
            let (before, after, change) =
                (&row.before.outcome, &row.after.outcome, row.change.name());
            json!({"input": row.input, "before": before, "after": after, "change": change})
        };
        self.data.insert("rows".into(), rows.iter().map(row).collect());
    }
}

fn tally(findings: &[Finding]) -> String {
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    match findings.len() {
        0 => "no findings".to_owned(),
        all => format!("{}, {}", counted(errors, "error"), counted(all - errors, "warning")),
    }
}

fn changes(rows: &[Row]) -> String {
    let counts = Change::ALL
        .iter()
        .map(|change| (change, rows.iter().filter(|row| row.change == *change).count()));
    counts
        .filter(|(_, count)| *count > 0)
        .map(|(change, count)| format!("{count} {change}"))
        .collect::<Vec<_>>()
        .join(", ")
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.0} ns"),
        ..1e6 => format!("{:.1} us", nanoseconds / 1e3),
        _ => format!("{:.1} ms", nanoseconds / 1e6),
    }
}
