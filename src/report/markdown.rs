//! For a pull-request comment or a job summary.

use super::folding::fold;
use super::section::{Section, Verdict, sections};
use super::table::{Cell, Table};
use super::words::{counted, worst};
use super::{Results, replay};
use crate::contract::Severity;
use crate::finding::{Finding, Subject};
use crate::harness::change::Change;
use crate::printable::printable;

/// GitHub refuses a comment of more than 65,536 characters. The rest is room for a bot's own words.
pub(super) const MOST_CHARACTERS: usize = 60_000;

/// How much of a section is shown.
#[derive(Clone, Copy)]
struct Extent {
    findings: usize,
    /// Whether it has its table, facts and notes.
    has_details: bool,
}

/// Less and less is shown of each section, until the whole fits a comment.
pub(super) fn render(results: &Results) -> String {
    let sections = sections(results);
    let pages = |findings, has_details| -> Vec<String> {
        let extent = Extent { findings, has_details };
        sections
            .iter()
            .map(|section| blocks(results, section, extent).join("\n\n") + "\n")
            .collect()
    };
    if results.in_full {
        return pages(usize::MAX, true).join("\n");
    }
    for (findings, has_details) in [(40, true), (10, true), (3, true), (3, false), (1, false)] {
        let text = pages(findings, has_details).join("\n");
        if length(&text) <= MOST_CHARACTERS {
            return text;
        }
    }
    as_many_as_fit(&sections, pages(0, false))
}

/// The sections that did not pass come first.
fn as_many_as_fit(sections: &[Section], pages: Vec<String>) -> String {
    let mut pages: Vec<_> = sections.iter().map(|section| section.verdict).zip(pages).collect();
    pages.sort_by_key(|(verdict, _)| (*verdict != Verdict::Failed, *verdict == Verdict::Passed));
    let (mut text, mut room) = (String::new(), MOST_CHARACTERS);
    for (index, (_, page)) in pages.iter().enumerate() {
        let Some(left) = room.checked_sub(length(page) + 1) else {
            let rest = &pages[index..];
            let failed = rest.iter().filter(|(verdict, _)| *verdict == Verdict::Failed).count();
            let rest = counted(rest.len(), "more handler");
            return text
                + &format!("And {rest}, of which {failed} failed; `--all` shows every one.\n");
        };
        room = left;
        text += &format!("{page}\n");
    }
    text
}

/// In UTF-16, the largest of the ways in which characters are counted.
pub(super) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The heading, and the verdict with the summary.
pub(super) fn opening(results: &Results, section: &Section) -> Vec<String> {
    let title = section.title.as_ref().map(|title| format!(" {}", code(title))).unwrap_or_default();
    let verdict = match section.verdict {
        Verdict::Passed => "Passed",
        Verdict::Failed => "Failed",
        Verdict::Unchecked => "Not checked",
        Verdict::Incomplete => "Incomplete",
    };
    vec![
        format!("### millicore {}{title}", results.command),
        format!("**{verdict}**: {}.", plain(&section.summary)),
    ]
}

fn blocks(results: &Results, section: &Section, extent: Extent) -> Vec<String> {
    let mut blocks = opening(results, section);
    if extent.has_details {
        let facts = section.facts.iter().map(|(label, fact)| format!("- {label}: {}", code(fact)));
        blocks.extend((!section.facts.is_empty()).then(|| facts.collect::<Vec<_>>().join("\n")));
        blocks.extend(section.grid.as_ref().map(table));
        blocks.extend(section.history.as_ref().map(table));
        blocks.extend(section.table.as_ref().map(table));
    }

    let (mut findings, folded) = fold(results, section.findings);
    findings.sort_by_key(|finding| finding.severity);
    let (shown, left_out) = worst(findings, extent.findings);
    for (index, own) in shown.iter().enumerate() {
        // A handler's findings share their advice, so each piece is given once.
        let is_repeated =
            section.title.is_some() && shown[..index].iter().any(|it| it.help == own.help);
        blocks.push(finding(own, own.help.as_deref().filter(|_| !is_repeated)));
    }
    if left_out > 0 && extent.findings > 0 {
        blocks.push(format!("And {}; `--all` shows every one.", counted(left_out, "more finding")));
    }
    if extent.has_details {
        blocks.extend(folded.map(|sentence| format!("{}.", plain(&sentence))));
        blocks.extend(section.notes.iter().map(|note| format!("Note: {}.", plain(note))));
    }
    blocks
}

pub(super) fn finding(finding: &Finding, help: Option<&str>) -> String {
    let place = match (&finding.subject, &finding.location) {
        (Subject::File { object, path, .. }, Some(at)) => Some(format!(
            "At {}{}",
            code(format!("{}:{}:{} {path}", at.file, at.line, at.column).trim_end()),
            object.as_ref().map(|object| format!(", in {}", code(object))).unwrap_or_default()
        )),
        _ => replay::command(finding).map(|command| format!("Replay: {}", code(&command))),
    };
    let help = help.map(|help| format!("Help: {}", plain(help)));
    let lines = [Some(plain(&finding.why)), place, help].into_iter().flatten();
    let details: String = lines.map(|line| format!("\n- {line}")).collect();
    format!(
        "**{}** `{}`: {}{details}",
        finding.severity,
        finding.rule(),
        plain(&finding.headline())
    )
}

pub(super) fn table(table: &Table) -> String {
    let mut lines = vec![
        format!("| {} |", table.header.join(" | ")),
        format!("|{}", "---|".repeat(table.header.len())),
    ];
    for row in &table.rows {
        let cells = row.iter().map(|cell| match cell {
            // A pipe ends a cell even inside a code span.
            Cell::Code(text) => code(text.trim()).replace('|', "\\|"),
            Cell::Change(Change::Regressed)
            | Cell::Mark { severity: Some(Severity::Error), .. } => format!("**{}**", cell.text()),
            Cell::Change(_) | Cell::Count(_) | Cell::Word(_) | Cell::Mark { .. } => cell.text(),
        });
        lines.push(format!("| {} |", cells.collect::<Vec<_>>().join(" | ")));
    }
    lines.join("\n")
}

/// A code span, with more backticks around it than any run inside it.
pub(super) fn code(text: &str) -> String {
    let text = printable(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

pub(super) fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            // GitHub finds mentions and references after it has removed backslashes.
            '@' | '#' => escaped.extend([c, '\u{2060}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
