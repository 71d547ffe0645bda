//! The points that a reading of a handler earns, each with its reason.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::answers::Answers;
use super::clues::{Clues, End};
use crate::contract::answer::text_of;
use crate::contract::judge::is_right;
use crate::contract::spelling::Spelling;
use crate::contract::{Draft, Number, Round, Settled, Term};
use crate::corpus::{Case, Form, Value};
use crate::dialect::Tier;
use crate::quantity::Numeral;

/// For answering every everyday spelling rightly, and in proportion for fewer.
const ALL_RIGHT: f64 = 40.0;
/// For each suffix that the handler knows and gets right, or that a formatter writes rightly.
const KNOWN_SUFFIX: f64 = 30.0;
const MOST_SUFFIXES: usize = 3;
/// Once, if a suffix that the handler knows would be wrong.
const WRONG_SUFFIX: f64 = -15.0;
/// A parser of all quantities scores 60 more as memory than as CPU, which its name must outweigh.
const NAMED_RESOURCE: f64 = 70.0;
const NAMED_UNIT: f64 = 25.0;
const NAMED_DIALECT: f64 = 25.0;
const RESOURCE_OF_FILE: f64 = 10.0;
/// For each term that a plainer reading does without.
const ASSUMPTION: f64 = -5.0;
/// Fewer distinct answers than this may be right by chance.
const LEAST_EVIDENCE: usize = 3;

/// One way to understand a handler.
pub(super) struct Reading {
    /// The user's draft with this reading's terms.
    pub draft: Draft,
    /// The share of everyday spellings that it makes right, from 0 to 1.
    pub share: f64,
    /// The suffixes that earned points.
    pub known: Vec<String>,
    pub tallies: BTreeMap<Spelling, Tally>,
    reasons: Vec<(f64, String)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub asked: usize,
    pub answered: usize,
    pub right: usize,
}

impl Tally {
    pub fn is_mostly_right(self) -> bool {
        2 * self.right >= self.asked
    }
}

impl Reading {
    /// `None` if it explains next to nothing. An open rounding is settled only for the winner, so
    /// here any will do.
    pub fn of(draft: Draft, clues: &Clues, answers: &Answers) -> Option<Self> {
        let contract = Draft { round: draft.round.or(Some(Round::Any)), ..draft.clone() }.settle();
        let (tallies, written) = tally(&contract, answers)?;
        let shares = tallies.values().map(|tally| tally.right as f64 / tally.asked as f64);
        let share = shares.sum::<f64>() / tallies.len() as f64;
        let mut reading = Self { draft, share, known: Vec::new(), tallies, reasons: Vec::new() };
        reading.earn(ALL_RIGHT * share, format!("{:.0}% of everyday spellings", share * 100.0));
        reading.weigh_suffixes(&contract, written, answers);
        reading.weigh_name(&contract, clues);
        Some(reading)
    }

    pub fn points(&self) -> f64 {
        self.reasons.iter().map(|(points, _)| points).sum()
    }

    #[must_use]
    pub fn assuming(mut self, what: &str) -> Self {
        self.earn(ASSUMPTION, format!("assuming {what}"));
        self
    }

    fn earn(&mut self, points: f64, reason: String) {
        self.reasons.push((points, reason));
    }

    fn weigh_suffixes(
        &mut self,
        contract: &Settled,
        written: BTreeMap<String, Tally>,
        answers: &Answers,
    ) {
        // To strip the `m` and do no sum shows that it reads CPU, and not in which unit.
        let strips_milli = !contract.resource.has_memory()
            && answers.to("64").is_some_and(|bare| answers.to("64m") == Some(bare));
        let whole = self.tallies.iter().filter(|(spelling, _)| spelling.form == Form::Whole);
        let read = whole.map(|(spelling, tally)| (spelling.suffix.clone(), *tally));
        let known = read.filter(|(suffix, _)| answers.knows(suffix)).chain(written);
        let (right, wrong): (Vec<_>, Vec<_>) = known.partition(|(suffix, tally)| {
            tally.is_mostly_right() || (strips_milli && suffix == "m")
        });
        self.known = right.into_iter().map(|(suffix, _)| suffix).collect();
        if !self.known.is_empty() {
            let points = KNOWN_SUFFIX * self.known.len().min(MOST_SUFFIXES) as f64;
            self.earn(points, format!("knowing {}", self.known.join(" ")));
        }
        if let Some((suffix, _)) = wrong.first() {
            self.earn(WRONG_SUFFIX, format!("knowing {suffix} and getting it wrong"));
        }
    }

