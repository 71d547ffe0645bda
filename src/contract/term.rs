//! One statement about a handler, and its text as a flag, a key or a line of a snapshot.

use regex_lite::Regex;

use super::{AnswerType, Does, FedBy, GoesTo, Number, Refusal, Returns, Round};
use crate::corpus::Takes;
use crate::dialect::{Catalogue, Grammar, Resource};

#[derive(Clone, Debug)]
pub(crate) enum Term {
    FedBy(FedBy),
    Does(Does),
    Dialect(Grammar),
    Given(Returns),
    Reads(Resource),
    Returns(Returns),
    Round(Round),
    Within(Number),
    Step(Number),
    Scale(Number),
    Min(Number),
    Max(Number),
    Type(AnswerType),
    Writes(Grammar),
    Takes(Takes),
    RefusesWith(Refusal),
    Only(Regex),
    Literal(String),
    GoesTo(GoesTo),
}

impl Term {
    /// Gives what was expected if the text will not do.
    pub fn parse(key: &str, text: &str, dialects: &Catalogue) -> Result<Self, String> {
        let term = match key {
            "fed-by" => FedBy::from_name(text).map(Self::FedBy),
            "does" => Does::from_name(text).map(Self::Does),
            "dialect" => dialects.find(text).map(Self::Dialect),
            "given" => Returns::from_name(text).map(Self::Given),
            "reads" => Resource::from_name(text).map(Self::Reads),
            "returns" => Returns::from_name(text).map(Self::Returns),
            "round" => Round::from_name(text).map(Self::Round),
            "within" => Some(Self::Within(share(text)?)),
            "step" => Some(Self::Step(positive(text)?)),
            "scale" => Some(Self::Scale(positive(text)?)),
            "min" => Some(Self::Min(number(text)?)),
            "max" => Some(Self::Max(number(text)?)),
            "type" => AnswerType::from_name(text).map(Self::Type),
            "writes" => dialects.find(text).map(Self::Writes),
            "takes" => Takes::from_name(text).map(Self::Takes),
            "refuses-with" => Some(Self::RefusesWith(refusal(text)?)),
            "only" => Some(Self::Only(pattern(text)?)),
            "literal" => Some(Self::Literal(text.to_owned())),
            "goes-to" => GoesTo::from_name(text).map(Self::GoesTo),
            _ => None,
        };
        // The caller knows the choices, and so has better words than these.
        Ok(term.ok_or("one of its names")?)
    }

    /// Its name as a flag and as a key.
    pub fn key(&self) -> &'static str {
        match self {
            Self::FedBy(_) => "fed-by",
            Self::Does(_) => "does",
            Self::Dialect(_) => "dialect",
            Self::Given(_) => "given",
            Self::Reads(_) => "reads",
            Self::Returns(_) => "returns",
            Self::Round(_) => "round",
            Self::Within(_) => "within",
            Self::Step(_) => "step",
            Self::Scale(_) => "scale",
            Self::Min(_) => "min",
            Self::Max(_) => "max",
            Self::Type(_) => "type",
            Self::Writes(_) => "writes",
            Self::Takes(_) => "takes",
            Self::RefusesWith(_) => "refuses-with",
            Self::Only(_) => "only",
            Self::Literal(_) => "literal",
            Self::GoesTo(_) => "goes-to",
        }
    }

    /// Its value as the flag takes it.
    pub fn text(&self) -> String {
        match self {
            Self::FedBy(source) => source.to_string(),
            Self::Does(does) => does.to_string(),
            Self::Dialect(dialect) | Self::Writes(dialect) => dialect.to_string(),
            Self::Reads(resource) => resource.to_string(),
            Self::Given(unit) | Self::Returns(unit) => unit.to_string(),
            Self::Round(round) => round.to_string(),
            Self::Within(number)
            | Self::Step(number)
            | Self::Scale(number)
            | Self::Min(number)
            | Self::Max(number) => number.to_string(),
            Self::Type(answer_type) => answer_type.to_string(),
            Self::Takes(takes) => takes.to_string(),
            Self::RefusesWith(refusal) => refusal.to_string(),
            Self::Only(pattern) => pattern.to_string(),
            Self::Literal(text) => text.clone(),
            Self::GoesTo(reader) => reader.to_string(),
        }
    }

    /// Whether it names only what every handler reads or does unless it is told otherwise.
    pub fn goes_without_saying(&self) -> bool {
        matches!(self, Self::Dialect(dialect) if *dialect == Grammar::default())
            || matches!(self, Self::Does(Does::Convert) | Self::GoesTo(GoesTo::Program))
    }

    /// Terms as one would type them.
    pub fn spell_all(terms: &[Self]) -> String {
        let said = terms.iter().filter(|term| !term.goes_without_saying());
        let flags: Vec<_> = said.map(|term| format!("--{} {}", term.key(), term.text())).collect();
        flags.join(" ")
    }

    /// Reads what [`spell_all`](Self::spell_all) wrote, if no value had a space.
    pub fn parse_all(flags: &str, dialects: &Catalogue) -> Option<Vec<Self>> {
        let words: Vec<&str> = flags.split_whitespace().collect();
        let term =
            |pair: &[&str]| Self::parse(pair[0].strip_prefix("--")?, pair.get(1)?, dialects).ok();
        words.chunks(2).map(term).collect()
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Dialect(a), Self::Dialect(b)) | (Self::Writes(a), Self::Writes(b)) => a == b,
            _ => (self.key(), self.text()) == (other.key(), other.text()),
        }
    }
}

fn refusal(text: &str) -> Result<Refusal, String> {
    Ok(Refusal::parse(text).ok_or("a class, null, false, nan, input or a number")?)
}

fn share(text: &str) -> Result<Number, String> {
    let share = number(text).ok().filter(|share| *share >= 0.into() && *share < 1.into());
    Ok(share.ok_or("a share below 100%, such as 2% or 0.02")?)
}

fn number(text: &str) -> Result<Number, String> {
    let number = match text.strip_suffix('%') {
        Some(percent) => Number::parse(percent).map(|number| number.shifted(-2, 0)),
        None => Number::parse(text),
    };
    let is_ordinary = |number: &Number| number.magnitude().abs() < 40 && text.len() < 80;
    Ok(number.filter(is_ordinary).ok_or("a plain number, in the unit of --returns")?)
}

fn positive(text: &str) -> Result<Number, String> {
    Ok(Some(number(text)?).filter(|number| *number > 0.into()).ok_or("a number above zero")?)
}

/// A pattern with an anchor is searched for, as JSON Schema does. One without must match it all.
fn pattern(text: &str) -> Result<Regex, String> {
    let is_anchored = text.starts_with('^') || text.ends_with('$');
    let compiled = Regex::new(text).and_then(|found| {
        if is_anchored { Ok(found) } else { Regex::new(&format!("^(?:{text})$")) }
    });
    compiled.map_err(|error| format!("a regular expression ({error})"))
}
