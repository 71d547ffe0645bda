//! Lays each command's results out as cards, with the faults first.

use std::collections::HashSet;

use super::chart::Chart;
use super::listing;
use super::page::{Card, Fault, Table};
use crate::finding::{Finding, RuleId, Subject};
use crate::harness::run::{Detail, Fuzzed, Run};
use crate::patch::Patch;
use crate::printable::printable;
use crate::report::scan_words::{self, Detailed, place};
use crate::report::section::{Section, Verdict};
use crate::report::words::{self, counted, tally, worst};
use crate::report::{Results, grid_table, patch_words, replay};
use crate::scan::{Entry, Scanned};

/// A phone's browser stalls on more.
const MOST_FINDINGS: usize = 2000;
const GRID: &str = "Each suffix, with each form of number";

pub(super) fn of_runs(results: &Results, runs: &[Run], sections: &[Section]) -> Vec<Card> {
    let mut all = Vec::from_iter(runs.iter().zip(sections));
    all.sort_by_key(|(_, it)| (it.verdict != Verdict::Failed, it.verdict == Verdict::Passed));
    all.into_iter().map(|(run, section)| of_run(results, run, section)).collect()
}

fn of_run(results: &Results, run: &Run, section: &Section) -> Card {
    let mut card = Card {
        verdict: Some(section.verdict.name()),
        summary: section.summary.clone(),
        facts: section.facts.clone(),
        notes: section.notes.clone(),
        ..with_findings(results, section.title.clone().unwrap_or_default(), section.findings)
    };
    let mut caption = "Before and after";
    match &run.detail {
        Detail::Benched(benched) => {
            (card.chart, caption) = (Chart::of(&benched.history), "Growth with the input");
        }
        Detail::Fuzzed(Fuzzed { coverage: Ok(coverage), .. }) => {
            card.listings = listing::of(coverage)
        }
        _ => {}
    }
    let tables = [("History", &section.history), (caption, &section.table), (GRID, &section.grid)];
    let present = tables.into_iter().filter_map(|(caption, it)| Some((caption, it.as_ref()?)));
    card.tables = present.map(|(caption, table)| Table::new(caption, table)).collect();
    card
}

/// A card for each file, with those that fail first.
pub(super) fn of_files(results: &Results, section: &Section) -> Vec<Card> {
    let (findings, left_out) = worst(Vec::from_iter(section.findings), MOST_FINDINGS);
    let mut cards = by_file(results, findings);
    let mut notes = section.notes.clone();
    notes.extend((left_out > 0).then(|| {
        format!("this page leaves out {}; the format json has all", counted(left_out, "finding"))
    }));
    cards.extend(closing(
        "Passed over",
        section.table.as_ref().map(|it| Table::new("", it)),
        notes,
    ));
    cards
}

fn by_file(results: &Results, mut findings: Vec<&Finding>) -> Vec<Card> {
    let file_of =
        |it: &Finding| it.location.as_ref().map(|at| printable(&at.file)).unwrap_or_default();
    findings.sort_by_key(|finding| finding.location.clone());
    let card = |own: &[&Finding]| {
        let has_failed = own.iter().any(|finding| results.fails(finding));
        Card {
            title: file_of(own[0]),
            is_code: true,
            verdict: has_failed.then_some(Verdict::Failed.name()),
            findings: own.iter().map(|finding| fault(finding)).collect(),
            ..Card::default()
        }
    };
    let mut cards = Vec::from_iter(findings.chunk_by(|a, b| file_of(a) == file_of(b)).map(card));
    cards.sort_by_key(|card| card.verdict.is_none());
    cards
}

pub(super) fn of_repository(results: &Results, scanned: &Scanned, section: &Section) -> Vec<Card> {
    let detailed = scan_words::detailed(results, scanned);
    let mut cards = Vec::from_iter(detailed.iter().map(|it| of_judged(results, it)));
    cards.extend(by_file(results, scan_words::on_literals(results, scanned).collect()));
    for (entry, why) in scan_words::not_run(scanned) {
        let verdict = if entry.failure.is_some() { Verdict::Failed } else { Verdict::Unchecked };
        let summary = format!("not run: {why}{}", scan_words::evidence(entry));
        cards.push(Card { verdict: Some(verdict.name()), summary, ..of_entry(results, entry) });
    }
    cards.sort_by_key(|card| card.verdict != Some(Verdict::Failed.name()));
    // After the faults that they mend, and before what only passes.
    let failed = cards.partition_point(|card| card.verdict == Some(Verdict::Failed.name()));
    cards.splice(failed..failed, scanned.patches.iter().map(|it| of_patch(results, it)));
    let handlers = section.table.as_ref().map(|table| Table::new("", table));
    cards.extend(closing("All handlers", handlers, section.notes.clone()));
    cards
}

