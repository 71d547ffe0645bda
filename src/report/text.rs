//! For a terminal: worst first, within 100 columns and, for a handler, on one screen.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::{Report, Section, Table, counted, replay_words};
use crate::finding::{Excerpt, Finding, Subject};
use crate::printable::printable;

pub(super) const WIDTH: usize = 100;
const SCREEN: usize = 38;
const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();

pub(super) fn render(report: &Report) -> String {
    let sections = report.sections.iter().map(|section| lines(report, section).join("\n") + "\n");
    sections.collect::<Vec<_>>().join("\n")
}

fn lines(report: &Report, section: &Section) -> Vec<String> {
    let mut head = Vec::new();
    if !section.title.is_empty() {
        head.push(format!("{BOLD}{}{BOLD:#}", section.title));
    }
    head.extend(
        section.facts.iter().flat_map(|(label, fact)| wrapped(&format!("  {label}: "), fact)),
    );
    if let Some(table) = &section.table {
        head.push(String::new());
        head.extend(aligned(table));
    }
    if section.table.is_some() || (!head.is_empty() && !section.findings.is_empty()) {
        head.push(String::new());
    }

    // Many findings share their advice, so each piece is given once.
    let mut helps: Vec<&String> = Vec::new();
    for finding in section
        .findings
        .iter()
        .filter(|f| f.is_error() && matches!(f.subject, Subject::Handler { .. }))
    {
        helps.extend(finding.help.as_ref().filter(|help| !helps.contains(help)));
    }
    let mut foot: Vec<String> =
        section.notes.iter().flat_map(|note| wrapped("note: ", note)).collect();
    foot.extend(helps.iter().flat_map(|help| wrapped("help: ", help)));
    let has_failed = section.findings.iter().any(|finding| report.fails(finding));
    let (style, verdict) = if has_failed { (RED, "failed") } else { (GREEN, "passed") };
    foot.extend(wrapped(&format!("{style}{verdict}{style:#}: "), &section.summary));

    let is_unlimited = report.in_full || section.title.is_empty();
    let room =
        if is_unlimited { usize::MAX } else { SCREEN.saturating_sub(head.len() + foot.len()) };
    [head, findings(&section.findings, room, report.in_full), foot].concat()
}

/// Errors get their details while there is room, and warnings when there is no error.
fn findings(findings: &[Finding], room: usize, in_full: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, finding) in findings.iter().enumerate() {
        if let Subject::File { path, excerpt, .. } = &finding.subject {
            lines.push(snippet(finding, path, excerpt) + "\n");
            continue;
        }
        let style = if finding.is_error() { RED } else { YELLOW };
        let mut own = wrapped(
            &format!("{style}{}[{}]{style:#}: ", finding.severity, finding.rule),
            &finding.headline(),
        );
        let mut details = wrapped("  ", &finding.why);
        details.extend(replay_words(finding).map(|words| command(&words)).unwrap_or_default());
        let later_errors = findings[index + 1..].iter().filter(|later| later.is_error()).count();
        let fits = lines.len() + own.len() + details.len() + later_errors < room;
        if index == 0 || in_full || (fits && finding.is_error()) {
            own.extend(details);
        } else if lines.len() + own.len() >= room {
            lines.push(format!(
                "... and {}; --all shows every one",
                counted(findings.len() - index, "more finding")
            ));
            break;
        }
        lines.extend(own);
    }
    lines
}

fn snippet(finding: &Finding, path: &str, excerpt: &Excerpt) -> String {
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let (file, line) =
        finding.location.as_ref().map_or((String::new(), 1), |at| (printable(&at.file), at.line));
    let fit = |text: &str, lead: usize| textwrap::fill(text, WIDTH - lead);
    let title = fit(&finding.message, finding.rule.len() + 11);
    let source = Snippet::source(&excerpt.text).line_start(line).path(file);
    let mut group = level
        .secondary_title(title)
        .id(finding.rule)
        .element(source.annotation(AnnotationKind::Primary.span(excerpt.underlined.clone())));
    let notes = [
        (Level::NOTE.with_name("path"), Some(path)),
        (Level::NOTE, Some(&finding.why)),
        (Level::HELP, finding.help.as_deref()),
    ];
    for (level, text) in notes {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            group = group.element(level.message(fit(text, 16)));
        }
    }
    Renderer::styled().term_width(WIDTH).render(&[group])
}

pub(super) fn wrapped(lead: &str, text: &str) -> Vec<String> {
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent("  ");
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// A command on continued lines, so that it can be pasted.
fn command(words: &[String]) -> Vec<String> {
    let mut lines = vec!["  $".to_owned()];
    // A flag stays with its value.
    for phrase in words
        .chunk_by(|a, b| a.starts_with("--") && !b.starts_with("--"))
        .map(|words| words.join(" "))
    {
        let last = lines.len() - 1;
        if lines[last].len() + phrase.len() + 3 > WIDTH {
            lines[last] += " \\";
            lines.push(format!("      {phrase}"));
        } else {
            lines[last] += &format!(" {phrase}");
        }
    }
    lines
}

fn aligned(table: &Table) -> Vec<String> {
    let header: Vec<String> = table.header.iter().map(ToString::to_string).collect();
    let all = || [&header].into_iter().chain(&table.rows);
    let widths: Vec<_> = (0..header.len())
        .map(|column| all().map(|row| display_width(&row[column])).max().unwrap_or(0))
        .collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).zip(&table.is_code).map(|((cell, width), is_code)| {
            let style = match cell.as_str() {
                _ if index == 0 => BOLD,
                "regressed" if !is_code => RED,
                "fixed" if !is_code => GREEN,
                _ => Style::new(),
            };
            format!("{style}{cell}{style:#}{}", " ".repeat(width - display_width(cell)))
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    all().enumerate().map(line).collect()
}
