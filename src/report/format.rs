//! The output formats.

use super::{Results, github, json, junit, markdown, sarif, text};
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

impl Format {
    /// The text format has ANSI styles, which the caller strips where they are not wanted.
    pub fn render(self, results: &Results) -> String {
        match self {
            Self::Text => text::render(results),
            Self::Json => json::render(results),
            Self::Markdown => markdown::render(results),
            Self::Junit => junit::render(results),
            Self::Sarif => sarif::render(results),
            Self::Github => github::render(results),
        }
    }
}
