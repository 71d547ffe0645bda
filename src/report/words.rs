//! Phrases that several formats share.

use super::replay;
use crate::finding::{Finding, Subject, Trace, Waypoint};
use crate::printable::printable;

/// The first of the findings that fit a limit, errors before warnings, and how many are left out.
pub(super) fn worst(mut findings: Vec<&Finding>, most: usize) -> (Vec<&Finding>, usize) {
    let left_out = findings.len().saturating_sub(most);
    if left_out > 0 {
        findings.sort_by_key(|finding| finding.severity);
        findings.truncate(most);
    }
    (findings, left_out)
}

/// All of a finding as plain lines, for the formats that have one field for it.
pub(super) fn paragraph(finding: &Finding) -> String {
    let mut lines = vec![finding.headline(), finding.why.clone()];
    lines.extend(suspect(finding));
    lines.extend(trace(&finding.trace).into_iter().map(|line| format!("Trace: {line}")));
    lines.extend(lowered(finding));
    match &finding.subject {
        Subject::File { object, path, .. } => {
            lines.extend(object.as_ref().map(|object| format!("In: {object}")));
            lines.extend((!path.is_empty()).then(|| format!("At: {path}")));
        }
        _ => lines.extend(replay::command(finding).map(|command| format!("Replay: {command}"))),
    }
    lines.extend(finding.help.as_ref().map(|help| format!("Help: {help}")));
    lines.join("\n")
}

/// A line on where an input comes from, and one on where its answer goes, as far as those are known.
pub(super) fn trace(Trace { sources, sinks }: &Trace) -> Vec<String> {
    let line = |lead: &str, all: &[Waypoint]| {
        let Waypoint { file, line, what } = all.first()?;
        let more = if all.len() > 1 {
            format!(" and {}", counted(all.len() - 1, "more place"))
        } else {
            String::new()
        };
        Some(printable(&format!("{lead} {what} ({file}:{line}){more}")))
    };
    line("from", sources).into_iter().chain(line("to", sinks)).collect()
}

pub(super) fn suspect(finding: &Finding) -> Option<String> {
    finding.suspect.as_ref().map(|it| printable(&format!("Suspect: {}:{}", it.file, it.line)))
}

pub(super) fn lowered(finding: &Finding) -> Option<String> {
    finding.lowered.map(|reason| format!("It is no error, since {} ({reason}).", reason.words()))
}

pub(super) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn tally(findings: &[Finding]) -> String {
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    match findings.len() {
        0 => "no findings".to_owned(),
        all => format!("{}, {}", counted(errors, "error"), counted(all - errors, "warning")),
    }
}
