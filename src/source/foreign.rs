//! The models of languages that cannot be run from their source, as far as a text search gets.

use super::loose;
use super::model::{Function, Model, Parameter, Type};
use crate::pattern::pattern;
use crate::words::WordList;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Foreign {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// Matches the first line of a function, and captures its name.
    definition: &'static str,
    /// Whether `java:` runs it, once it is built.
    pub is_on_jvm: bool,
}

/// A type, a name and an opening bracket, on a line that is no statement.
const LIKE_C: &str =
    r"(?m)^[ \t]*(?:[\w:<>\[\]?*&,]+[ \t]+)+[*&]?(?:\w+::)*(\w+)[ \t]*\([^;\n]*(?:$|=>)";
const BY_KEYWORD: &str =
    r"(?m)^[ \t]*(?:\w+[ \t]+)*?(?:defp?|fun|func|function|sub)[ \t]+(?:\w+[.:])*([\w-]+)";

pub(super) const JINJA: Foreign =
    Foreign::new("a Jinja macro", &["j2", "jinja", "jinja2"], r"\{%-?\s*macro\s+(\w+)");
static LANGUAGES: [Foreign; 15] = [
    Foreign::new("Ruby", &["rb"], BY_KEYWORD),
    Foreign::new("C#", &["cs"], LIKE_C),
    Foreign::new("C or C++", &["c", "cc", "cpp", "h", "hpp"], LIKE_C),
    Foreign::new("Dart", &["dart"], LIKE_C),
    Foreign::new("Rego", &["rego"], r"(?m)^(\w+)\("),
    Foreign::new(
        "Jsonnet",
        &["jsonnet", "libsonnet"],
        r"(?m)^[ \t]*(?:local[ \t]+)?(\w+)\([^)\n]*\)[ \t]*[:=]",
    ),
    JINJA,
    Foreign::new("PHP", &["php"], BY_KEYWORD),
    Foreign::new("Perl", &["pl", "pm"], BY_KEYWORD),
    Foreign::new("Lua", &["lua"], BY_KEYWORD),
    Foreign::new("Elixir", &["ex", "exs"], BY_KEYWORD),
    Foreign::new("Swift", &["swift"], BY_KEYWORD),
    Foreign::new("PowerShell", &["ps1", "psm1"], BY_KEYWORD),
    Foreign { is_on_jvm: true, ..Foreign::new("Kotlin", &["kt"], BY_KEYWORD) },
    Foreign { is_on_jvm: true, ..Foreign::new("Scala", &["scala"], BY_KEYWORD) },
];
/// A line with one of these only calls a function.
const OF_STATEMENTS: WordList =
    WordList("catch else for foreach if new return switch throw using while");
const COMMENT_MARKS: [&str; 5] = ["#", "//", "* ", "/*", "--"];
/// With no grammar to say where a function ends, it is taken to end here at the latest.
const MOST_LINES: usize = 60;

pub(super) fn of_extension(extension: &str) -> Option<&'static Foreign> {
    LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
}

impl Foreign {
    const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        definition: &'static str,
    ) -> Self {
        Self { name, extensions, definition, is_on_jvm: false }
    }

    /// Each function runs up to the next of another name, since Rego writes one in several parts.
    pub(super) fn model(&self, text: &str) -> Model {
        let mut model = Model::default();
        let mut at = 0;
        for line in text.split_inclusive('\n') {
            let is_comment = COMMENT_MARKS.iter().any(|mark| line.trim_start().starts_with(mark));
            let trailing =
                || [" # ", " // ", " /* "].iter().filter_map(|mark| line.find(mark)).min();
            let code_end = if is_comment { 0 } else { trailing().unwrap_or(line.len()) };
            loose::read(&line[..code_end], at, &mut model);
            if code_end < line.len() {
                model.comments.push(at + code_end..at + line.trim_end().len());
            }
            at += line.len();
        }
        for found in pattern(self.definition).captures_iter(text.as_bytes()) {
            let (Some(name), head) = (found.get(1), found.get_match().start()) else { continue };
            let start = name.start();
            let lead = &text[head..name.end()];
            let is_comment = model.comments.binary_search_by_key(&head, |line| line.start).is_ok();
            if is_comment || lead.split_whitespace().any(|word| OF_STATEMENTS.contains(word)) {
                continue;
            }
            let name = &text[name.range()];
            let last_break = text[start..].match_indices('\n').nth(MOST_LINES);
            let end = last_break.map_or(text.len(), |(at, _)| start + at);
            match model.functions.last_mut() {
                Some(last) if last.name == name => {
                    last.span.end = end;
                    continue;
                }
                Some(last) => last.span.end = last.span.end.min(start),
                None => {}
            }
            let parameters = vec![Parameter::default()];
            let result = Type::Text.into();
            model.functions.push(Function {
                parameters,
                result,
                ..Function::new(&[name], start, start..end)
            });
        }
        model
    }
}
