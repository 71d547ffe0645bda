//! `--pick`: finds the answer in a longer text.

use fancy_regex::{Regex, RegexBuilder};

use crate::corpus::{Tag, Value};

#[derive(Clone, Debug)]
pub(crate) struct Pick {
    pattern: Regex,
    syntax: PickSyntax,
}

/// Whose habits a pattern follows, in the two places where they differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PickSyntax {
    /// `\d`, `\s` and `\w` know every script. A first group that takes no part gives null.
    Python,
    /// They know only ASCII, and the whole match stands in for such a group.
    Go,
}

impl Pick {
    pub fn new(pattern: &str, syntax: PickSyntax) -> Result<Self, fancy_regex::Error> {
        let pattern = match syntax {
            PickSyntax::Python => pattern.to_owned(),
            PickSyntax::Go => with_ascii_classes(pattern),
        };
        Ok(Self { pattern: RegexBuilder::new(&pattern).multi_line(true).build()?, syntax })
    }

    /// The first group of the first match, or all of it if there is no group, or else null.
    pub(super) fn find_in(&self, text: &str) -> Result<Value, String> {
        let groups =
            self.pattern.captures(text).map_err(|error| format!("--pick failed ({error})"))?;
        let found = groups.and_then(|groups| match groups.get(1) {
            None if groups.len() == 1 || self.syntax == PickSyntax::Go => groups.get(0),
            first => first,
        });
        Ok(found.map_or(Value::new(Tag::Null, "null"), |found| Value::string(found.as_str())))
    }
}

fn with_ascii_classes(pattern: &str) -> String {
    let (mut rewritten, mut characters) = (String::new(), pattern.chars());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        match escaped {
            Some('d') => rewritten += "[[:digit:]]",
            Some('D') => rewritten += "[[:^digit:]]",
            Some('s') => rewritten += "[[:space:]]",
            Some('S') => rewritten += "[[:^space:]]",
            Some('w') => rewritten += "[[:word:]]",
            Some('W') => rewritten += "[[:^word:]]",
            other => rewritten.extend([character].into_iter().chain(other)),
        }
    }
    rewritten
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_do_in_the_handlers_language() {
        let rows = [
            (r"^b = (\S+)$", "a = 1\nb = 2\n", "2", "2"),
            (r"(?<=Xmx)\d+", "-Xms1 -Xmx20m", "20", "20"),
            (r"([\d.]+)", "x ١.5", "١.5", ".5"),
            (r"\\d", r"1\d", r"\d", r"\d"),
            (r"(\d+)|none", "none", "null", "none"),
            (r"{(\d+)}", "nothing", "null", "null"),
        ];
        for (pattern, text, python, go) in rows {
            let found = [PickSyntax::Python, PickSyntax::Go]
                .map(|syntax| Pick::new(pattern, syntax).unwrap().find_in(text).unwrap().text);
            assert_eq!(found, [python, go], "{pattern}");
        }
    }
}
