//! A scan's result, put into the words and tables that people read.

use std::cmp::Reverse;

use super::table::{Cell, Table};
use super::words::{self, counted};
use super::{Examined, Results, change_table, not_run_words, patch_words, replay};
use crate::contract::{AnswerRule, Does, GoesTo, Severity, has_moved_away};
use crate::dialect::{Grammar, Tier};
use crate::finding::{Finding, GateRule, Lowered, RuleId, Subject};
use crate::harness::change::{Change, Row};
use crate::harness::run::Detail;
use crate::printable::printable;
use crate::scan::{Entry, Judged, Scanned, Skipped, Status};

/// How many paths a note names, unless it is to be in full.
const MOST_PATHS: usize = 3;

/// A handler of which there is more to say than its row.
pub(super) struct Detailed<'a> {
    pub entry: &'a Entry,
    pub judged: &'a Judged,
    /// Worst first.
    pub findings: Vec<&'a Finding>,
    /// Before and after, if it has changed.
    pub changes: Option<Table>,
}

pub(super) fn place(entry: &Entry) -> String {
    printable(&format!("{}:{}", entry.file, entry.line))
}

/// The `test` command that judges it alone, in pieces between which a line may break.
pub(super) fn command(entry: &Entry) -> Vec<String> {
    let pinned = entry.judged().map_or(&[][..], |judged| &judged.pinned);
    replay::of_handler(&entry.spelling, &[&entry.flags, pinned].concat())
}

/// The end of a sentence on a handler that was not run.
pub(super) fn evidence(entry: &Entry) -> String {
    let lines = words::trace(&entry.trace);
    if lines.is_empty() { String::new() } else { format!("; it goes {}", lines.join(", ")) }
}

/// Of those that were judged, or under `--list` are candidates. `None` if there are none.
pub(super) fn table(results: &Results, scanned: &Scanned) -> Option<Table> {
    let mut rows = Vec::new();
    for entry in &scanned.entries {
        let mut row = vec![Cell::Code(place(entry)), Cell::Code(printable(&entry.name))];
        match &entry.status {
            Status::Judged(judged) => row.extend([
                Cell::Code(printable(&reading(judged))),
                verdict(results, scanned, judged),
            ]),
            Status::Candidate => {}
            Status::Unchanged { .. } if results.in_full => {
                row.extend([Cell::Word(String::new()), Cell::Word("unchanged".to_owned())]);
            }
            Status::Unchanged { .. } | Status::NotRun(_) | Status::Unconfirmed => continue,
        }
        rows.push(row);
    }
    let header = ["Place", "Handler", "Reading", "Verdict"].map(String::from);
    Some(Table { header: header[..rows.first()?.len()].to_vec(), rows })
}

/// The worst handler first.
pub(super) fn detailed<'a>(results: &Results, scanned: &'a Scanned) -> Vec<Detailed<'a>> {
    let mut all = Vec::new();
    for entry in &scanned.entries {
        let Some(judged) = entry.judged() else { continue };
        let mut findings =
            Vec::from_iter(entry.findings().iter().filter(|it| is_shown(results, it)));
        findings.sort_by_key(|finding| gravity(finding));
        findings.extend(judged.waived.iter().filter(|_| results.in_full));
        let changes = changed_rows(judged)
            .map(|rows| change_table::of(rows, ["Before", "After"], results.in_full).0);
        if !findings.is_empty() || changes.is_some() {
            all.push(Detailed { entry, judged, findings, changes });
        }
    }
    all.sort_by_key(|it| (it.findings.is_empty(), it.findings.first().map(|worst| gravity(worst))));
    all
}

/// What was not checked is always said.
fn is_shown(results: &Results, finding: &Finding) -> bool {
    let is_unchecked = finding.rule == RuleId::Gate(GateRule::NotCompared);
    results.in_full || results.fails(finding) || is_unchecked
}

/// The findings on the literals of constructors that are to be shown.
pub(super) fn on_literals<'a>(
    results: &'a Results,
    scanned: &'a Scanned,
) -> impl Iterator<Item = &'a Finding> {
    scanned.literals.findings.iter().filter(|finding| is_shown(results, finding))
}

/// With their reasons. Those that fail the scan come first.
pub(super) fn not_run(scanned: &Scanned) -> Vec<(&Entry, String)> {
    let mut all = Vec::new();
    for entry in &scanned.entries {
        if let Status::NotRun(why) = &entry.status {
            all.push((
                entry.failure.is_none() && !why.is_of_machine(),
                entry,
                not_run_words::reason(why),
            ));
        }
    }
    all.sort_by_key(|(passes, ..)| *passes);
    all.into_iter().map(|(_, entry, reason)| (entry, reason)).collect()
}

