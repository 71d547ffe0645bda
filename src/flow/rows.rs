//! The rows of `sources.toml` and `sinks.toml`.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::index::Spot;
use super::path::Path;
use crate::dialect::{Catalogue, Grammar};
use crate::source::Syntax;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct SourceRow {
    pub what: String,
    paths: Vec<String>,
    pub feeds: Feeds,
    dialect: Option<String>,
    /// A pattern for the whole of each text.
    pub only: Option<String>,
    #[serde(default)]
    pub is_usage: bool,
    #[serde(default)]
    pub is_setting: bool,
    #[serde(default)]
    pub is_of_one_machine: bool,
    #[serde(default)]
    pub is_form: bool,
    #[serde(default)]
    pub is_guess: bool,
    #[serde(default)]
    pub(super) is_final: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Feeds {
    Platform,
    People,
    /// People, in a file where `2` is a number.
    Yaml,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct SinkRow {
    pub what: String,
    paths: Vec<String>,
    pub reader: Reader,
    dialect: Option<String>,
    #[serde(default)]
    pub is_guess: bool,
}

/// Who gets an answer.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reader {
    Platform,
    Screen,
    /// People see it, and it comes back as an input.
    Form,
    Sum,
    Comparison,
}

#[derive(Deserialize)]
struct Rows<T> {
    row: Vec<T>,
}

pub(super) static SOURCES: LazyLock<Vec<SourceRow>> =
    LazyLock::new(|| read(include_str!("sources.toml")));
pub(super) static SINKS: LazyLock<Vec<SinkRow>> =
    LazyLock::new(|| read(include_str!("sinks.toml")));

impl SourceRow {
    /// The first that a path fits, and where it does.
    pub(super) fn of<'a>(path: &Path<'a>) -> Option<(&'static Self, Spot<'a>)> {
        // A chart is rendered before the platform sees it, whatever its keys are called.
        let is_in_chart =
            path.0.first().is_some_and(|it| it.spot.file.source.syntax == Syntax::Helm);
        let mut rows = SOURCES.iter().filter(|row| !is_in_chart || row.feeds == Feeds::Yaml);
        rows.find_map(|row| Some((row, find(&row.paths, path)?)))
    }

    /// The same among those that end a trace.
    pub(super) fn is_reached_by(path: &Path) -> bool {
        SOURCES.iter().any(|row| row.is_final && find(&row.paths, path).is_some())
    }

    pub fn dialect(&self) -> Option<Grammar> {
        Catalogue::default().find(self.dialect.as_ref()?)
    }
}

impl SinkRow {
    pub(super) fn of<'a>(path: &Path<'a>) -> Option<(&'static Self, Spot<'a>)> {
        SINKS.iter().find_map(|row| Some((row, find(&row.paths, path)?)))
    }

    pub fn dialect(&self) -> Option<Grammar> {
        Catalogue::default().find(self.dialect.as_ref()?)
    }
}

fn find<'a>(patterns: &[String], path: &Path<'a>) -> Option<Spot<'a>> {
    patterns.iter().find_map(|pattern| path.find(pattern))
}

fn read<T: DeserializeOwned>(text: &str) -> Vec<T> {
    toml::from_str::<Rows<T>>(text).expect("the rows are valid").row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_can_be_matched_and_each_platform_has_its_dialect() {
        let is_plain = |pattern: &String| {
            pattern
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || " |*.^$-".contains(c))
        };
        for row in SOURCES.iter() {
            assert!(row.paths.iter().all(is_plain), "{row:?}");
            assert_eq!(row.dialect().is_some(), row.feeds == Feeds::Platform, "{row:?}");
            assert!(row.only.iter().all(|it| regex_lite::Regex::new(it).is_ok()), "{row:?}");
        }
        for row in SINKS.iter() {
            assert!(row.paths.iter().all(is_plain), "{row:?}");
            assert_eq!(row.dialect().is_some(), row.reader == Reader::Platform, "{row:?}");
        }
    }
}
