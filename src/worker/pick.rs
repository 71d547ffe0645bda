//! `--pick`: finds the answer in a longer text.

use regex_lite::{Regex, RegexBuilder};

use crate::corpus::{Tag, Value};

#[derive(Clone, Debug)]
pub(crate) struct Pick(Regex);

impl Pick {
    pub fn new(pattern: &str) -> Result<Self, regex_lite::Error> {
        RegexBuilder::new(pattern).multi_line(true).build().map(Self)
    }

    /// The first group of the first match, or all of it if there is no group, or else null.
    pub(super) fn find_in(&self, text: &str) -> Value {
        let groups = self.0.captures(text);
        let found = groups.and_then(|groups| groups.get(usize::from(groups.len() > 1)));
        found.map_or(Value::new(Tag::Null, "null"), |found| Value::string(found.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_the_first_group_or_else_the_match() {
        let rows = [
            (r"^b = (\S+)$", "a = 1\nb = 2\n", "2"),
            (r"\d+m", "-Xms1 -Xmx20m", "20m"),
            (r"(\d+)|none", "none", "null"),
            (r"\{(\d+)\}", "nothing", "null"),
        ];
        for (pattern, text, answer) in rows {
            assert_eq!(Pick::new(pattern).unwrap().find_in(text).text, answer, "{pattern}");
        }
    }
}
