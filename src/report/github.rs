//! GitHub Actions workflow commands, which show as annotations.

use super::section::{sections, whole_run};
use super::words::paragraph;
use super::{Examined, Results, scan_words};
use crate::finding::Location;
use crate::printable::printable;

pub(super) fn render(results: &Results) -> String {
    let mut text = String::new();
    // GitHub shows only the first ten annotations of a level. The rest are read in the log, which
    // has nothing but their text.
    for finding in results.findings() {
        let level = if results.fails(finding) { "error" } else { "warning" };
        let (mut properties, mut message) = (String::new(), paragraph(finding));
        if let Some(Location { line, column, end_column, .. }) = &finding.location {
            let file = printable(finding.file_from_top().unwrap_or_default());
            let last = end_column - 1;
            properties =
                format!("file={},line={line},col={column},endColumn={last},", property(&file));
            message = format!("{file}:{line}: {message}");
        }
        let rule = finding.rule();
        text += &format!("::{level} {properties}title=millicore {rule}::{}\n", data(&message));
    }
    // A handler that was named has a finding for its error.
    for error in
        results.errors.iter().filter(|_| !matches!(results.examined, Examined::Handlers(_)))
    {
        text += &format!("::error title=millicore::{}\n", data(&printable(&error.to_string())));
    }
    for sentence in scan_words::unchecked(results) {
        text += &format!("::notice::{}\n", data(&sentence));
    }
    let sections = sections(results);
    for section in &sections {
        let title = section.title.as_ref().map(|title| format!(" {title}")).unwrap_or_default();
        let summary = format!("millicore {}{title}: {}", results.command, section.summary);
        text += &format!("::notice::{}\n", data(&summary));
    }
    if let Some((verdict, summary)) = whole_run(results, &sections) {
        text +=
            &format!("::notice::millicore {}: {verdict}: {}\n", results.command, data(&summary));
    }
    text
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
