//! GitHub Actions workflow commands, which show as annotations.

use super::Results;
use super::section::sections;
use super::words::paragraph;

pub(super) fn render(results: &Results) -> String {
    let mut text = String::new();
    for finding in results.findings() {
        let place = finding.location.as_ref().map(|at| {
            format!(
                "file={},line={},col={},",
                property(at.file.trim_start_matches("./")),
                at.line,
                at.column
            )
        });
        let level = if results.fails(finding) { "error" } else { "warning" };
        let (place, message) = (place.unwrap_or_default(), data(&paragraph(finding)));
        text += &format!("::{level} {place}title=millicore {}::{message}\n", finding.rule());
    }
    for section in sections(results) {
        let title = section.title.map(|title| format!(" {title}")).unwrap_or_default();
        let summary = format!("millicore {}{title}: {}", results.command, section.summary);
        text += &format!("::notice::{}\n", data(&summary));
    }
    text
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
