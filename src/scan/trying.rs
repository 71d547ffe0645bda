//! Tries a candidate's shapes until it behaves as a handler.

use std::collections::VecDeque;

use super::behaviour::{self, Behaviour, is_number};
use super::candidate::Candidate;
use super::control::reason_for;
use super::doubt::{self, Opinion};
use super::not_run::NotRun;
use super::plan::Plan;
use super::shape::Shape;
use crate::adapter::{Call, Language};
use crate::contract::infer::{Answers, words};
use crate::contract::{Does, Outcome, Reply};
use crate::corpus::{Case, Tag, Value};
use crate::error::Result;
use crate::harness::opening;
use crate::harness::trial::Trial;

/// With those that its answers suggest.
const MOST_SHAPES: usize = 6;

pub(super) enum Tried {
    Handler(Box<Reached>),
    NotRun(NotRun),
    Dismissed,
}

/// A running handler, with its reading.
pub(super) struct Reached {
    pub trial: Trial,
    /// Why the reading may be wrong.
    pub doubt: Option<String>,
}

enum Step {
    Done(Tried),
    /// Try these next, and then the rest.
    Instead(Vec<Shape>),
    /// It ran as it was meant to, and does something else. Another shape may still be a handler.
    Unrelated,
}

/// Only an interruption is an error.
pub(super) fn try_shapes(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
    shapes: Vec<Shape>,
) -> Result<Tried> {
    let mut reason = if shapes.is_empty() { NotRun::TakesNoPlainInput } else { NotRun::NoCallFits };
    let (mut pending, mut doubtful) = (VecDeque::from(shapes), None);
    let mut is_likely = candidate.is_likely;
    for count in 0..MOST_SHAPES {
        let Some(shape) = pending.pop_front() else { break };
        match try_shape(plan, candidate, language, shape) {
            Ok(Step::Done(Tried::Handler(reached))) if reached.doubt.is_some() => {
                doubtful = doubtful.or(Some(reached));
            }
            Ok(Step::Done(tried)) => return Ok(tried),
            Ok(Step::Unrelated) => is_likely = false,
            Ok(Step::Instead(shapes)) => {
                shapes.into_iter().rev().for_each(|it| pending.push_front(it))
            }
            Err(error) => {
                log::debug!("{error}");
                let why = reason_for(error, language, plan)?;
                if why.is_of_machine() {
                    return Ok(Tried::NotRun(why));
                } else if count == 0 {
                    // What keeps the first shape from running keeps the others too.
                    is_likely |= candidate.naming.parses_quantity;
                    reason = why;
                    break;
                }
            }
        }
    }
    Ok(match doubtful {
        Some(reached) => Tried::Handler(reached),
        None if is_likely => Tried::NotRun(reason),
        None => {
            log::debug!("{} is dismissed: {reason:?}", candidate.name());
            Tried::Dismissed
        }
    })
}

