//! For a terminal: worst first, within 100 columns and, for a handler, on one screen.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::folding::fold;
use super::section::{Section, Verdict, sections, whole_run};
use super::table::{Cell, Table};
use super::words::counted;
use super::{Results, replay};
use crate::contract::Severity;
use crate::finding::{Excerpt, Finding, Subject};
use crate::harness::change::Change;
use crate::printable::printable;

pub(super) const WIDTH: usize = 100;
const SCREEN: usize = 38;
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const RED: Style = AnsiColor::Red.on_default().bold();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const PLAIN_YELLOW: Style = AnsiColor::Yellow.on_default();
const GREEN: Style = AnsiColor::Green.on_default().bold();

pub(super) fn render(results: &Results) -> String {
    let sections = sections(results);
    let mut blocks: Vec<String> =
        sections.iter().map(|it| lines(results, it).join("\n") + "\n").collect();
    blocks.extend(
        whole_run(results, &sections).map(|(verdict, summary)| last_line(verdict, &summary) + "\n"),
    );
    blocks.join("\n")
}

fn lines(results: &Results, section: &Section) -> Vec<String> {
    let mut head = Vec::new();
    head.extend(section.title.iter().map(|title| format!("{BOLD}{title}{BOLD:#}")));
    head.extend(
        section.facts.iter().flat_map(|(label, fact)| wrapped(&format!("  {label}: "), fact)),
    );
    let grid = section.grid.iter().flat_map(within_width).map(|part| aligned(&part));
    let tables: Vec<Vec<String>> =
        grid.chain(section.history.iter().chain(&section.table).map(aligned)).collect();
    for table in &tables {
        head.push(String::new());
        head.extend_from_slice(table);
    }
    if !tables.is_empty() || (!head.is_empty() && !section.findings.is_empty()) {
        head.push(String::new());
    }

    // Many findings share their advice, so each piece is given once.
    let mut helps: Vec<&String> = Vec::new();
    let deserves_help = |finding: &&Finding| match finding.subject {
        Subject::Handler { .. } => finding.is_error(),
        Subject::Run { .. } => true,
        Subject::File { .. } => false,
    };
    for finding in section.findings.iter().filter(deserves_help) {
        helps.extend(finding.help.as_ref().filter(|help| !helps.contains(help)));
    }
    let (shown, folded) = fold(results, section.findings);
    let folded = folded.iter().flat_map(|sentence| wrapped("", sentence));
    let mut foot: Vec<String> =
        folded.map(|line| format!("{PLAIN_YELLOW}{line}{PLAIN_YELLOW:#}")).collect();
    foot.extend(section.notes.iter().flat_map(|note| wrapped("note: ", note)));
    foot.extend(helps.iter().flat_map(|help| wrapped("help: ", help)));
    foot.push(last_line(section.verdict, &section.summary));

    let is_unlimited = results.in_full || section.title.is_none();
    let room =
        if is_unlimited { usize::MAX } else { SCREEN.saturating_sub(head.len() + foot.len()) };
    [head, findings(&shown, room, results.in_full), foot].concat()
}

/// Logs and scripts take the last line for the verdict, so what does not fit goes above it.
pub(super) fn last_line(verdict: Verdict, summary: &str) -> String {
    let style = match verdict {
        Verdict::Passed => GREEN,
        Verdict::Failed | Verdict::Incomplete => RED,
        Verdict::Unchecked => YELLOW,
    };
    let is_too_wide = display_width(summary) + verdict.name().len() + 2 > WIDTH;
    match summary.rsplit_once("; ").filter(|_| is_too_wide) {
        Some((above, rest)) => {
            format!("{}\n{style}{verdict}{style:#}: {rest}", wrapped("", above).join("\n"))
        }
        None => format!("{style}{verdict}{style:#}: {summary}"),
    }
}

