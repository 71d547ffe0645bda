//! Handlers in languages that cannot be run from their source, as far as a text search spots them.

use std::path::Path;

use crate::pattern::pattern;
use crate::source::{Function, Survey};

pub(super) struct Foreign {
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
    Foreign::new("a Jinja macro", &["j2", "jinja", "jinja2"], r"\{%-?\s*macro\s+(\w+)"),
    Foreign::new("PHP", &["php"], BY_KEYWORD),
    Foreign::new("Perl", &["pl", "pm"], BY_KEYWORD),
    Foreign::new("Lua", &["lua"], BY_KEYWORD),
    Foreign::new("Elixir", &["ex", "exs"], BY_KEYWORD),
    Foreign::new("Swift", &["swift"], BY_KEYWORD),
    Foreign::new("PowerShell", &["ps1", "psm1"], BY_KEYWORD),
    Foreign { is_on_jvm: true, ..Foreign::new("Kotlin", &["kt"], BY_KEYWORD) },
    Foreign { is_on_jvm: true, ..Foreign::new("Scala", &["scala"], BY_KEYWORD) },
];
const NOT_FUNCTIONS: [&str; 8] =
    ["if", "for", "foreach", "while", "switch", "catch", "return", "using"];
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
    pub fn survey(&self, path: &Path, text: &str) -> Survey {
        let is_comment = |line: &str| {
            ["#", "//", "* ", "/*", "--"].iter().any(|mark| line.trim_start().starts_with(mark))
        };
        let lines = text.split('\n').map(|line| if is_comment(line) { "" } else { line });
        let code = lines.collect::<Vec<_>>().join("\n");
        let mut functions: Vec<Function> = Vec::new();
        let (mut line, mut counted) = (1, 0);
        for found in pattern(self.definition).captures_iter(code.as_bytes()) {
            let Some(name) = found.get(1).map(|name| name.range()) else { continue };
            let (start, name) = (name.start, &code[name]);
            let is_statement = ["return ", "new ", "throw ", "else "]
                .iter()
                .any(|word| String::from_utf8_lossy(&found[0]).contains(word));
            if is_statement || NOT_FUNCTIONS.contains(&name) {
                continue;
            }
            let end = code[start..]
                .match_indices('\n')
                .nth(MOST_LINES)
                .map_or(code.len(), |(at, _)| start + at);
            match functions.last_mut() {
                Some(last) if last.name == name => {
                    last.span.end = end;
                    continue;
                }
                Some(last) => last.span.end = last.span.end.min(start),
                None => {}
            }
            line += code[counted..start].matches('\n').count();
            counted = start;
            let (name, file) = (name.to_owned(), path.to_owned());
            functions.push(Function { name, file, line, span: start..end, ..Function::default() });
        }
        Survey { code, functions, ..Survey::default() }
    }
}
