//! Reads the items of a TOML file, with errors that point at their place in it.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::suggestion::suggestion;
use crate::error::{Error, Result};

pub(super) type Item<'a> = Spanned<DeValue<'a>>;

pub(super) struct Reader<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Reader<'_> {
    pub fn table<'a, 'b>(&self, item: &'a Item<'b>) -> Result<&'a DeTable<'b>> {
        let help = Some("start it with a line such as [handlers.NAME] or [lint]");
        item.get_ref()
            .as_table()
            .ok_or_else(|| self.error(item.span(), "this must be a table", help))
    }

    /// A string, or a number or boolean as it is written.
    pub fn scalar(&self, item: &Item) -> Result<String> {
        match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => {
                Err(self.error(item.span(), "this must be a single value", None))
            }
            _ => Ok(self.text[item.span()].replace('_', "")),
        }
    }

    pub fn unknown(&self, what: &str, word: &str, span: Range<usize>, known: &[&str]) -> Error {
        self.error(span, &format!("unknown {what} `{word}`"), Some(&suggestion(word, known)))
    }

    pub fn error(&self, span: Range<usize>, message: &str, help: Option<&str>) -> Error {
        let source = Snippet::source(self.text)
            .path(self.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(span));
        let group = Level::ERROR.no_name().primary_title(message).element(source);
        Renderer::plain()
            .render(&[group.elements(help.map(|help| Level::HELP.message(help)))])
            .into()
    }
}

/// A list's items, or a single value as a list of one.
pub(super) fn list<'a, 'b>(item: &'a Item<'b>) -> &'a [Item<'b>] {
    item.get_ref().as_array().map_or(std::slice::from_ref(item), |items| items)
}

/// Names become file names, so they must be plain ones.
pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

pub(super) const NAME_RULE: &str = "a name has only letters, digits, `-`, `_` and `.`";
