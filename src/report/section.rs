//! Each command's result, put into the words and tables that people read.

use super::table::Table;
use super::words::{counted, tally};
use super::{
    Examined, Results, bench_words, change_table, coverage_words, grid_table, lint_words,
    scan_words,
};
use crate::contract::Term;
use crate::finding::{Finding, Subject};
use crate::harness::change::{Change, Row};
use crate::harness::run::{Detail, Fuzzed, Run};
use crate::lint::Linted;
use crate::named::named_enum;
use crate::printable::printable;
use crate::scan::Scanned;

/// The result for one handler, or for all the files.
pub(super) struct Section<'a> {
    /// The handler. Files have none.
    pub title: Option<String>,
    /// Labelled lines under the title.
    pub facts: Vec<(&'static str, String)>,
    pub grid: Option<Table>,
    pub table: Option<Table>,
    /// Of a handler's cost.
    pub history: Option<Table>,
    pub findings: &'a [Finding],
    pub notes: Vec<String>,
    pub verdict: Verdict,
    pub summary: String,
}

named_enum! {
    pub(super) enum Verdict {
        Passed = "passed",
        Failed = "failed",
        /// Some of the work was done, and an error stopped the rest.
        Incomplete = "incomplete",
        /// Nothing was checked.
        Unchecked = "not checked",
    }
}

pub(super) fn sections(results: &Results) -> Vec<Section<'_>> {
    match &results.examined {
        Examined::Handlers(runs) => runs.iter().map(|run| of_run(results, run)).collect(),
        Examined::Files(linted) => vec![of_files(results, linted)],
        Examined::Repository(scanned) => vec![of_repository(results, scanned)],
    }
}

/// The verdict on several handlers together, or on one whose own verdict does not tell all.
pub(super) fn whole_run(results: &Results, sections: &[Section]) -> Option<(Verdict, String)> {
    let Examined::Handlers(runs) = &results.examined else { return None };
    let count = |verdict| sections.iter().filter(|it| it.verdict == verdict).count();
    let verdict = match (count(Verdict::Passed), count(Verdict::Failed)) {
        (0, 0) => Verdict::Unchecked,
        (_, 1..) => Verdict::Failed,
        _ if results.errors.is_empty() => Verdict::Passed,
        _ => Verdict::Incomplete,
    };
    let counts =
        Verdict::ALL.iter().filter(|it| count(**it) > 0).map(|it| format!("{} {it}", count(*it)));
    let orphans = runs.iter().filter(|run| matches!(run.detail, Detail::Orphan)).count();
    let mut subjects = counted(runs.len() - orphans, "handler");
    if orphans > 0 {
        subjects += &format!(" and {}", counted(orphans, "orphaned snapshot"));
    }
    let summary = format!("{subjects}: {}", Vec::from_iter(counts).join(", "));
    (!matches!(sections, [only] if only.verdict == verdict)).then_some((verdict, summary))
}

/// For the one section of `scan` or `lint`. An error outweighs what was found.
fn despite_errors(results: &Results, verdict: Verdict, has_checked_any: bool) -> Verdict {
    match (results.errors.is_empty(), has_checked_any) {
        (true, _) => verdict,
        (false, true) => Verdict::Incomplete,
        (false, false) => Verdict::Unchecked,
    }
}

fn verdict(results: &Results, findings: &[Finding], is_checked: bool) -> Verdict {
    if findings.iter().any(|finding| results.fails(finding)) {
        Verdict::Failed
    } else if is_checked {
        Verdict::Passed
    } else {
        Verdict::Unchecked
    }
}

fn of_run<'a>(results: &Results, run: &'a Run) -> Section<'a> {
    let is_checked = !matches!(run.detail, Detail::Unchecked | Detail::Orphan);
    let mut section = Section {
        title: Some(printable(&run.label)),
        facts: facts(run, results.in_full),
        grid: grid_table::of(&run.grid, results.in_full),
        table: None,
        history: None,
        findings: &run.findings,
        notes: run.notes.iter().cloned().chain(only_hostile(&run.findings)).collect(),
        verdict: verdict(results, &run.findings, is_checked),
        summary: summary(run),
    };
    let (rows, header) = match &run.detail {
        Detail::HeldToSnapshot { changed, .. } if !changed.is_empty() => {
            (changed, ["Snapshot", "Now"])
        }
        Detail::Compared { rows, .. } => (rows, ["Before", "After"]),
        Detail::Benched(benched) => {
            let (table, history) =
                (Some(bench_words::growth(benched)), bench_words::history(benched));
            return Section { table, history, ..section };
        }
        _ => return section,
    };
    let (table, left_out) = change_table::of(rows, header, results.in_full);
    section.table = Some(table);
    if left_out > 0 {
        let inputs = counted(left_out, "input");
        section.notes.push(format!("the table leaves out {inputs}; --all shows every one"));
    }
    section
}

