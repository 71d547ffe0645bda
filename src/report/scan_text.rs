//! A scan for a terminal: the table of handlers, the faults worth fixing, and what was not run.

use textwrap::core::display_width;

use super::scan_words::{self, Detailed, place};
use super::section::of_repository;
use super::table::{Cell, Table};
use super::text::{self, BOLD, RED, WIDTH, YELLOW, aligned, command, wrapped};
use super::words::{self, counted};
use super::{Results, diff, grid_table};
use crate::finding::Suspect;
use crate::printable::printable;
use crate::scan::Scanned;

/// How many of the handlers that were not run are shown, unless it is to be in full.
const MOST_NOT_RUN: usize = 5;
/// The least width of the column of places.
const SHORTEST_PLACE: usize = 24;

pub(super) fn render(results: &Results, scanned: &Scanned) -> String {
    let mut section = of_repository(results, scanned);
    let mut blocks: Vec<Vec<String>> = Vec::new();
    for patch in &scanned.patches {
        blocks.push([diff::described(results, patch), diff::coloured(patch)].concat());
    }
    blocks.extend(section.table.take().map(|table| aligned(&narrowed(table, results.in_full))));
    let detailed = scan_words::detailed(results, scanned);
    blocks.extend(detailed.iter().map(|it| details(results, scanned, it)));
    blocks.extend(
        scan_words::on_literals(results, scanned).filter_map(|it| Some(vec![text::in_file(it)?])),
    );
    blocks.push(not_run(results, scanned));

    let mut foot: Vec<String> =
        section.notes.iter().flat_map(|note| wrapped("note: ", note)).collect();
    let has_errors =
        detailed.iter().flat_map(|it| &it.findings).any(|it| it.is_error() && it.case().is_some());
    if has_errors && !scanned.has_searched {
        foot.extend(wrapped(
            "help: ",
            "`millicore scan --diff` looks for patches, and `--fix` applies them",
        ));
    }
    foot.push(match scanned.is_listing() && results.errors.is_empty() {
        true => format!("listed: {}", section.summary),
        false => text::last_line(section.verdict, &section.summary),
    });
    blocks.push(foot);
    blocks.retain(|block| !block.is_empty());
    blocks.iter().map(|block| block.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn details(
    results: &Results,
    scanned: &Scanned,
    Detailed { entry, judged, findings, changes }: &Detailed,
) -> Vec<String> {
    let mut lines =
        vec![format!("{BOLD}{}{BOLD:#}", place(entry)), format!("  | {}", excerpt(&entry.source))];
    let grid = grid_table::of(&judged.run.grid, false).filter(|_| results.in_full);
    for table in grid.iter().chain(changes) {
        lines.extend(aligned(table));
    }
    for (index, finding) in findings.iter().enumerate() {
        let style = if finding.is_error() { RED } else { YELLOW };
        let lead = format!("  {style}{}[{}]{style:#}: ", finding.severity, finding.rule());
        lines.extend(wrapped(&lead, &finding.headline()));
        if results.in_full || finding.is_error() {
            lines.extend(wrapped("    ", &finding.why));
        }
        if let Some(Suspect { file, line, source }) = &finding.suspect {
            lines.push(printable(&format!("    suspect: {file}:{line}")));
            lines.push(format!("      | {}", excerpt(source)));
        }
        lines.extend(words::lowered(finding).iter().flat_map(|reason| wrapped("    ", reason)));
        // Findings that share a trace have it once, below the last of them.
        if findings.get(index + 1).is_none_or(|next| next.trace != finding.trace) {
            lines
                .extend(words::trace(&finding.trace).iter().flat_map(|line| wrapped("    ", line)));
        }
    }
    lines.extend(
        judged
            .doubt
            .iter()
            .flat_map(|doubt| wrapped("  in doubt: ", &printable(&doubt.suspicion.words))),
    );
    lines.extend(
        scan_words::without_patch(scanned, entry).iter().flat_map(|it| wrapped("  no patch: ", it)),
    );
    lines.extend(command(scan_words::command(entry)));
    lines
}

fn excerpt(source: &str) -> String {
    printable(&source.replace('\t', " ")).chars().take(WIDTH - 8).collect()
}

fn not_run(results: &Results, scanned: &Scanned) -> Vec<String> {
    let (all, mut lines) = (scan_words::not_run(scanned), Vec::new());
    let failing = all.iter().filter(|(entry, _)| entry.failure.is_some()).count();
    let most = if results.in_full { all.len() } else { MOST_NOT_RUN.max(failing) };
    for (entry, why) in all.iter().take(most) {
        let what = format!("{} {}: {why}", place(entry), printable(&entry.name));
        lines.extend(wrapped(&format!("{YELLOW}not run{YELLOW:#}: "), &what));
        lines.extend(words::trace(&entry.trace).iter().flat_map(|line| wrapped("    ", line)));
        if let Some(finding) = &entry.failure {
            let lead = format!("  {RED}error[{}]{RED:#}: ", finding.rule());
            let help = finding.help.as_deref().unwrap_or_default();
            lines.extend(wrapped(&lead, &format!("{}; {help}", finding.message)));
        }
        lines.extend(command(scan_words::command(entry)));
    }
    if all.len() > most {
        lines.push(format!(
            "... and {} not run; --all shows every one",
            counted(all.len() - most, "other")
        ));
    }
    lines
}

/// Cuts the start off each place that would make its row too wide.
fn narrowed(mut table: Table, in_full: bool) -> Table {
    let width = |column: usize| {
        table.rows.iter().map(|row| 2 + display_width(&row[column].text())).max().unwrap_or(0)
    };
    let room = WIDTH.saturating_sub((1..table.header.len()).map(width).sum()).max(SHORTEST_PLACE);
    for row in table.rows.iter_mut().filter(|_| !in_full) {
        let place = row[0].text();
        let mut tails = place.match_indices('/').map(|(at, _)| &place[at..]);
        let tail = tails.clone().find(|tail| display_width(tail) + 3 <= room).or(tails.next_back());
        if let Some(tail) = tail.filter(|_| display_width(&place) > room) {
            row[0] = Cell::Code(format!("...{tail}"));
        }
    }
    table
}
