//! GitHub Actions workflow commands, which show as annotations.

use super::{Report, paragraph};

pub(super) fn render(report: &Report) -> String {
    let mut text = String::new();
    for finding in report.findings() {
        let place = finding.location.as_ref().map(|at| {
            format!(
                "file={},line={},col={},",
                property(at.file.trim_start_matches("./")),
                at.line,
                at.column
            )
        });
        let level = if report.fails(finding) { "error" } else { "warning" };
        let (place, message) = (place.unwrap_or_default(), data(&paragraph(finding)));
        text += &format!("::{level} {place}title=millicore {}::{message}\n", finding.rule);
    }
    for section in &report.sections {
        let summary =
            format!("millicore {} {}: {}", report.command, section.title, section.summary);
        text += &format!("::notice::{}\n", data(&summary.replace(" :", ":")));
    }
    text
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