/// Errors get their details while there is room, and warnings when there is no error.
fn findings(findings: &[&Finding], room: usize, in_full: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, finding) in findings.iter().enumerate() {
        if let Some(snippet) = in_file(finding) {
            lines.push(snippet + "\n");
            continue;
        }
        let style = if finding.is_error() { RED } else { YELLOW };
        let mut own = wrapped(
            &format!("{style}{}[{}]{style:#}: ", finding.severity, finding.rule()),
            &finding.headline(),
        );
        let is_first_hostile = finding.is_error()
            && finding.is_hostile()
            && !findings[..index].iter().any(|earlier| earlier.is_hostile());
        if is_first_hostile {
            own.insert(0, format!("{BOLD}On hostile or unusual input:{BOLD:#}"));
        }
        let mut details = wrapped("  ", &finding.why);
        details.extend(replay::phrases(finding).map(command).unwrap_or_default());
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

/// `None` for a finding on a handler.
pub(super) fn in_file(finding: &Finding) -> Option<String> {
    let Subject::File { object, path, excerpt, .. } = &finding.subject else { return None };
    Some(snippet(finding, object.as_deref(), path, excerpt))
}

fn snippet(finding: &Finding, object: Option<&str>, path: &str, excerpt: &Excerpt) -> String {
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let (file, line) =
        finding.location.as_ref().map_or((String::new(), 1), |at| (printable(&at.file), at.line));
    let fit = |text: &str, lead: usize| textwrap::fill(text, WIDTH - lead);
    let title = fit(&finding.message, finding.rule().len() + 11);
    let source = Snippet::source(&excerpt.text).line_start(line).path(&file);
    let mut group = level
        .secondary_title(title)
        .id(finding.rule())
        .element(source.annotation(AnnotationKind::Primary.span(excerpt.underlined.clone())));
    let notes = [
        (Level::NOTE.with_name("in"), object),
        (Level::NOTE.with_name("path"), Some(path)),
        (Level::NOTE, Some(&finding.why)),
        (Level::HELP, finding.help.as_deref()),
    ];
    for (level, text) in notes {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            group = group.element(level.message(fit(text, 16)));
        }
    }
    // The excerpt of a long line starts part of the way along it.
    let counted = 1 + excerpt.text[..excerpt.underlined.start].chars().count();
    let column = finding.location.as_ref().map_or(counted, |at| at.column);
    let rendered = Renderer::styled().term_width(WIDTH).render(&[group]);
    rendered.replacen(&format!("{file}:{line}:{counted}"), &format!("{file}:{line}:{column}"), 1)
}

pub(super) fn wrapped(lead: &str, text: &str) -> Vec<String> {
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent("  ");
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// A command on continued lines, so that it can be pasted.
pub(super) fn command(phrases: Vec<String>) -> Vec<String> {
    let mut lines = vec!["  $".to_owned()];
    for phrase in phrases {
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

/// A grid in as many parts as it takes to fit, each with the rows' labels.
fn within_width(grid: &Table) -> Vec<Table> {
    let width = |column: usize| {
        let cells = grid.rows.iter().map(|row| display_width(&row[column].text()));
        2 + cells.chain([display_width(&grid.header[column])]).max().unwrap_or(0)
    };
    let (mut parts, mut used) = (Vec::<Vec<usize>>::new(), WIDTH);
    for column in 1..grid.header.len() {
        if used + width(column) > WIDTH {
            parts.push(vec![0]);
            used = width(0);
        }
        used += width(column);
        let last = parts.len() - 1;
        parts[last].push(column);
    }
    parts.iter().map(|columns| grid.with_only(columns)).collect()
}

pub(super) fn aligned(table: &Table) -> Vec<String> {
    let header = table.header.iter().map(|title| (title.clone(), BOLD));
    let mut rows: Vec<Vec<(String, Style)>> = vec![header.collect()];
    for row in &table.rows {
        rows.push(row.iter().map(|cell| (cell.text(), style_of(cell))).collect());
    }
    let width = |column: usize| rows.iter().map(|row| display_width(&row[column].0)).max();
    let widths: Vec<usize> = (0..table.header.len()).filter_map(width).collect();
    let line = |row: &Vec<(String, Style)>| {
        let cells = row.iter().zip(&widths).map(|((text, style), width)| {
            format!("{style}{text}{style:#}{}", " ".repeat(width - display_width(text)))
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

fn style_of(cell: &Cell) -> Style {
    match cell {
        Cell::Change(Change::Regressed) => RED,
        Cell::Change(Change::Fixed) => GREEN,
        Cell::Mark { severity: Some(Severity::Error), .. } => RED,
        Cell::Mark { severity: Some(Severity::Warning), .. } => PLAIN_YELLOW,
        Cell::Mark { severity: None, .. } => AnsiColor::Green.on_default(),
        _ => Style::new(),
    }
}
