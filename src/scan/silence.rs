//! The comment `millicore: ignore` on a definition, alone or before a list of rules.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;

/// What may stand between the comment and the definition.
const LEADS: [&str; 6] = ["#", "//", "/*", "*", "@", "{{/*"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Silence {
    #[default]
    Nothing,
    Rules(Vec<String>),
    Everything,
}

impl Silence {
    /// The comment is on the definition's line, or among the comments and decorators just above it.
    pub fn at(text: &str, line: usize) -> Self {
        let lines: Vec<&str> = text.lines().take(line).collect();
        let leads_in = |line: &&&str| {
            let line = line.trim_start().replace("{{- ", "{{");
            LEADS.iter().any(|lead| line.starts_with(lead))
        };
        let above = lines.iter().rev().skip(1).take_while(leads_in);
        lines.last().into_iter().chain(above).find_map(|line| Self::read(line)).unwrap_or_default()
    }

    pub fn covers(&self, rule: &str) -> bool {
        match self {
            Self::Nothing => false,
            Self::Rules(rules) => rules.iter().any(|own| own == rule),
            Self::Everything => true,
        }
    }

    fn read(line: &str) -> Option<Self> {
        static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?:#|//|\*)\s*millicore:\s*ignore(?:\s*\[([^\]]*)\]|\s*$|\s*\*/|[:,.]?\s+[^\[\s])",
            )
        });
        Some(match COMMENT.captures(line.as_bytes())?.get(1) {
            Some(list) => {
                let list = String::from_utf8_lossy(list.as_bytes());
                Self::Rules(list.split(',').map(|rule| rule.trim().to_owned()).collect())
            }
            None => Self::Everything,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Silence::{self, Everything, Nothing, Rules};

    #[test]
    fn only_a_comment_on_the_definition_counts() {
        let rows = [
            ("def f(x):  # millicore: ignore", Everything),
            ("# millicore: ignore since it is fed by us\r\n@cache\r\ndef f(x):", Everything),
            ("{{- /* millicore: ignore */ -}}\n{{ define \"f\" }}", Everything),
            (
                "// millicore: ignore[crash, hang]\nfn f() {",
                Rules(vec!["crash".into(), "hang".into()]),
            ),
            ("// millicore: ignore [crash\nfn f() {", Nothing),
            ("# millicore: ignored\ndef f(x):", Nothing),
            ("# millicore: ignore\n\ndef f(x):", Nothing),
            ("def e(x): return 1  # millicore: ignore\ndef f(x):", Nothing),
        ];
        for (text, silence) in rows {
            assert_eq!(Silence::at(text, text.lines().count()), silence, "{text}");
        }
    }
}