fn try_shape(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
    shape: Shape,
) -> Result<Step> {
    let mut trial = Trial::start(&plan.target(candidate, language, &shape))?;
    let mut answers = Answers::default();
    for probes in behaviour::rounds_of_probes() {
        let is_paired = trial.contract.does.takes_pair();
        let probes = probes.into_iter().map(|case| if is_paired { case.twinned() } else { case });
        opening::ask(&mut trial, probes.collect(), &mut answers)?;
        if answers.0.values().all(|outcome| matches!(outcome, Outcome::OverBudget(_))) {
            return Ok(Step::Done(Tried::NotRun(NotRun::AlwaysHangs)));
        }
        if let Some(answer) = behaviour::for_numbers_alone(&answers) {
            return Ok(if is_number(answer) { Step::Unrelated } else { Step::Instead(Vec::new()) });
        }
    }
    let call = Call { language, function: &candidate.function };
    // With a guessed argument, or of one part of an answer, it shows nothing about the whole.
    let is_whole_call = shape.guessed.is_none() && !shape.is_of_part;
    let unrelated = if is_whole_call { Step::Unrelated } else { Step::Instead(Vec::new()) };
    match behaviour::of(&answers) {
        _ if shape.does.is_some() => {}
        Behaviour::Measuring => {}
        Behaviour::Timing => return Ok(Step::Done(Tried::Dismissed)),
        Behaviour::Deciding if validates(candidate, &answers) => {
            return Ok(Step::Instead(vec![Shape { does: Some(Does::Validate), ..shape }]));
        }
        Behaviour::Deciding | Behaviour::Unrelated => return Ok(unrelated),
        Behaviour::Structured(reply) => return Ok(Step::Instead(parts(call, &shape, reply))),
        Behaviour::Framed(lead) if shape.pick.is_none() => {
            let pick =
                format!(r"{}([0-9.]+(?:e[-+]?[0-9]+)? ?[A-Za-z]*)", regex_lite::escape(&lead));
            return Ok(Step::Instead(vec![Shape { pick: Some(pick), ..shape }]));
        }
        Behaviour::Flat | Behaviour::Framed(_) => return Ok(Step::Instead(Vec::new())),
    }

    // Inference chooses its own questions, so that `test` comes to the same reading.
    let Some(inference) = opening::read(&mut trial, &mut Answers::default())? else {
        return Ok(Step::Instead(Vec::new()));
    };
    trial.adopt(inference);
    Ok(match doubt::of_reading(candidate, &shape, &trial) {
        Opinion::NoHandler => unrelated,
        Opinion::Handler(doubt) => Step::Done(Tried::Handler(Box::new(Reached { trial, doubt }))),
    })
}

/// A validator says so in its name, and a test for one suffix does not.
fn validates(candidate: &Candidate, answers: &Answers) -> bool {
    let stable = |text| answers.0.get(&Case::text(text)).map(Outcome::stable);
    let name = candidate.function.own_name();
    let is_named = candidate.naming.validates || words(name).iter().any(|it| it == "quantity");
    let is_about_size = candidate.naming.has_measure || candidate.signs.suffixes > 1;
    is_named
        && is_about_size
        && ["64Mi", "250m", "5G", "7GB"].into_iter().any(|text| stable(text) != stable("abc"))
}

/// The answer may be one number in an object or a list, or a number with the unit beside it.
fn parts(call: Call, shape: &Shape, reply: &Reply) -> Vec<Shape> {
    let whole = shape.expr.clone().unwrap_or_else(|| call.with(&["value"]));
    let mut members: Vec<(String, Value)> = reply.fields.to_vec();
    if reply.value.tag == Tag::List {
        let items: Vec<serde_json::Value> =
            serde_json::from_str(&reply.value.text).unwrap_or_default();
        let items =
            items.iter().take(3).filter_map(|item| Value::from_json(&item.to_string()).ok());
        members = items.enumerate().map(|(index, item)| (index.to_string(), item)).collect();
    }
    let member = |name: &str| match reply.value.tag {
        Tag::List => format!("{whole}[{name}]"),
        _ => call.member(&whole, name, &reply.value.text),
    };
    let has_digits =
        |value: &Value| is_number(value) || value.text.starts_with(|c: char| c.is_ascii_digit());
    let (amounts, others): (Vec<_>, Vec<_>) =
        members.iter().partition(|(_, value)| has_digits(value));
    let mut expressions: Vec<String> =
        amounts.iter().take(2).map(|(name, _)| member(name)).collect();
    if let ([(number, _), ..], Some((unit, _))) =
        (&amounts[..], others.iter().find(|(_, it)| it.tag == Tag::String))
    {
        expressions.extend(call.joined(&whole, [number, unit]));
    }
    expressions
        .into_iter()
        .map(|expr| Shape { expr: Some(expr), is_of_part: true, ..shape.clone() })
        .collect()
}
