//! What a few calls show of a candidate, before any contract is inferred.

use std::collections::HashSet;

use crate::contract::infer::Answers;
use crate::contract::{Outcome, Reply};
use crate::corpus::{Case, Tag, Value};
use crate::quantity::Numeral;

const TEXTS: [&str; 9] = ["2", "64Mi", "3Gi", "128M", "5G", "250m", "64m", "7GB", "abc"];
const NUMBERS: [&str; 4] = ["2", "250", "3145728", "5368709120"];
/// A parser of durations reads these, each otherwise than the nonsense beside it.
const DURATIONS: [[&str; 2]; 3] = [["64h", "64q"], ["64d", "64q"], ["64ms", "64mq"]];
const TIME_UNITS: [&str; 9] = ["s", "ms", "h", "d", "sec", "min", "hr", "seconds", "minutes"];

pub(super) enum Behaviour<'a> {
    /// Its answers do not depend on the input.
    Flat,
    /// It reads or writes spans of time.
    Timing,
    /// It says yes or no.
    Deciding,
    /// It answers with an object or a list, such as this one.
    Structured(&'a Reply),
    /// Its answers are texts, in which a number follows this.
    Framed(String),
    Measuring,
}

/// The very first question, which shows a candidate that hangs on everything.
pub(super) fn first_probe() -> Vec<Case> {
    Vec::from_iter(Value::number("2").map(Case::from))
}

pub(super) fn probes() -> Vec<Case> {
    let texts = TEXTS.into_iter().chain(DURATIONS.into_iter().flatten()).map(Case::text);
    NUMBERS.into_iter().filter_map(Value::number).map(Case::from).chain(texts).collect()
}

pub(super) fn of(answers: &Answers) -> Behaviour<'_> {
    let replies = answers.0.values().filter_map(|outcome| match outcome {
        Outcome::Answer(reply) => Some(reply),
        _ => None,
    });
    let replies: Vec<&Reply> = replies.collect();
    let texts = replies.iter().filter(|reply| reply.value.tag == Tag::String);
    let texts: Vec<&str> = texts.map(|reply| reply.value.text.trim()).collect();
    let kinds: HashSet<String> = answers.0.values().map(Outcome::stable).collect();

    let structured =
        replies.iter().filter(|reply| matches!(reply.value.tag, Tag::Other | Tag::List));
    let is_decision = |reply: &&Reply| {
        matches!(reply.value.tag, Tag::Boolean | Tag::Null)
            || matches!(reply.value.text.trim(), "" | "true" | "false")
    };
    if let Some(reply) = structured.max_by_key(|reply| (has_number(reply), reply.fields.len())) {
        Behaviour::Structured(reply)
    } else if kinds.len() < 2 || replies.is_empty() {
        Behaviour::Flat
    } else if replies.iter().all(is_decision) {
        Behaviour::Deciding
    } else if reads_durations(answers) || writes_durations(answers) {
        Behaviour::Timing
    } else {
        frame(&texts).map_or(Behaviour::Measuring, Behaviour::Framed)
    }
}

pub(super) fn is_number(value: &Value) -> bool {
    matches!(value.tag, Tag::Integer | Tag::Float | Tag::Decimal)
}

fn has_number(reply: &Reply) -> bool {
    reply.fields.iter().any(|(_, value)| is_number(value) && value.text != "0")
}

fn reads_durations(answers: &Answers) -> bool {
    let number = |text| {
        let answer = answers.0.get(&Case::text(text))?.value()?;
        answer.text.trim().parse::<f64>().ok().filter(|number| number.is_finite())
    };
    DURATIONS
        .iter()
        .any(|[real, nonsense]| number(*real).is_some_and(|it| Some(it) != number(*nonsense)))
}

fn writes_durations(answers: &Answers) -> bool {
    let of_numbers = answers.0.iter().filter(|(case, _)| case.input.tag != Tag::String);
    let mut written = of_numbers.filter_map(|(_, outcome)| outcome.value());
    written.any(|answer| {
        let mut units = answer.text.split(|c: char| !c.is_alphabetic());
        units.any(|unit| TIME_UNITS.contains(&unit))
    })
}

/// What comes before the number in most answers, as `-Xmx` does.
fn frame(texts: &[&str]) -> Option<String> {
    let lead = |text: &str| {
        let lead = &text[..text.find(|c: char| c.is_ascii_digit())?];
        (!Numeral::scan(text.trim_matches('"')).has_digits()).then(|| lead.to_owned())
    };
    let leads: Vec<String> = texts.iter().filter_map(|text| lead(text)).collect();
    let is_usual = |lead: &&String| 2 * leads.iter().filter(|it| it == lead).count() > texts.len();
    let line = leads.iter().find(is_usual)?.lines().next_back()?.trim_start();
    Some(line.to_owned()).filter(|line| !line.is_empty())
}
