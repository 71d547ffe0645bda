//! Reads what a handler returned: as a number, and as a type.

use super::expected::as_written;
use super::{AnswerType, Number, Settled};
use crate::corpus::{Tag, Value};
use crate::dialect::Dialect;

/// What an answer says, taken as a number.
pub(super) enum Meaning {
    Finite(Figure),
    Nan,
    Infinite,
    /// Of the right type, and still not a quantity in the dialect that the handler writes.
    Misspelt,
    NotANumber,
}

pub(super) struct Figure {
    pub number: Number,
    /// Whether it is or may have been a float, and so is compared with a tolerance.
    pub is_float: bool,
}

impl Meaning {
    pub fn of(contract: &Settled, answer: &Value) -> Self {
        if !matches!(answer.tag, Tag::String | Tag::Integer | Tag::Float | Tag::Decimal) {
            return Self::NotANumber;
        }
        let text = text_of(contract, answer);
        let is_float = answer.tag == Tag::Float;
        let figure = match contract.writes {
            Some(dialect) => {
                written_quantity(contract, text, dialect).map(|number| Figure { number, is_float })
            }
            None => {
                let was_float = answer.tag == Tag::String && text.contains(['.', 'e', 'E']);
                Number::parse(text).map(|number| Figure { number, is_float: is_float || was_float })
            }
        };
        figure.map_or_else(|| Self::of_word(text, contract.writes.is_some()), Self::Finite)
    }

    pub fn figure(self) -> Option<Figure> {
        if let Self::Finite(figure) = self { Some(figure) } else { None }
    }

    fn of_word(text: &str, is_formatter: bool) -> Self {
        let word = text.trim_start_matches(['+', '-']).to_ascii_lowercase();
        // A formatter puts its suffix after whatever it computed, as in `NaNm`.
        let longest_suffix = if is_formatter { 5 } else { 0 };
        let is = |start| word.strip_prefix(start).is_some_and(|rest| rest.len() <= longest_suffix);
        if is("nan") {
            Self::Nan
        } else if is("inf") || is("infinity") {
            Self::Infinite
        } else if is_formatter {
            Self::Misspelt
        } else {
            Self::NotANumber
        }
    }
}

fn written_quantity(contract: &Settled, text: &str, dialect: Dialect) -> Option<Number> {
    let resource = contract.measured();
    let value = dialect.parse(text, resource).ok()?;
    // Kubernetes' cap is not the handler's doing.
    let uncapped = as_written(text, dialect, resource).filter(|_| value == i64::MAX.into());
    Some(contract.in_answer_unit(uncapped.unwrap_or(value.into()), dialect))
}

pub(super) fn has_right_type(contract: &Settled, answer: &Value) -> bool {
    let is_of_type = |tag: Tag| {
        let looks_like_it = || Value::tagged(tag.name(), answer.text.trim().to_owned()).is_ok();
        answer.tag == tag
            || (contract.habits.answers_in_text && answer.tag == Tag::String && looks_like_it())
    };
    match contract.answer_type {
        AnswerType::Integer => is_of_type(Tag::Integer),
        AnswerType::Number => [Tag::Integer, Tag::Float, Tag::Decimal].into_iter().any(is_of_type),
        AnswerType::Text => answer.tag == Tag::String,
        AnswerType::Any => true,
    }
}

/// The text without what YAML would drop from a template's output.
pub(super) fn text_of<'a>(contract: &Settled, answer: &'a Value) -> &'a str {
    let text = answer.text.trim();
    let unquoted = || text.strip_prefix('"')?.strip_suffix('"');
    unquoted().filter(|_| contract.habits.answers_in_text).unwrap_or(text)
}