pub(super) fn notes(results: &Results, scanned: &Scanned) -> Vec<String> {
    let mut notes = Vec::new();
    for alike in scanned.skipped.chunk_by(|a, b| a.why == b.why) {
        let paths = listed(results, alike.iter().map(Skipped::place).collect());
        let extent = if alike[0].line.is_some() { "searched only in part" } else { "not searched" };
        notes.push(printable(&format!("{extent}, since it {}: {paths}", alike[0].why,)));
    }
    if !scanned.unconfirmed.is_empty() {
        let named = |entry: &Entry| format!("{} ({})", printable(&entry.name), place(entry));
        let mut names = Vec::from_iter(scanned.unconfirmed.iter().map(named));
        names.dedup();
        let names = listed(results, names);
        notes.push(format!(
            "not checked, since it cannot be run alone or nothing shows that it gets a quantity: {names}"
        ));
    }
    for entry in &scanned.entries {
        let keys = entry.judged().map(|judged| judged.stale_keys.join(", ")).unwrap_or_default();
        notes.extend((!keys.is_empty()).then(|| {
            format!(
                "the callers of {} differ from its entry, and scan follows them until you delete `traced`. \
                 For `millicore test`, copy these keys from its command: {keys}",
                printable(&entry.name)
            )
        }));
    }
    let unchanged =
        scanned.entries.iter().filter(|it| matches!(it.status, Status::Unchanged { .. })).count();
    notes.extend(
        (unchanged > 0).then(|| {
            format!("not run again, being unchanged: {}", counted(unchanged, "candidate"))
        }),
    );
    notes.extend(scanned.notes.iter().cloned());
    notes
}

fn listed(results: &Results, mut all: Vec<String>) -> String {
    if !results.in_full && all.len() > MOST_PATHS {
        let left_out = all.split_off(MOST_PATHS).len();
        all.push(format!("and {left_out} more"));
    }
    all.join(", ")
}

pub(super) fn summary(scanned: &Scanned) -> String {
    let count =
        |is_it: fn(&Entry) -> bool| scanned.entries.iter().filter(|entry| is_it(entry)).count();
    let (judged, not_run) = (count(|it| it.judged().is_some()), not_run(scanned).len());
    let unchanged = count(|it| matches!(it.status, Status::Unchanged { .. }));
    let listed = scanned.entries.len() - judged - not_run - unchanged;
    let findings: Vec<&Finding> = scanned.findings().collect();
    let since = scanned.base.as_ref().map(|base| format!(" since {base}")).unwrap_or_default();
    if judged + not_run == 0 && unchanged > 0 {
        return format!("no handler in {} has changed{since}", counted(scanned.files, "file"));
    }
    let mut parts = vec![match (judged, listed) {
        (0, 0) if not_run == 0 => "no handler".to_owned(),
        (0, 1..) => counted(listed, "candidate"),
        _ => format!("{} judged", counted(judged, "handler")),
    }];
    parts.extend((not_run > 0).then(|| format!("{not_run} not run")));
    let calls = scanned.literals.calls;
    if calls > 0 {
        parts.retain(|part| part != "no handler");
        parts.push(format!("{} checked", counted(calls, "constructor")));
    }
    let mut summary = format!("{} in {}", parts.join(" and "), counted(scanned.files, "file"));
    if judged > 0 || !findings.is_empty() {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let warnings = counted(findings.len() - errors, "warning");
        summary += &format!(": {}, {warnings}", counted(errors, "error"));
        for reason in [Lowered::Accepted, Lowered::Silenced] {
            let count = waived(scanned, reason);
            summary += &if count > 0 { format!(", {count} {reason}") } else { String::new() };
        }
        summary += &since;
    }
    if scanned.has_searched {
        summary += &format!(", {}", patch_words::summary(&scanned.patches));
    }
    summary
}

/// How many findings have this reason to fail nothing.
pub(super) fn waived(scanned: &Scanned, reason: Lowered) -> usize {
    let all = scanned.entries.iter().filter_map(Entry::judged).flat_map(|judged| &judged.waived);
    all.filter(|finding| finding.lowered == Some(reason)).count()
}

/// What to do about a faulty handler for which a search has found no patch.
pub(super) fn without_patch(scanned: &Scanned, entry: &Entry) -> Option<String> {
    let mut mends = scanned.patches.iter().filter(|it| !it.is_applied).flat_map(|it| &it.mends);
    if !scanned.has_searched
        || !entry.has_fault_to_mend()
        || mends.any(|mend| entry.is_mended_by(mend))
    {
        return None;
    }
    Some(match entry.judged()?.recipe() {
        Some(recipe) => format!("`{recipe}` prints a correct handler to copy"),
        None => "it must be mended by hand".to_owned(),
    })
}