fn of_patch(results: &Results, patch: &Patch) -> Card {
    let styled = |line: String| match line.chars().next() {
        _ if ["--- ", "+++ ", "@@ "].iter().any(|lead| line.starts_with(lead)) => ("quiet", line),
        Some('+') => ("good", line),
        Some('-') => ("bad", line),
        _ => ("", line),
    };
    Card {
        title: patch_words::title(patch),
        sentences: patch_words::sentences(patch, results.in_full),
        diff: patch.shown_lines().into_iter().map(styled).collect(),
        ..Card::default()
    }
}

fn of_judged(results: &Results, Detailed { entry, judged, findings, changes }: &Detailed) -> Card {
    let has_failed = findings.iter().any(|finding| results.fails(finding));
    let grid = grid_table::of(&judged.run.grid, results.in_full);
    let changes = changes.iter().map(|table| Table::new("Before and after", table));
    let doubt = judged.doubt.iter().map(|it| ("in doubt", printable(&it.suspicion.words)));
    Card {
        verdict: Some(if has_failed { Verdict::Failed } else { Verdict::Passed }.name()),
        summary: tally(entry.findings()),
        facts: doubt.collect(),
        tables: changes.chain(grid.iter().map(|grid| Table::new(GRID, grid))).collect(),
        ..of_entry(results, entry)
    }
}

fn of_entry(results: &Results, entry: &Entry) -> Card {
    let title = format!("{} {}", place(entry), printable(&entry.name));
    Card {
        source: printable(&entry.source.replace('\t', " ")).chars().take(200).collect(),
        command: scan_words::command(entry).join(" "),
        ..with_findings(results, title, entry.findings())
    }
}

/// What is left to say after the faults, if anything is.
fn closing(title: &str, table: Option<Table>, notes: Vec<String>) -> Option<Card> {
    let title = if table.is_some() { title } else { "Notes" }.to_owned();
    let card = Card { title, tables: Vec::from_iter(table), notes, ..Card::default() };
    (!card.tables.is_empty() || !card.notes.is_empty()).then_some(card)
}

/// Warnings on answers are folded, so that the errors are what is read.
fn with_findings(results: &Results, title: String, findings: &[Finding]) -> Card {
    let is_open = |it: &&Finding| {
        results.in_full || results.fails(it) || !matches!(it.rule, RuleId::Answer(_))
    };
    let (open, folded): (Vec<&Finding>, Vec<&Finding>) = findings.iter().partition(is_open);
    let [mut findings, folded] =
        [open, folded].map(|all| Vec::from_iter(all.into_iter().map(fault)));
    // A handler's findings share their advice, so each piece is given once.
    let mut given = HashSet::new();
    for finding in &mut findings {
        finding.help = finding.help.take().filter(|help| given.insert(help.clone()));
    }
    Card { title, is_code: true, findings, folded, ..Card::default() }
}

fn fault(finding: &Finding) -> Fault {
    let mut details = vec![finding.why.clone()];
    details.extend(words::lowered(finding).into_iter().chain(words::trace(&finding.trace)));
    let mut fault = Fault {
        severity: finding.severity.name(),
        rule: finding.rule().to_owned(),
        message: printable(&finding.headline()),
        details: details.iter().filter(|it| !it.is_empty()).map(|it| printable(it)).collect(),
        suspect: finding.suspect.as_ref().map(|it| {
            [
                format!("{}:{}", it.file, it.line),
                it.source.replace('\t', " ").chars().take(200).collect(),
            ]
            .map(|it| printable(&it))
        }),
        help: finding.help.as_deref().map(printable),
        replay: replay::command(finding),
        ..Fault::default()
    };
    if let (Subject::File { object, path, excerpt, .. }, Some(at)) =
        (&finding.subject, &finding.location)
    {
        let line = format!("line {}", at.line);
        let parts = [&*line, object.as_deref().unwrap_or_default(), path].into_iter();
        fault.place = printable(&Vec::from_iter(parts.filter(|it| !it.is_empty())).join(", "));
        let (text, own) = (&excerpt.text, excerpt.underlined.clone());
        let pieces = [text[..own.start].trim_start(), &text[own.clone()], &text[own.end..]];
        fault.excerpt = Some(pieces.map(String::from)).filter(|_| !text.is_empty());
    }
    fault
}
