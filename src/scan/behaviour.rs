//! What a few calls show of a candidate, before any contract is inferred.

use std::collections::HashSet;

use crate::contract::infer::Answers;
use crate::contract::{Outcome, Reply};
use crate::corpus::{Case, Tag, Value};
use crate::quantity::Numeral;
use crate::vocabulary::TIME_UNITS;

/// A handler tells at least one of these from its neighbour, which differs only in its digits.
const TEXTS: [[&str; 2]; 7] = [
    ["2", "7"],
    ["64Mi", "16Mi"],
    ["3Gi", "8Gi"],
    ["128M", "512M"],
    ["5G", "9G"],
    ["250m", "750m"],
    ["7GB", "3GB"],
];
const NUMBERS: [[&str; 2]; 4] =
    [["2", "7"], ["250", "750"], ["3145728", "9437184"], ["5368709120", "2147483648"]];
/// A function that only looks a suffix up answers to some of these.
const OTHER_TEXTS: [&str; 8] = ["64m", "64M", "64g", "abc", "Mi", "Gi", "M", "G"];
/// With those above, these show whether it tells a suffix from nonsense.
const CONTRASTS: [&str; 5] = ["64Gi", "64G", "64Q", "64Qi", "64Ki"];
/// A parser of durations reads these, each otherwise than the nonsense beside it.
const DURATIONS: [[&str; 2]; 3] = [["64h", "64q"], ["64s", "64q"], ["64ms", "64mq"]];

pub(super) enum Behaviour<'a> {
    /// Its answers do not depend on the input.
    Flat,
    /// It reads or writes spans of time.
    Timing,
    /// Its answers depend on the input, and not on its number.
    Unrelated,
    /// It says yes or no, perhaps by giving back what it does not refuse.
    Deciding,
    /// It answers with an object or a list, such as this one.
    Structured(&'a Reply),
    /// Its answers are texts, in which a number follows this.
    Framed(String),
    Measuring,
}

/// The first two go alone, and show a candidate on which the rest would take minutes.
pub(super) fn rounds_of_probes() -> [Vec<Case>; 3] {
    let numbers = NUMBERS.into_iter().flatten().filter_map(Value::number).map(Case::from);
    let texts = TEXTS
        .into_iter()
        .chain(DURATIONS)
        .flatten()
        .chain(OTHER_TEXTS)
        .chain(CONTRASTS)
        .map(Case::text);
    [
        numbers.clone().take(1).collect(),
        texts.clone().take(1).collect(),
        numbers.chain(texts).collect(),
    ]
}

/// In Python, `size * 1024**3` makes a gigabyte of any text. Such a function is for numbers alone,
/// and this is its answer to one.
pub(super) fn for_numbers_alone(answers: &Answers) -> Option<&Value> {
    let answer = answers.0.get(&Case::from(Value::number("2")?))?.value()?;
    matches!(answers.0.get(&Case::text("2")), Some(Outcome::OverBudget(_))).then_some(answer)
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
    if !replies.is_empty() && takes_only_suffixes(answers) {
        Behaviour::Unrelated
    } else if let Some(reply) =
        structured.max_by_key(|reply| (has_number(reply), reply.fields.len()))
    {
        Behaviour::Structured(reply)
    } else if kinds.len() < 2 || replies.is_empty() {
        Behaviour::Flat
    } else if replies.iter().all(is_decision) || only_echoes(answers) {
        Behaviour::Deciding
    } else if reads_durations(answers) || writes_durations(answers) {
        Behaviour::Timing
    } else if !follows_the_number(answers) {
        Behaviour::Unrelated
    } else if texts.iter().any(|text| lists_numbers(text)) {
        Behaviour::Flat
    } else {
        frame(&texts).map_or(Behaviour::Measuring, Behaviour::Framed)
    }
}

pub(super) fn knows_a_suffix(answers: &Answers) -> bool {
    ["m", "M", "G", "Ki", "Mi", "Gi"].into_iter().any(|suffix| answers.knows(suffix))
}

pub(super) fn passes_sizes_on(answers: &Answers) -> bool {
    let is_echoed = |text| {
        answers.0.get(&Case::text(text)).and_then(Outcome::value).is_some_and(|it| it.text == text)
    };
    ["64Mi", "64Gi"].into_iter().all(is_echoed)
}

/// Whether some text with a suffix gets a bare number.
pub(super) fn gives_numbers(answers: &Answers) -> bool {
    let of_texts =
        answers.0.iter().filter(|(case, _)| case.input.text.ends_with(char::is_alphabetic));
    of_texts
        .filter_map(|(_, outcome)| outcome.value())
        .any(|it| it.text.trim().parse::<f64>().is_ok())
}

fn has_number(reply: &Reply) -> bool {
    reply.fields.iter().any(|(_, value)| value.is_number() && value.text != "0")
}

fn takes_only_suffixes(answers: &Answers) -> bool {
    let mut answered = answers.0.iter().filter(|(_, outcome)| outcome.value().is_some());
    answered.all(|(case, _)| case.input.text.chars().all(char::is_alphabetic))
}

fn only_echoes(answers: &Answers) -> bool {
    let mut calls = answers.0.iter();
    calls.all(|(case, outcome)| outcome.value().is_none_or(|it| it.text == case.input.text))
}

fn follows_the_number(answers: &Answers) -> bool {
    let answer = |case: Option<Case>| answers.0.get(&case?)?.value();
    let texts = TEXTS.map(|pair| pair.map(|text| answer(Some(Case::text(text)))));
    let numbers = NUMBERS.map(|pair| pair.map(|text| answer(Value::number(text).map(Case::from))));
    texts
        .iter()
        .chain(&numbers)
        .any(|pair| matches!(pair, [Some(one), Some(other)] if one != other))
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
        units.any(|unit| TIME_UNITS.contains(unit))
    })
}

/// As `[64,1048576]` does, of which neither alone is the answer.
fn lists_numbers(text: &str) -> bool {
    let list = text.split_once('[').and_then(|(_, rest)| rest.split_once(']'));
    list.is_some_and(|(items, _)| {
        items.split(',').filter(|it| it.trim().parse::<f64>().is_ok()).count() > 1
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
