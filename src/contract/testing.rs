//! Short ways for tests to write contracts and outcomes.

use super::{Draft, Exception, Failure, Habits, Mishap, Outcome, Returns, Settled, Term};
use crate::corpus::{Case, Value};

/// A language in which a `NameError` is a crash.
pub(crate) fn draft(terms: &[Term]) -> Draft {
    let mishap = |exception: &Exception, _: &Value| match exception.classes[0].as_str() {
        "NameError" => Some(Mishap::Crash),
        "MemoryError" => Some(Mishap::OutOfMemory),
        _ => None,
    };
    let start = Draft { habits: Habits { mishap, ..Habits::PLAIN }, ..Draft::default() };
    terms.iter().cloned().fold(start, Draft::with)
}

pub(super) fn returning(unit: Returns, terms: &[Term]) -> Settled {
    draft(terms).with(Term::Returns(unit)).settle()
}

/// `reply` is JSON, or `raises A,B`.
pub(crate) fn outcome(reply: &str) -> Outcome {
    match reply.strip_prefix("raises") {
        Some(names) => {
            let classes = names.split([' ', ',']).skip(1).map(String::from).collect();
            Outcome::Raised(Exception { message: String::new(), classes })
        }
        None => Value::from_literal(reply).unwrap().into(),
    }
}

#[track_caller]
pub(super) fn failure(contract: &Settled, input: &str, reply: &str) -> Failure {
    Failure::of(contract, &Case::text(input), &outcome(reply)).expect("the reply is wrong")
}

/// A float, or else a refusal.
pub(super) fn answering(answer: Option<f64>) -> Outcome {
    outcome(&answer.map_or("raises ValueError".into(), |number| format!("{number:?}")))
}
