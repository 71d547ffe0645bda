//! Thin renderers, one per format, over one description of a run.

mod change_table;
pub(crate) mod explain;
mod github;
mod json;
mod junit;
mod markdown;
mod sarif;
mod sections;
mod text;

use serde_json::{Map, Value as Json};

use crate::finding::{Finding, Subject};
use crate::named::named_enum;

named_enum! {
    pub(crate) enum Format {
        Text = "text",
        Json = "json",
        Markdown = "markdown",
        Junit = "junit",
        Sarif = "sarif",
        Github = "github",
    }
}

pub(crate) struct Report {
    pub command: &'static str,
    pub sections: Vec<Section>,
    /// Whether warnings fail the run.
    pub strict: bool,
    /// Whether to show everything, and not only what fits a screen.
    pub in_full: bool,
}

/// The result for one handler, or for all the files.
#[derive(Default)]
pub(crate) struct Section {
    pub title: String,
    /// Labelled lines under the title.
    pub facts: Vec<(&'static str, String)>,
    pub table: Option<Table>,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    pub summary: String,
    /// Keys that only the JSON format has.
    pub data: Map<String, Json>,
}

pub(crate) struct Table {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    /// Whether each column holds inputs and answers, and not our own words.
    pub is_code: Vec<bool>,
}

impl Report {
    pub fn has_failed(&self) -> bool {
        self.findings().any(|finding| self.fails(finding))
    }

    /// The text format has ANSI styles, which the caller strips where they are not wanted.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Json => json::render(self),
            Format::Markdown => markdown::render(self),
            Format::Junit => junit::render(self),
            Format::Sarif => sarif::render(self),
            Format::Github => github::render(self),
        }
    }

    fn fails(&self, finding: &Finding) -> bool {
        self.strict || finding.is_error()
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.sections.iter().flat_map(|section| &section.findings)
    }
}

/// The words of a finding's replay command, each quoted for a POSIX shell.
fn replay_words(finding: &Finding) -> Option<Vec<String>> {
    let Subject::Handler { replay: Some(words), .. } = &finding.subject else { return None };
    let quoted = |word: &String| {
        let word = crate::printable::printable(word);
        shlex::try_quote(&word).map_or_else(|_| String::new(), String::from)
    };
    Some(words.iter().map(quoted).collect())
}

/// All of a finding as plain lines, for the formats that have one field for it.
fn paragraph(finding: &Finding) -> String {
    let place = match &finding.subject {
        Subject::File { path, .. } if !path.is_empty() => Some(format!("At: {path}")),
        _ => replay_words(finding).map(|words| format!("Replay: {}", words.join(" "))),
    };
    let help = finding.help.as_ref().map(|help| format!("Help: {help}"));
    let lines = [Some(finding.headline()), Some(finding.why.clone()), place, help];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
