//! The judging table: one input and one outcome give a fault, or none.

use super::expected::as_written;
use super::outcome::LONGEST_ANSWER;
use super::{AnswerType, Budget, Contract, Number, Outcome, Refusal};
use crate::corpus::{Kind, Value};
use crate::dialect::Tier;
use crate::named::named_enum;

/// Exceptions that nobody raises on purpose to refuse a value. Drivers add the last three.
const CRASH_CLASSES: [&str; 13] = [
    "NameError",
    "AttributeError",
    "IndexError",
    "ZeroDivisionError",
    "OverflowError",
    "decimal.Overflow",
    "RecursionError",
    "SystemExit",
    "KeyboardInterrupt",
    "ReferenceError",
    "EngineError",
    "StackOverflow",
    "panic",
];
const FLOAT_TOLERANCE_ULPS: u64 = 4;

named_enum! {
    /// Worst first.
    pub(crate) enum Rule {
        Hang = "hang",
        OutOfMemory = "out-of-memory",
        WrongValue = "wrong-value",
        Crash = "crash",
        NonFinite = "non-finite",
        RefusesValid = "refuses-valid",
        WrongType = "wrong-type",
        AcceptsInvalid = "accepts-invalid",
    }
}

named_enum! {
    /// Worst first.
    pub(crate) enum Severity {
        Error = "error",
        Warning = "warning",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    pub severity: Severity,
    pub rule: Rule,
}

/// An answer as a number, if it is one.
pub(super) enum Answer {
    /// Compared exactly, or as a float if it is or may have been one.
    Finite {
        number: Number,
        is_float: bool,
    },
    Nan,
    Infinite,
    /// Of the right type, and still not a quantity in the dialect that the handler writes.
    Misspelt,
    NotANumber,
}

impl Answer {
    pub fn number(self) -> Option<Number> {
        if let Self::Finite { number, .. } = self { Some(number) } else { None }
    }
}

impl Contract {
    pub(crate) fn judge(&self, input: &Value, outcome: &Outcome) -> Option<Fault> {
        let tier = self.domain().read(input).tier;
        let rule = match outcome {
            Outcome::Value(answer) => self.judge_value(input, tier, answer)?,
            Outcome::Error { classes, .. } => self.judge_error(input, classes),
            Outcome::Died(_) => Rule::Crash,
            Outcome::OverBudget(Budget::Memory) => Rule::OutOfMemory,
            Outcome::OverBudget(_) => Rule::Hang,
            Outcome::Skipped => return None,
        };
        let severity = match (rule, tier) {
            (Rule::RefusesValid, Tier::Invalid | Tier::Extreme) => return None,
            (Rule::Hang | Rule::OutOfMemory | Rule::Crash | Rule::NonFinite, _) => Severity::Error,
            (_, Tier::Everyday) => Severity::Error,
            _ => Severity::Warning,
        };
        Some(Fault { severity, rule })
    }

    fn judge_error(&self, input: &Value, classes: &[String]) -> Rule {
        let is = |name: &str| classes.iter().any(|class| class == name);
        let mut named = self.refusals.iter().filter_map(|refusal| match refusal {
            Refusal::Class(name) => Some(name),
            _ => None,
        });
        let has_named = named.clone().next().is_some();
        // JavaScript's TypeError, which inherits from Error, is often thrown on purpose.
        let is_slip = is("TypeError") && !is("Error") && input.kind == Kind::String;
        if classes.is_empty() || named.any(|name| is(name)) {
            Rule::RefusesValid
        } else if is("MemoryError") {
            Rule::OutOfMemory
        } else if has_named || is_slip || CRASH_CLASSES.into_iter().any(is) {
            Rule::Crash
        } else {
            Rule::RefusesValid
        }
    }

    /// An answer is tried as the right value, then as a declared refusal, then as a fault.
    fn judge_value(&self, input: &Value, tier: Tier, answer: &Value) -> Option<Rule> {
        let has_right_type = self.has_right_type(answer);
        let read = self.read_answer(answer);
        let is_huge = answer.kind == Kind::Other && answer.text == "huge";
        let is_right = match &read {
            Answer::Finite { number, is_float } => self.is_right(input, tier, number, *is_float),
            // Too long to compare, and a right answer would be as long.
            _ => is_huge && self.has_huge_value(input, tier),
        };
        if is_right && (has_right_type || is_huge) {
            return None;
        }
        let is_refusal = |refusal: &Refusal| match (refusal, &read) {
            (Refusal::Null, _) => answer.kind == Kind::Null || answer.text.trim().is_empty(),
            (Refusal::False, _) => answer.text == "false",
            (Refusal::Nan, Answer::Nan) => true,
            (Refusal::Input, _) if is_huge => input.text.len() > LONGEST_ANSWER,
            (Refusal::Input, _) => answer.text.trim() == input.text.trim(),
            (Refusal::Number(default), _) => {
                Number::parse(self.text_of(answer)).as_ref() == Some(default)
            }
            _ => false,
        };
        Some(match read {
            // With the right value in the wrong type, an echo is no refusal.
            _ if !is_right && self.refusals.iter().any(is_refusal) => Rule::RefusesValid,
            Answer::Nan | Answer::Infinite if has_right_type || answer.kind != Kind::String => {
                Rule::NonFinite
            }
            _ if !is_huge && (!has_right_type || matches!(read, Answer::NotANumber)) => {
                Rule::WrongType
            }
            _ if tier == Tier::Invalid => Rule::AcceptsInvalid,
            _ => Rule::WrongValue,
        })
    }

    pub(super) fn is_right(
        &self,
        input: &Value,
        tier: Tier,
        answer: &Number,
        is_float: bool,
    ) -> bool {
        let equals = |right: &Number| {
            let ulps = || right.to_f64().to_bits().abs_diff(answer.to_f64().to_bits());
            right == answer
                || (is_float
                    && (ulps() <= FLOAT_TOLERANCE_ULPS || right.to_f64() == answer.to_f64()))
        };
        let fits = |value: Number| {
            (tier == Tier::Extreme && self.is_saturated(&value, equals))
                || self.allowed(value).iter().any(equals)
        };
        self.platform_value(input).is_some_and(fits)
            || self.written_value(input, tier).is_some_and(fits)
    }

    /// Whether the answer is the edge of a machine number that the value lies beyond.
    fn is_saturated(&self, value: &Number, equals: impl Fn(&Number) -> bool) -> bool {
        let largest_float = Number::from(17_976_931_348_623_157).shifted(292, 0);
        let integers = [31, 32, 53, 63, 64].map(|bits| (1_i128 << bits) - 1);
        let edges =
            integers.into_iter().flat_map(|most| [most, -most, -most - 1]).map(Number::from);
        edges
            .chain([largest_float.times(&(-1).into()), largest_float])
            .flat_map(|edge| [self.in_answer_unit(edge.clone(), self.dialect), edge])
            .filter(|edge| edge.sign() == value.sign() && edge.abs() <= value.abs())
            .any(|edge| self.allowed(edge).iter().any(&equals))
    }

    fn has_huge_value(&self, input: &Value, tier: Tier) -> bool {
        let is_long =
            |value: Number| value.magnitude().unsigned_abs() as usize + input.text.len() > 4000;
        self.written_value(input, tier).is_some_and(is_long)
    }

    fn has_right_type(&self, answer: &Value) -> bool {
        let kind = match answer.kind {
            Kind::String if self.is_untyped && self.answer_type != AnswerType::Text => {
                let text = answer.text.trim();
                [Kind::Integer, Kind::Float]
                    .into_iter()
                    .find(|kind| Value::tagged(kind.name(), text.to_owned()).is_ok())
                    .unwrap_or(Kind::String)
            }
            kind => kind,
        };
        match self.answer_type {
            AnswerType::Integer => kind == Kind::Integer,
            AnswerType::Number => matches!(kind, Kind::Integer | Kind::Float | Kind::Decimal),
            AnswerType::Text => kind == Kind::String,
            AnswerType::Any => true,
        }
    }

    /// The text without what YAML would drop from a template's output.
    fn text_of<'a>(&self, answer: &'a Value) -> &'a str {
        let text = answer.text.trim();
        let unquoted = || text.strip_prefix('"')?.strip_suffix('"');
        unquoted().filter(|_| self.is_untyped).unwrap_or(text)
    }

    pub(super) fn read_answer(&self, answer: &Value) -> Answer {
        if !matches!(answer.kind, Kind::String | Kind::Integer | Kind::Float | Kind::Decimal) {
            return Answer::NotANumber;
        }
        let text = self.text_of(answer);
        let is_float = answer.kind == Kind::Float;
        let number = match self.writes {
            Some(dialect) => dialect.parse(text, self.measured()).ok().map(|value| {
                // Kubernetes' cap is not the handler's doing.
                let uncapped =
                    as_written(text, dialect, self.measured()).filter(|_| value == i64::MAX.into());
                let number = self.in_answer_unit(uncapped.unwrap_or(value.into()), dialect);
                Answer::Finite { number, is_float }
            }),
            None => Number::parse(text).map(|number| {
                let was_float = answer.kind == Kind::String && text.contains(['.', 'e', 'E']);
                Answer::Finite { number, is_float: is_float || was_float }
            }),
        };
        number.unwrap_or_else(|| {
            // A formatter puts its suffix after whatever it computed, as in `NaNm`.
            let word = text.trim_start_matches(['+', '-']).to_ascii_lowercase();
            let is = |start: &str| {
                let rest = word.strip_prefix(start);
                rest.is_some_and(|rest| {
                    rest.is_empty() || (self.writes.is_some() && rest.len() <= 5)
                })
            };
            match self.writes {
                _ if is("nan") => Answer::Nan,
                _ if is("inf") || is("infinity") => Answer::Infinite,
                Some(_) => Answer::Misspelt,
                None => Answer::NotANumber,
            }
        })
    }
}

#[cfg(test)]
mod tests;
