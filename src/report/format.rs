//! The output formats.

use super::{
    Examined, Results, bencher, github, html, json, junit, markdown, sarif, scan_markdown,
    scan_text, text,
};
use crate::named::named_enum;

named_enum! {
    #[derive(Default)]
    pub(crate) enum Format {
        #[default]
        Text = "text",
        Json = "json",
        Markdown = "markdown",
        Junit = "junit",
        Sarif = "sarif",
        Github = "github",
        Html = "html",
        Bencher = "bencher",
    }
}

impl Format {
    /// The text format has ANSI styles, which the caller strips where they are not wanted.
    pub fn render(self, results: &Results) -> String {
        match (self, &results.examined) {
            (Self::Text, Examined::Repository(scanned)) => scan_text::render(results, scanned),
            (Self::Markdown, Examined::Repository(scanned)) => {
                scan_markdown::render(results, scanned)
            }
            (Self::Text, _) => text::render(results),
            (Self::Json, _) => json::render(results),
            (Self::Markdown, _) => markdown::render(results),
            (Self::Junit, _) => junit::render(results),
            (Self::Sarif, _) => sarif::render(results),
            (Self::Github, _) => github::render(results),
            (Self::Html, _) => html::render(results),
            (Self::Bencher, _) => bencher::render(results),
        }
    }
}
