//! Reads what a handler returned: as a number, and as a type.

use super::expected::as_written;
use super::{AnswerType, GoesTo, Number, Refusal, Round, Settled};
use crate::corpus::{Tag, Value};
use crate::dialect::Grammar;
use crate::quantity::Numeral;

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
    /// Under `--round shown`, what one unit of its last digit is worth.
    pub shown_digit: Option<Number>,
}

impl Meaning {
    pub fn of(contract: &Settled, answer: &Value) -> Self {
        if !matches!(answer.tag, Tag::String | Tag::Integer | Tag::Float | Tag::Decimal) {
            return Self::NotANumber;
        }
        let text = text_of(contract, answer);
        let ungrouped = without_grouping(text).filter(|_| contract.round == Round::Shown);
        let text = ungrouped.as_deref().unwrap_or(text);
        let number = match contract.writes {
            Some(dialect) => written_quantity(contract, text, dialect),
            None => Number::parse(text),
        };
        let Some(number) = number else { return Self::of_word(text, contract.writes.is_some()) };
        let was_float = contract.writes.is_none()
            && answer.tag == Tag::String
            && text.contains(['.', 'e', 'E']);
        Self::Finite(Figure {
            number,
            is_float: answer.tag == Tag::Float || was_float,
            shown_digit: (contract.round == Round::Shown).then(|| last_digit(contract, text)),
        })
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

/// `1024 MiB` for `1,024 MiB`, as people are shown it. `None` if its digits are not grouped so.
pub(super) fn without_grouping(text: &str) -> Option<String> {
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    let (first, rest) = text.split_once(',')?;
    let is_grouped = digits(first) == first.len()
        && (1..=3).contains(&first.len())
        && rest.split(',').all(|group| digits(group) == 3);
    is_grouped.then(|| text.replace(',', ""))
}

fn written_quantity(contract: &Settled, text: &str, dialect: Grammar) -> Option<Number> {
    let resource = contract.measured();
    let value = dialect.parse(text, resource).ok()?;
    // Kubernetes' cap is not the handler's doing.
    let uncapped = as_written(text, dialect, resource).filter(|_| value == i64::MAX.into());
    Some(contract.in_answer_unit(uncapped.unwrap_or(value.into()), dialect))
}

/// What one unit of an answer's last digit is worth, in the answer's unit.
fn last_digit(contract: &Settled, text: &str) -> Number {
    let numeral = Numeral::scan(text);
    let digit = Number::from(&numeral).last_digit();
    let Some(dialect) = contract.writes else { return digit };
    let worth = dialect.worth(numeral.suffix, contract.measured()).unwrap_or_default();
    contract.in_answer_unit(digit.times(&Number::from_nanos(worth)), dialect)
}

/// Whether an answer is one of the values by which the handler refuses.
pub(super) fn is_refusal(contract: &Settled, input: &Value, answer: &Value) -> bool {
    let is_this_answer = |refusal: &Refusal| match refusal {
        Refusal::Null => answer.tag == Tag::Null || answer.text.trim().is_empty(),
        Refusal::False => answer.text == "false",
        Refusal::Nan => matches!(Meaning::of(contract, answer), Meaning::Nan),
        Refusal::Input => answer.text.trim() == input.text.trim(),
        Refusal::Number(default) => {
            Number::parse(text_of(contract, answer)).as_ref() == Some(default)
        }
        Refusal::Class(_) => false,
    };
    contract.refusals.iter().any(is_this_answer) || is_placeholder(contract, answer)
}

/// Whether a formatter for people shows a word such as `N/A` or `-`, and not one that slipped out.
pub(super) fn is_placeholder(contract: &Settled, answer: &Value) -> bool {
    let has_slipped_out = || {
        let text = answer.text.to_lowercase();
        ["nan", "inf", "undefined", "null", "none"].iter().any(|word| text.contains(word))
    };
    (contract.round == Round::Shown
        || (contract.goes_to == GoesTo::Screen && contract.writes.is_some()))
        && answer.tag == Tag::String
        && !answer.text.contains(|c: char| c.is_ascii_digit())
        && !has_slipped_out()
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
