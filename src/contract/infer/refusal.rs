//! The value with which a handler says no.

use super::answers::Answers;
use super::probes::JUNK;
use crate::contract::{Draft, Number, Refusal};
use crate::corpus::{Tag, Value};

/// What the handler returns for most junk, unless the draft already names such a value.
pub(super) fn refusal_value(draft: &Draft, answers: &Answers) -> Option<Refusal> {
    if draft.refusals.iter().any(|refusal| refusal.class().is_none()) {
        return None;
    }
    let refusals: Vec<Refusal> =
        JUNK.into_iter().filter_map(|junk| as_refusal(junk, answers.to(junk)?)).collect();
    let is_repeated = |one: &&Refusal| refusals.iter().filter(|other| other == one).count() >= 2;
    let refusal = refusals.iter().find(is_repeated)?;
    // A converter that passes on what it does not know is not refusing it.
    let is_passed_on = *refusal == Refusal::Input && draft.writes.is_some();
    (!is_passed_on).then(|| refusal.clone())
}

fn as_refusal(input: &str, answer: &Value) -> Option<Refusal> {
    match answer.text.trim() {
        text if answer.tag == Tag::Null || text.is_empty() => Some(Refusal::Null),
        text if text == input => Some(Refusal::Input),
        text if text.eq_ignore_ascii_case("nan") => Some(Refusal::Nan),
        "false" => Some(Refusal::False),
        text => Number::parse(text).map(Refusal::Number),
    }
}