/// Names the flag that would help, if no error is on an everyday input.
fn only_hostile(findings: &[Finding]) -> Option<String> {
    let errors: Vec<&Finding> = findings.iter().filter(|finding| finding.is_error()).collect();
    let is_spared =
        |it: &&&Finding| matches!(it.subject, Subject::Handler { spares_people: true, .. });
    let spared = errors.iter().filter(is_spared).count();
    if spared == 0 || !errors.iter().all(|finding| finding.is_hostile()) {
        return None;
    }
    let result = match errors.len() - spared {
        0 => "passes it".to_owned(),
        left => format!("leaves {}", counted(left, "error")),
    };
    Some(format!(
        "only hostile inputs fail; if this handler never gets any, --fed-by people {result}"
    ))
}

fn facts(run: &Run, in_full: bool) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    if let Detail::Compared { before, .. } = &run.detail {
        facts.push(("before", printable(before)));
    }
    let inferred = Term::spell_all(&run.inferred);
    if !inferred.is_empty() {
        facts.push(("inferred", inferred));
    }
    if let Detail::Fuzzed(fuzzed) = &run.detail {
        facts.push(("seed", fuzzed.seed.to_string()));
        facts.extend(coverage_words::facts(&fuzzed.coverage, in_full));
    }
    facts
}

fn summary(run: &Run) -> String {
    let (calls, tally) = (counted(run.calls, "call"), tally(&run.findings));
    let known = |count: &usize| counted(*count, "known wrong answer");
    match &run.detail {
        Detail::Judged => format!("{calls}: {tally}"),
        Detail::HeldToSnapshot { changed, known_faults } if changed.is_empty() => {
            let known = known(known_faults);
            format!("{calls}: no change from the snapshot, which has {known}; {tally}")
        }
        Detail::HeldToSnapshot { changed, .. } => format!("{calls}: {}; {tally}", changes(changed)),
        Detail::Accepted { snapshot, known_faults } => {
            format!("{calls} recorded in {}, with {}", printable(snapshot), known(known_faults))
        }
        Detail::Compared { rows, .. } => {
            format!("{}: {}; {tally}", counted(rows.len(), "input"), changes(rows))
        }
        Detail::Fuzzed(Fuzzed { elapsed, .. }) => {
            let seconds = elapsed.as_secs_f64();
            let rate = run.calls as f64 / seconds;
            format!("{calls} in {seconds:.1} s ({rate:.0} a second): {tally}")
        }
        Detail::Benched(benched) => bench_words::costs(benched),
        Detail::Unchecked | Detail::Orphan => format!("no input was tried; {tally}"),
    }
}

fn of_files<'a>(results: &Results, linted: &'a Linted) -> Section<'a> {
    let is_checked =
        linted.checked + linted.quantities > 0 && linted.rendering.is_none_or(|it| it.failed == 0);
    let verdict = verdict(results, &linted.findings, is_checked);
    Section {
        title: None,
        facts: Vec::new(),
        grid: None,
        table: lint_words::table(linted),
        history: None,
        findings: &linted.findings,
        notes: lint_words::notes(linted),
        verdict: despite_errors(results, verdict, linted.checked + linted.quantities > 0),
        summary: lint_words::summary(results, linted),
    }
}

/// Its handlers are not in it, since each format lays them out in its own way.
pub(super) fn of_repository<'a>(results: &Results, scanned: &'a Scanned) -> Section<'a> {
    let has_failed = results.findings().into_iter().any(|finding| results.fails(finding));
    let verdict = if has_failed { Verdict::Failed } else { Verdict::Passed };
    Section {
        title: None,
        facts: Vec::new(),
        grid: None,
        table: scan_words::table(results, scanned),
        history: None,
        findings: &scanned.literals.findings,
        notes: scan_words::notes(results, scanned),
        verdict: despite_errors(results, verdict, scanned.has_checked_any()),
        summary: scan_words::summary(scanned),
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
