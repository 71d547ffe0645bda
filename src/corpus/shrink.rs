//! Simpler forms of an input, for finding the simplest one that shows a fault.

use super::family::is_costly_value;
use super::generate::has_middling_exponent;
use super::{Case, Tag, Value};
use crate::quantity::Numeral;

/// Digit-by-digit changes are tried only on texts up to this long.
const LONGEST_EDITED: usize = 32;

/// Cases in which one input is simpler, and any other is as it was.
pub(crate) fn simpler(case: &Case) -> Vec<Case> {
    with_one_replaced(case, simpler_values)
}

/// Forms of a case with a huge exponent that are simple and far past any budget, best first.
/// Shrinking the exponent itself would end at the budget's edge, which differs by machine.
pub(crate) fn with_plain_exponent(case: &Case) -> Vec<Case> {
    with_one_replaced(case, values_with_plain_exponent)
}

/// A cheap case that looks like a costly one, and so takes the same path through a handler.
pub(crate) fn tamed(case: &Case) -> Case {
    let tame = |input: &Value| {
        // Two digits of each run keep the shape, and are a small exponent too.
        let characters: Vec<char> = input.text.chars().collect();
        let runs = characters.chunk_by(|a, b| a == b || (a.is_ascii_digit() && b.is_ascii_digit()));
        let text: String = runs.flat_map(|run| run.iter().take(2)).take(LONGEST_EDITED).collect();
        Value::tagged(input.tag.name(), text.clone()).unwrap_or(Value::string(text))
    };
    case.with_each(tame)
}

fn with_one_replaced(case: &Case, replacements: fn(&Value) -> Vec<Value>) -> Vec<Case> {
    let mut cases = Vec::new();
    for input in replacements(&case.input) {
        cases.push(Case { input, ..case.clone() });
    }
    for other in case.other.as_deref().map(replacements).unwrap_or_default() {
        cases.push(Case { other: Some(Box::new(other)), ..case.clone() });
    }
    cases
}

/// Inputs that are shorter, or as long and smaller, simplest first.
fn simpler_values(input: &Value) -> Vec<Value> {
    let characters: Vec<char> = input.text.chars().collect();
    let spliced = |start: usize, end: usize, middle: &str| {
        let (before, after) = (&characters[..start], &characters[end.min(characters.len())..]);
        before.iter().copied().chain(middle.chars()).chain(after.iter().copied()).collect()
    };
    let mut texts: Vec<String> = Vec::new();
    let mut size = characters.len();
    while size > 0 && size * LONGEST_EDITED >= characters.len() {
        let starts = (0..characters.len()).step_by(if size <= 2 { 1 } else { size });
        texts.extend(starts.map(|start| spliced(start, start + size, "")));
        size /= 2;
    }
    if characters.len() <= LONGEST_EDITED {
        for (at, digit) in
            characters.iter().enumerate().filter_map(|(i, c)| Some((i, c.to_digit(10)?)))
        {
            let smaller = [0, 1, digit / 2, digit.saturating_sub(1)];
            texts.extend(smaller.map(|digit| spliced(at, at + 1, &digit.to_string())));
        }
        // Steps that borrow from the next digit reach the lower edge of a range.
        let length = characters.iter().take_while(|c| c.is_ascii_digit()).count();
        if let Ok(whole) = input.text[..length].parse::<u128>() {
            let steps =
                (0..length as u32).filter_map(|place| whole.checked_sub(10_u128.pow(place)));
            texts.extend(steps.chain([1]).map(|number| spliced(0, length, &number.to_string())));
        }
    }
    let complexity = |text: &String| (text.len(), text.clone());
    texts.retain(|text| complexity(text) < complexity(&input.text) && !has_middling_exponent(text));
    texts.sort_by_key(complexity);
    texts.dedup();
    let same_type = |text: String| match input.tag {
        Tag::String => Some(Value::string(text)),
        tag => Value::number(&text).filter(|number| number.tag == tag && number.text == text),
    };
    texts.into_iter().filter_map(same_type).filter(|smaller| !is_costly_value(smaller)).collect()
}

fn values_with_plain_exponent(input: &Value) -> Vec<Value> {
    let numeral = Numeral::scan(&input.text);
    let Some(exponent) = numeral.exponent.filter(|_| is_costly_value(input)) else {
        return Vec::new();
    };
    let sign = if exponent < 0 { "-" } else { "" };
    let digit = u8::from(!numeral.is_zero());
    let mut texts = Vec::new();
    for size in [999_999_999, exponent.abs()] {
        texts.extend(["", numeral.suffix].map(|suffix| format!("{digit}e{sign}{size}{suffix}")));
    }
    texts.dedup();
    texts.into_iter().map(Value::string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_shrinks_one_side_at_a_time() {
        let pair = Case { other: Some(Box::new(Value::string("25"))), ..Case::text("37m") };
        let shown: Vec<_> = simpler(&pair).iter().map(Case::to_string).collect();
        assert!(shown.contains(&r#""3m" and "25""#.into()));
        assert!(shown.contains(&r#""37m" and "2""#.into()));
        assert!(!shown.contains(&r#""3m" and "2""#.into()));
    }
}
