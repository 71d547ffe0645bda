//! The comment `millicore: ignore`, as `scan` and `lint` both read it.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;

pub(crate) const HOW_TO_IGNORE: &str =
    "the comment here is not understood: write `millicore: ignore` or `millicore: ignore[RULE]`";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Silence {
    Nothing,
    /// A comment speaks to millicore, which cannot tell what it means. It silences nothing.
    Misspelt,
    Rules(Vec<String>),
    Everything,
}

impl Silence {
    /// What one line of a comment says. `is_rule` knows the rules of the command that reads it.
    pub fn read(comment: &str, is_rule: impl Fn(&str) -> bool) -> Self {
        // A reason is set off, so that it cannot be a rule's name without its brackets.
        static ORDER: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?:^\s*\*?|#|//|/\*+)\s*millicore:\s*ignore(?:\s*\[([^\]]*)\]|\s*$|\s*\*/|\s+(?:-+(?:\s|$|>)|#|–|—))",
            )
        });
        // Prose about the unit, such as `millicore: int`, is no order.
        static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?i)mill?icore(?:[\s:_-]*ig|:\s*(?:[gin]{2,4}or|allow|disable|nolint|noqa|off|skip|[a-z-]*\[))",
            )
        });
        let Some(order) = ORDER.captures(comment.as_bytes()) else {
            return if ATTEMPT.is_match(comment.as_bytes()) {
                Self::Misspelt
            } else {
                Self::Nothing
            };
        };
        let Some(list) = order.get(1) else { return Self::Everything };
        let rules = comment[list.range()].split(',').map(|rule| rule.trim().to_owned());
        let rules: Vec<String> = rules.collect();
        if rules.iter().all(|rule| is_rule(rule)) { Self::Rules(rules) } else { Self::Misspelt }
    }

    pub fn covers(&self, rule: &str) -> bool {
        match self {
            Self::Nothing | Self::Misspelt => false,
            Self::Rules(rules) => rules.iter().any(|own| own == rule),
            Self::Everything => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Silence::{self, Everything, Misspelt, Nothing, Rules};

    #[test]
    fn only_the_exact_spelling_silences() {
        let rows = [
            ("# millicore: ignore\r", Everything),
            ("#millicore:ignore — it is fed by us", Everything),
            ("{{- /* millicore: ignore */ -}}", Everything),
            (
                "// millicore: ignore [crash, hang] for now",
                Rules(vec!["crash".into(), "hang".into()]),
            ),
            ("# millicore: ignore crash", Misspelt),
            ("# millicore: ignore -crash", Misspelt),
            ("# not for us / millicore: ignore", Misspelt),
            ("# noqa  # millicore: ignore -- ours", Everything),
            ("# millicore: ignore-next-line", Misspelt),
            ("# millicore: ignore(crash)", Misspelt),
            ("# millicore: ignore[crash", Misspelt),
            ("# millicore: ignore[crash, hnag]", Misspelt),
            ("# millicore: ignore[]", Misspelt),
            ("# millicore: ignored", Misspelt),
            ("# Millicore: Ignore", Misspelt),
            ("# millicore ignore", Misspelt),
            ("# millicore: disable=crash", Misspelt),
            ("# we took away the millicore: ignore", Misspelt),
            ("#   millicore: int", Nothing),
            ("# millicore: a thousandth of a core", Nothing),
            ("# the answer is in millicores", Nothing),
        ];
        for (comment, silence) in rows {
            assert_eq!(
                Silence::read(comment, |rule| rule == "crash" || rule == "hang"),
                silence,
                "{comment}"
            );
        }
    }
}
