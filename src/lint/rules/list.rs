//! All the rules, and how a team has set them.

use super::rule::Rule;
use super::{
    conflict, duplicate_key, fargate_size, fractional_bytes, heap_above_limit, invalid_quantity,
    missing_unit, missing_value, negative, no_digits, non_canonical, not_rendered, not_whole,
    octal, out_of_range, over_limit, request_above_limit, syntax, templated_integer,
    undocumented_spelling, unknown_key, value_changed, wrong_type, wrong_unit,
};
use crate::contract::Severity;
use crate::lint::field::Problem;
use crate::lint::found::Found;

/// Findings at one place come in this order.
static ALL: &[&Rule] = &[
    &syntax::RULE,
    &over_limit::RULE,
    &not_rendered::RULE,
    &invalid_quantity::RULE,
    &wrong_type::RULE,
    &unknown_key::RULE,
    &missing_value::RULE,
    &negative::RULE,
    &out_of_range::RULE,
    &not_whole::RULE,
    &request_above_limit::RULE,
    &conflict::RULE,
    &fargate_size::RULE,
    &heap_above_limit::RULE,
    &wrong_unit::RULE,
    &missing_unit::RULE,
    &fractional_bytes::RULE,
    &value_changed::RULE,
    &no_digits::RULE,
    &octal::RULE,
    &duplicate_key::RULE,
    &undocumented_spelling::RULE,
    &templated_integer::RULE,
    &non_canonical::RULE,
];

impl Rule {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().copied().find(|rule| rule.name == name)
    }

    pub fn names() -> Vec<&'static str> {
        ALL.iter().map(|rule| rule.name).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Level {
    Off,
    /// Each finding has the severity that its place gives it.
    On,
    Always(Severity),
}

#[derive(Clone)]
pub(crate) struct Rules {
    levels: Vec<(&'static Rule, Level)>,
}

impl Default for Rules {
    fn default() -> Self {
        let mut rules = Self { levels: ALL.iter().map(|rule| (*rule, Level::On)).collect() };
        rules.set(&non_canonical::RULE, Level::Off);
        rules
    }
}

impl Rules {
    pub fn set(&mut self, rule: &Rule, level: Level) {
        self.levels
            .iter_mut()
            .filter(|(it, _)| it.name == rule.name)
            .for_each(|(_, its)| *its = level);
    }

    pub(in crate::lint) fn judge(&self, found: &Found) -> Vec<(&'static Rule, Problem)> {
        let mut judged = Vec::new();
        for (rule, level) in self.levels.iter().copied().filter(|(_, level)| *level != Level::Off) {
            for mut problem in (rule.check)(found).into_iter().map(Problem::weighed) {
                if let Level::Always(severity) = level {
                    problem.severity = severity;
                }
                judged.push((rule, problem));
            }
        }
        judged
    }
}