/// A number that is silently wrong is the worst, and then that which more inputs show.
fn gravity(finding: &Finding) -> (Severity, bool, Reverse<u64>) {
    let count = if let Subject::Handler { count, .. } = finding.subject { count } else { 0 };
    let is_silent = matches!(
        finding.rule,
        RuleId::Answer(AnswerRule::WrongValue | AnswerRule::Hang | AnswerRule::OutOfMemory)
    );
    (finding.severity, !is_silent, Reverse(count))
}

fn changed_rows(judged: &Judged) -> Option<&[Row]> {
    let Detail::Compared { rows, .. } = &judged.run.detail else { return None };
    let differs = |row: &Row| row.before.outcome.stable() != row.after.outcome.stable();
    rows.iter().any(differs).then_some(rows)
}

/// What goes in and what comes out, as in `memory to MiB`.
fn reading(judged: &Judged) -> String {
    let contract = &judged.contract;
    let input = match contract.given {
        Some(unit) => unit.to_string(),
        None if contract.dialect == Grammar::default() => contract.resource.to_string(),
        None => format!("{} sizes", contract.dialect),
    };
    match (contract.does, contract.writes) {
        (Does::Convert, Some(_)) if contract.goes_to == GoesTo::Screen => {
            format!("{input} to screen text")
        }
        (Does::Convert, Some(dialect)) => format!("{input} to {dialect} text"),
        (Does::Convert, None) => format!("{input} to {}", contract.unit),
        (does, _) => format!("{does} {input}"),
    }
}

pub(super) fn verdict(results: &Results, scanned: &Scanned, judged: &Judged) -> Cell {
    let findings = &judged.run.findings;
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let accepted = judged.waived.iter().filter(|it| it.lowered == Some(Lowered::Accepted)).count();
    let (word, severity) = match &judged.run.detail {
        _ if errors > 0 => (counted(errors, "error"), Some(Severity::Error)),
        _ if !judged.inherits_from.is_empty() => {
            return Cell::Code(printable(&format!("see {}", judged.inherits_from.join(", "))));
        }
        _ if results.strict && !findings.is_empty() => {
            (counted(findings.len(), "warning"), Some(Severity::Error))
        }
        _ if accepted > 0 => (format!("{accepted} accepted"), Some(Severity::Warning)),
        _ if judged.doubt.is_some() && !has_improved(judged) => {
            ("in doubt".to_owned(), Some(Severity::Warning))
        }
        Detail::Compared { .. } => {
            let word = match changed_rows(judged) {
                None => "unchanged",
                Some(_) if has_improved(judged) => "improved",
                Some(_) => "changed",
            };
            (word.to_owned(), None)
        }
        _ => {
            let lead = if scanned.base.is_some() { "new, " } else { "" };
            match excused(judged) {
                0 => (format!("{lead}ok"), None),
                count => (format!("{lead}{count} excused"), Some(Severity::Warning)),
            }
        }
    };
    Cell::Mark { word, severity }
}

/// Most fixes move some answers to junk and to huge numbers too, which only count in a change that
/// does nothing for an everyday input.
fn has_improved(judged: &Judged) -> bool {
    let Detail::Compared { rows, .. } = &judged.run.detail else { return false };
    let is_everyday = |row: &&Row| judged.contract.tier_of(&row.case) == Tier::Everyday;
    let is_better = |row: &Row| {
        let outcomes = [&row.after.outcome, &row.before.outcome];
        row.change == Change::Fixed
            || (row.change == Change::StillWrong
                && has_moved_away(&judged.contract, &row.case, outcomes))
    };
    let mut telling = Vec::from_iter(rows.iter().filter(is_everyday));
    if !telling.iter().any(|row| is_better(row)) {
        telling = rows.iter().collect();
    }
    let is_lost = |row: &&Row| {
        row.change == Change::Regressed && (row.before.fault.is_none() || !is_everyday(row))
    };
    telling.iter().any(|row| is_better(row)) && !telling.iter().any(is_lost)
}

/// How many of its findings are lowered, on inputs that can arrive.
fn excused(judged: &Judged) -> usize {
    let all = judged.run.findings.iter().chain(&judged.waived);
    all.filter_map(|finding| finding.lowered).filter(|reason| !reason.is_of_absent_input()).count()
}

/// For the formats that have no place for a handler: a sentence on each thing that was not checked.
pub(super) fn unchecked(results: &Results) -> Vec<String> {
    let Examined::Repository(scanned) = &results.examined else { return Vec::new() };
    let sentence = |(entry, why): (&Entry, String)| {
        let (name, command) = (printable(&entry.name), command(entry).join(" "));
        format!("{}: {name} was not run: {why}{}. Try: {command}", place(entry), evidence(entry))
    };
    not_run(scanned).into_iter().map(sentence).chain(notes(results, scanned)).collect()
}
