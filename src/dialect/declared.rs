//! A dialect that a user declares, as `[dialects.NAME]` in `millicore.toml`.

use super::Grammar;
use super::spelling::Facts;
use super::table::SuffixTable;
use crate::quantity::{BINARY_CAP, NANOS, Quantity};

const MOST_SUFFIXES: usize = 64;
const LONGEST_SUFFIX: usize = 16;

/// The switches are set first, since `ignore_case` decides which suffixes clash.
pub(crate) struct Declaration {
    pub fractions: bool,
    pub ignore_case: bool,
    pub space: bool,
    rows: Vec<(String, u128)>,
}

impl Default for Declaration {
    fn default() -> Self {
        Self { fractions: true, ignore_case: false, space: false, rows: Vec::new() }
    }
}

impl Declaration {
    /// Adds a suffix with its worth as a Kubernetes quantity, or says what to write instead.
    pub fn add(&mut self, suffix: &str, worth: &str) -> Result<(), String> {
        if !suffix.chars().all(char::is_alphabetic) || suffix.chars().count() > LONGEST_SUFFIX {
            return Err(format!("a suffix has only letters, and at most {LONGEST_SUFFIX}"));
        }
        if self.rows.len() == MOST_SUFFIXES {
            return Err(format!("a dialect has at most {MOST_SUFFIXES} suffixes"));
        }
        let nanos = worth.parse().map_or(0, |worth: Quantity| worth.nanos());
        let Some(nanos) = u128::try_from(nanos).ok().filter(|it| (1..BINARY_CAP).contains(it))
        else {
            let wanted =
                "a Kubernetes quantity above zero and below 8Ei, such as \"1Ki\" or \"1m\"";
            return Err(format!("write its worth as {wanted}"));
        };
        let clashes = |(other, other_nanos): &&(String, u128)| {
            self.ignore_case && other.eq_ignore_ascii_case(suffix) && *other_nanos != nanos
        };
        if let Some((other, _)) = self.rows.iter().find(clashes) {
            return Err(format!("with ignore-case it is also `{other}`, whose worth differs"));
        }
        self.rows.push((suffix.to_owned(), nanos));
        Ok(())
    }

    /// `None` if there is no suffix. The table is kept until the program ends, as the built-in
    /// ones are, so that a grammar can be copied freely.
    pub fn finish(mut self, name: &str) -> Option<Grammar> {
        self.rows.sort_by_key(|(suffix, worth)| (!suffix.is_empty(), *worth));
        let largest = self.rows.iter().map(|(_, worth)| *worth).max()?;
        let name: &str = name.to_owned().leak();
        let facts = Facts {
            name,
            platform: name,
            summary: self.summary().leak(),
            measures_only_memory: largest >= 1000 * NANOS
                && self.rows.iter().all(|(_, worth)| *worth >= NANOS),
            has_everyday_fractions: self.fractions,
            ..Facts::USUAL
        };
        let usual: Vec<&str> = self.usual().into_iter().map(|suffix| &*suffix.leak()).collect();
        let Self { fractions, ignore_case, space, rows } = self;
        let rows: Vec<_> =
            rows.into_iter().map(|(suffix, worth)| (&*suffix.leak(), worth)).collect();
        let (rows, usual) = (rows.leak(), usual.leak());
        Some(Grammar(Box::leak(Box::new(SuffixTable {
            recent: None,
            facts,
            rows,
            usual,
            fractions,
            ignore_case,
            space,
        }))))
    }

    /// Every suffix is an everyday one, in each way that the switches allow.
    fn usual(&self) -> Vec<String> {
        let mut usual = Vec::new();
        for (suffix, _) in &self.rows {
            let mut forms = vec![suffix.clone()];
            if self.ignore_case {
                forms.extend([suffix.to_ascii_lowercase(), suffix.to_ascii_uppercase()]);
            }
            if self.space && !suffix.is_empty() {
                forms.push(format!(" {suffix}"));
            }
            for form in forms {
                if !usual.contains(&form) {
                    usual.push(form);
                }
            }
        }
        usual
    }

    fn summary(&self) -> String {
        let names = self.rows.iter().map(|(suffix, _)| match suffix.as_str() {
            "" => "nothing",
            suffix => suffix,
        });
        format!(
            "a {}number, then {}one of: {}{}",
            if self.fractions { "" } else { "whole " },
            if self.space { "perhaps a space and " } else { "" },
            names.collect::<Vec<_>>().join(", "),
            if self.ignore_case { ", in either case" } else { "" },
        )
    }
}
