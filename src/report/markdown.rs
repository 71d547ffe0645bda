//! For a pull-request comment or a job summary.

use super::section::{Section, sections};
use super::table::{Cell, Table};
use super::words::counted;
use super::{Results, replay};
use crate::finding::{Finding, Subject};
use crate::harness::change::Change;
use crate::printable::printable;

/// GitHub refuses a comment of more than 65,536 characters.
const MOST_FINDINGS: usize = 40;

pub(super) fn render(results: &Results) -> String {
    let sections = sections(results);
    let sections = sections.iter().map(|section| blocks(results, section).join("\n\n") + "\n");
    sections.collect::<Vec<_>>().join("\n")
}

fn blocks(results: &Results, section: &Section) -> Vec<String> {
    let has_failed = section.findings.iter().any(|finding| results.fails(finding));
    let title = section.title.as_ref().map(|title| format!(" {}", code(title))).unwrap_or_default();
    let mut blocks = vec![
        format!("### millicore {}{title}", results.command),
        format!(
            "**{}**: {}.",
            if has_failed { "Failed" } else { "Passed" },
            plain(&section.summary)
        ),
    ];
    let facts: Vec<_> =
        section.facts.iter().map(|(label, fact)| format!("- {label}: {}", code(fact))).collect();
    blocks.extend((!facts.is_empty()).then(|| facts.join("\n")));
    blocks.extend(section.table.as_ref().map(table));

    let mut findings: Vec<_> = section.findings.iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    let shown = if results.in_full { findings.len() } else { findings.len().min(MOST_FINDINGS) };
    blocks.extend(findings[..shown].iter().map(|found| finding(found)));
    if shown < findings.len() {
        blocks.push(format!(
            "And {}; `--all` shows every one.",
            counted(findings.len() - shown, "more finding")
        ));
    }
    blocks.extend(section.notes.iter().map(|note| format!("Note: {}.", plain(note))));
    blocks
}

fn finding(finding: &Finding) -> String {
    let place = match (&finding.subject, &finding.location) {
        (Subject::File { path, .. }, Some(at)) => Some(format!(
            "At {}",
            code(format!("{}:{}:{} {path}", at.file, at.line, at.column).trim_end())
        )),
        _ => replay::command(finding).map(|command| format!("Replay: {}", code(&command))),
    };
    let help = finding.help.as_ref().map(|help| format!("Help: {}", plain(help)));
    let lines = [Some(plain(&finding.why)), place, help].into_iter().flatten();
    let details: String = lines.map(|line| format!("\n- {line}")).collect();
    format!(
        "**{}** `{}`: {}{details}",
        finding.severity,
        finding.rule(),
        plain(&finding.headline())
    )
}

fn table(table: &Table) -> String {
    let mut lines = vec![
        format!("| {} |", table.header.join(" | ")),
        format!("|{}", "---|".repeat(table.header.len())),
    ];
    for row in &table.rows {
        let cells = row.iter().map(|cell| match cell {
            // A pipe ends a cell even inside a code span.
            Cell::Code(text) => code(text.trim()).replace('|', "\\|"),
            Cell::Change(Change::Regressed) => format!("**{}**", cell.text()),
            Cell::Change(_) | Cell::Count(_) => cell.text(),
        });
        lines.push(format!("| {} |", cells.collect::<Vec<_>>().join(" | ")));
    }
    lines.join("\n")
}

/// A code span, with more backticks around it than any run inside it.
fn code(text: &str) -> String {
    let text = printable(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn plain(text: &str) -> String {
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
