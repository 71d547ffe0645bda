//! The parts of an object or a list that may be a handler's answer.

use crate::adapter::{AnswerPart, CallShape};
use crate::contract::infer::Answers;
use crate::contract::{Outcome, Reply};
use crate::corpus::{Case, Tag, Value};

/// One number, or a number with the unit beside it. Where the unit changes from one answer to the
/// next, the number alone means nothing.
pub(super) fn parts(shape: &CallShape, reply: &Reply, answers: &Answers) -> Vec<CallShape> {
    let members = members_of(reply);
    let member = |name: &String| match name.parse() {
        Ok(place) if reply.value.tag == Tag::List => AnswerPart::Item(place),
        _ => AnswerPart::Member { name: name.clone(), of: reply.value.text.clone() },
    };
    let has_digits =
        |value: &Value| value.is_number() || value.text.starts_with(|c: char| c.is_ascii_digit());
    let (mut amounts, others): (Vec<_>, Vec<_>) =
        members.iter().partition(|(_, value)| has_digits(value));
    let units =
        || others.iter().filter(|(_, value)| value.tag == Tag::String).map(|(name, _)| name);
    let changing = units().find(|name| differs_by_suffix(name, answers) == Some(true));
    let number = amounts.iter().find(|(_, value)| value.is_number()).or(amounts.first());
    let joined = number
        .zip(changing.or(units().next()))
        .map(|((number, _), unit)| [number.clone(), unit.clone()]);
    if changing.is_some() {
        amounts.retain(|(name, _)| differs_by_suffix(name, answers) != Some(false));
    }

    let alone = amounts.iter().take(2).map(|(name, _)| member(name));
    let of_part = |part| {
        let mut shape = shape.clone();
        shape.call.picks.push(part);
        shape
    };
    alone.chain(joined.map(AnswerPart::Joined)).map(of_part).collect()
}

fn members_of(reply: &Reply) -> Vec<(String, Value)> {
    if reply.value.tag != Tag::List {
        return reply.fields.to_vec();
    }
    let items: Vec<serde_json::Value> = serde_json::from_str(&reply.value.text).unwrap_or_default();
    let items = items.iter().take(3).filter_map(|item| Value::from_json(&item.to_string()).ok());
    items.enumerate().map(|(index, item)| (index.to_string(), item)).collect()
}

/// Whether a member is another for `64Gi` than for `64Mi`. `None` unless both are answered.
fn differs_by_suffix(name: &str, answers: &Answers) -> Option<bool> {
    let read = |input: &str| {
        let Outcome::Answer(reply) = answers.0.get(&Case::text(input))? else { return None };
        members_of(reply).into_iter().find(|(own, _)| own == name)
    };
    Some(read("64Mi")? != read("64Gi")?)
}