    fn weigh_name(&mut self, contract: &Settled, clues: &Clues) {
        let is_memory = contract.measured().has_memory();
        let names_dialect = clues.names_dialect(End::Input, contract.dialect)
            || contract.writes.is_some_and(|dialect| clues.names_dialect(End::Answer, dialect));
        let names_unit = match contract.given {
            Some(unit) if clues.names_unit(End::Input, unit) => true,
            _ => clues.names_unit(End::Answer, contract.unit) && contract.writes.is_none(),
        };
        let facts = [
            (
                clues.resource().is_some_and(|it| it.has_memory() == is_memory),
                NAMED_RESOURCE,
                "the resource in its name",
            ),
            (names_unit, NAMED_UNIT, "the unit in its name"),
            (names_dialect, NAMED_DIALECT, "the dialect in its name"),
            (
                clues.resource_of_file().is_some_and(|it| it.has_memory() == is_memory),
                RESOURCE_OF_FILE,
                "its file's name",
            ),
        ];
        for (_, points, reason) in facts.into_iter().filter(|(holds, ..)| *holds) {
            self.earn(points, reason.to_owned());
        }
    }
}

/// The everyday answers by the spelling of their inputs, and a formatter's by the suffix that it
/// wrote. Each spelling counts alike, or else the unit that suits the commonest one would win.
fn tally(
    contract: &Settled,
    answers: &Answers,
) -> Option<(BTreeMap<Spelling, Tally>, BTreeMap<String, Tally>)> {
    let (mut tallies, mut written) = (BTreeMap::<_, Tally>::new(), BTreeMap::<_, Tally>::new());
    let mut distinct = BTreeSet::<Number>::new();
    for (input, figure) in answers.figures(contract, Tier::Everyday) {
        let is_answered = figure.is_some();
        let right = figure.filter(|figure| is_right(contract, input, Tier::Everyday, figure));
        // In a unit that is large enough, everything rounds to zero.
        if right.as_ref().is_some_and(|figure| figure.number == 0.into()) {
            continue;
        }
        let suffix = contract.given.and_then(|_| written_suffix(contract, input, answers));
        let own = tallies.entry(Spelling::of(input)).or_default();
        for tally in [own].into_iter().chain(suffix.map(|it| written.entry(it).or_default())) {
            tally.asked += 1;
            tally.answered += usize::from(is_answered);
            tally.right += usize::from(right.is_some());
        }
        distinct.extend(right.map(|figure| figure.number));
    }
    (distinct.len() >= LEAST_EVIDENCE).then_some((tallies, written))
}

fn written_suffix(contract: &Settled, input: &Value, answers: &Answers) -> Option<String> {
    let answer = answers.0.get(&Case::from(input.clone()))?.value()?;
    let numeral = Numeral::scan(text_of(contract, answer));
    let suffix = numeral.suffix.trim();
    (numeral.has_digits() && !suffix.is_empty()).then(|| suffix.to_owned())
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = self.draft.terms();
        terms.retain(|term| !matches!(term, Term::FedBy(_) | Term::Type(_) | Term::RefusesWith(_)));
        let reasons = self.reasons.iter().map(|(points, why)| format!("{points:+.0} for {why}"));
        let reasons = reasons.collect::<Vec<_>>().join(", ");
        write!(f, "{:.0} points for {}: {reasons}", self.points(), Term::spell_all(&terms))
    }
}
