//! What a handler has answered so far, and what that shows whatever its contract.

use std::collections::BTreeMap;

use crate::contract::answer::{Figure, Meaning, is_refusal};
use crate::contract::{Outcome, Settled};
use crate::corpus::{Case, Tag, Value};
use crate::dialect::Tier;

/// The numbers that are tried with a suffix to see whether it is known. The larger is for
/// nanocores, which may be rounded away.
const NUMBERS: [&str; 2] = ["64", "2000000000"];

#[derive(Default)]
pub(crate) struct Answers(pub BTreeMap<Case, Outcome>);

/// What a text got, in a form that can be compared with what another got.
#[derive(PartialEq)]
enum Reaction<'a> {
    Nothing,
    Echo,
    Answer(&'a str),
}

impl Answers {
    /// The inputs of a contract that are no worse than a tier, each with the number that it got.
    pub(super) fn figures(
        &self,
        contract: &Settled,
        worst: Tier,
    ) -> impl Iterator<Item = (&Value, Option<Figure>)> {
        let calls = self.0.iter().filter(move |(case, outcome)| {
            **outcome != Outcome::Skipped
                && contract.domain().takes_type_of(&case.input)
                && contract.tier(&case.input) <= worst
        });
        calls.map(|(case, outcome)| {
            (&case.input, outcome.value().and_then(|answer| Meaning::of(contract, answer).figure()))
        })
    }

    /// Whether a text gets a number, and not a refusal.
    pub(super) fn accepts(&self, contract: &Settled, text: &str) -> bool {
        self.to(text).is_some_and(|answer| {
            Meaning::of(contract, answer).figure().is_some()
                && !is_refusal(contract, &Value::string(text), answer)
        })
    }

    /// Whether a suffix gets an answer that a nonsense one in its place does not. A handler that
    /// only drops whatever follows the number knows no suffix.
    pub fn knows(&self, suffix: &str) -> bool {
        contrasts(suffix).into_iter().any(|[real, nonsense]| {
            let reaction = self.reaction(&real);
            matches!(reaction, Reaction::Answer(_)) && reaction != self.reaction(&nonsense)
        })
    }

    pub(super) fn to(&self, text: &str) -> Option<&Value> {
        self.0.get(&Case::text(text))?.value()
    }

    fn reaction(&self, text: &str) -> Reaction<'_> {
        match self.to(text).map(|answer| (answer.tag, answer.text.trim())) {
            Some((_, answer)) if answer == text => Reaction::Echo,
            Some((tag, answer))
                if tag != Tag::List && answer.contains(|c: char| c.is_ascii_digit()) =>
            {
                Reaction::Answer(answer)
            }
            _ => Reaction::Nothing,
        }
    }
}

/// Texts with a suffix, each beside the same with a letter that no dialect has: `64Gi` and `64Qi`.
pub(super) fn contrasts(suffix: &str) -> Vec<[String; 2]> {
    let Some((at, letter)) = suffix.char_indices().find(|(_, c)| c.is_alphabetic()) else {
        return Vec::new();
    };
    let other = if letter.is_lowercase() { 'q' } else { 'Q' };
    let nonsense = format!("{}{other}{}", &suffix[..at], &suffix[at + letter.len_utf8()..]);
    let count = if matches!(suffix, "n" | "u" | "m") { 2 } else { 1 };
    let pair = |number: &&str| [format!("{number}{suffix}"), format!("{number}{nonsense}")];
    NUMBERS[..count].iter().map(pair).collect()
}
