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
    /// What starts a comment.
    comment_marks: WordList,
    /// Whether `java:` runs it, once it is built.
    pub is_on_jvm: bool,
}

/// A type, a name and an opening bracket, on a line that is no statement.
const LIKE_C: &str =
    r"(?m)^[ \t]*(?:[\w:<>\[\]?*&,]+[ \t]+)+[*&]?(?:\w+::)*(\w+)[ \t]*\([^;\n]*(?:$|=>)";
const BY_KEYWORD: &str =
    r"(?m)^[ \t]*(?:\w+[ \t]+)*?(?:defp?|fun|func|function|sub)[ \t]+(?:\w+[.:])*([\w-]+)";

const SLASHES: &str = "// /*";

pub(super) const JINJA: Foreign =
    Foreign::new("a Jinja macro", &["j2", "jinja", "jinja2"], r"\{%-?\s*macro\s+(\w+)", "# {#");
static LANGUAGES: [Foreign; 15] = [
    Foreign::new("Ruby", &["rb"], BY_KEYWORD, "#"),
    Foreign::new("C#", &["cs"], LIKE_C, SLASHES),
    Foreign::new("C or C++", &["c", "cc", "cpp", "h", "hpp"], LIKE_C, SLASHES),
    Foreign::new("Dart", &["dart"], LIKE_C, SLASHES),
    Foreign::new("Rego", &["rego"], r"(?m)^(\w+)\(", "#"),
    Foreign::new(
        "Jsonnet",
        &["jsonnet", "libsonnet"],
        r"(?m)^[ \t]*(?:local[ \t]+)?(\w+)\([^)\n]*\)[ \t]*[:=]",
        "# // /*",
    ),
    JINJA,
    Foreign::new("PHP", &["php"], BY_KEYWORD, "# // /*"),
    Foreign::new("Perl", &["pl", "pm"], BY_KEYWORD, "#"),
    Foreign::new("Lua", &["lua"], BY_KEYWORD, "--"),
    Foreign::new("Elixir", &["ex", "exs"], BY_KEYWORD, "#"),
    Foreign::new("Swift", &["swift"], BY_KEYWORD, SLASHES),
    Foreign::new("PowerShell", &["ps1", "psm1"], BY_KEYWORD, "#"),
    Foreign { is_on_jvm: true, ..Foreign::new("Kotlin", &["kt"], BY_KEYWORD, SLASHES) },
    Foreign { is_on_jvm: true, ..Foreign::new("Scala", &["scala"], BY_KEYWORD, SLASHES) },
];
/// A line with one of these only calls a function.
const OF_STATEMENTS: WordList =
    WordList("catch else for foreach if new return switch throw using while");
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
        comment_marks: &'static str,
    ) -> Self {
        Self {
            name,
            extensions,
            definition,
            comment_marks: WordList(comment_marks),
            is_on_jvm: false,
        }
    }

    /// The byte at which a line's comment starts.
    fn comment_in(&self, line: &str) -> Option<usize> {
        // A star leads the later lines of a long comment.
        if self.comment_marks.iter().chain(["* "]).any(|mark| line.trim_start().starts_with(mark)) {
            return Some(0);
        }
        self.comment_marks.iter().filter_map(|mark| line.find(&format!(" {mark} "))).min()
    }

    /// Each function runs up to the next of another name, since Rego writes one in several parts.
    pub(super) fn model(&self, text: &str) -> Model {
        let mut model = Model::default();
        let mut at = 0;
        for line in text.split_inclusive('\n') {
            let code_end = self.comment_in(line).unwrap_or(line.len());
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
