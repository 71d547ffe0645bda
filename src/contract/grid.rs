//! A handler at a glance: how it does on each suffix, with each form of number.

use std::collections::BTreeMap;

use super::answer::text_of;
use super::misreading::Misreading;
use super::severity::is_near_miss;
use super::spelling::Spelling;
use super::{AnswerRule, Failure, Outcome, Settled, Severity, is_refused};
use crate::corpus::{Case, Feature, Features, Form, Tag, Takes};
use crate::dialect::Tier;
use crate::named::named_enum;
use crate::quantity::Numeral;

named_enum! {
    /// What became of a cell's inputs. Of several that are as severe, the first is shown.
    pub(crate) enum Mark {
        Hang = "hang",
        Wrong = "wrong",
        Cut = "cut",
        Crash = "crash",
        NonFinite = "NaN",
        Refused = "refused",
        WrongType = "type",
        Near = "near",
        Ok = "ok",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Square {
    pub mark: Mark,
    /// `None` if the mark is no fault.
    pub severity: Option<Severity>,
    right: Option<Case>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub suffix: String,
    /// Whether people write the suffix, or the handler gives it another one's worth.
    pub is_notable: bool,
    pub squares: BTreeMap<Form, Square>,
}

/// A formatter's inputs have no suffixes, so its columns are those that it writes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub columns: Vec<Column>,
}

impl Grid {
    pub fn of<'a>(
        contract: &Settled,
        calls: impl Iterator<Item = (&'a Case, &'a Outcome)>,
    ) -> Self {
        // A pair has two spellings, and so no square.
        if contract.does.takes_pair() {
            return Self::default();
        }
        let (mut everyday, mut rare) = (Self::default(), Self::default());
        for (case, outcome) in calls.filter(|(_, outcome)| **outcome != Outcome::Skipped) {
            match contract.tier(&case.input) {
                Tier::Everyday => everyday.record(contract, case, outcome),
                Tier::Legal if is_plain_with_suffix(contract, case) => {
                    rare.record(contract, case, outcome)
                }
                _ => {}
            }
        }
        rare.columns.retain(|column| everyday.column(&column.suffix).is_none());
        let mut columns = [everyday.columns, rare.columns].concat();

        let dialect =
            contract.writes.filter(|_| is_formatter(contract)).unwrap_or(contract.dialect);
        let order = dialect.all_suffixes(contract.resource);
        columns.sort_by_key(|column| {
            let position = order.iter().position(|suffix| suffix.trim() == column.suffix);
            let worth =
                dialect.worth(&column.suffix, contract.resource).filter(|_| is_formatter(contract));
            (!column.suffix.is_empty(), worth, position.unwrap_or(usize::MAX))
        });
        Self { columns }
    }

    /// An input that is spelt as a failure's is, and got the right answer.
    pub(super) fn right_like(&self, contract: &Settled, failure: &Failure) -> Option<&Case> {
        let (form, suffix) = place(contract, &failure.case, &failure.outcome);
        let right =
            |column: &Column| column.squares.get(&form).is_some_and(|it| it.right.is_some());
        let column = match is_formatter(contract) {
            true => self.columns.iter().find(|column| right(column)),
            false => self.column(&suffix),
        };
        column?.squares.get(&form)?.right.as_ref()
    }

    fn column(&self, suffix: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.suffix == suffix)
    }

    fn record(&mut self, contract: &Settled, case: &Case, outcome: &Outcome) {
        let (form, suffix) = place(contract, case, outcome);
        let failure = Failure::of(contract, case, outcome);
        let severity = failure.as_ref().map(|failure| failure.fault.severity);
        let numeral = Numeral::scan(&case.input.text);
        // Zero says nothing of its suffix, so only an error on it is shown.
        if numeral.is_zero() && severity != Some(Severity::Error) {
            return;
        }
        if self.column(&suffix).is_none() {
            let is_notable = contract.tier(&case.input) == Tier::Everyday;
            self.columns.push(Column {
                suffix: suffix.clone(),
                is_notable,
                squares: BTreeMap::new(),
            });
        }
        let Some(column) = self.columns.iter_mut().find(|it| it.suffix == suffix) else { return };
        let mark = match &failure {
            Some(failure) => mark_of(contract, failure),
            // A handler's own spelling may lack fractions.
            None if is_refused(contract, &case.input, outcome) => Mark::Refused,
            None => Mark::Ok,
        };
        let misreading = failure.as_ref().and_then(|failure| failure.misreadings.first());
        column.is_notable |= matches!(misreading, Some(Misreading::SuffixTakenFor(_)));

        let square = column.squares.entry(form).or_insert(Square { mark, severity, right: None });
        let badness = |severity: Option<Severity>, mark| (severity.is_none(), severity, mark);
        if badness(severity, mark) < badness(square.severity, square.mark) {
            (square.mark, square.severity) = (mark, severity);
        }
        // A fraction such as `1.0` is right even if it is cut.
        let is_telling = numeral.fraction.last() != Some(&b'0');
        if mark == Mark::Ok && is_telling && square.right.is_none() {
            square.right = Some(case.clone());
        }
    }
}

fn is_formatter(contract: &Settled) -> bool {
    contract.writes.is_some() && (contract.given.is_some() || contract.takes == Takes::Number)
}

fn place(contract: &Settled, case: &Case, outcome: &Outcome) -> (Form, String) {
    let Spelling { form, suffix } = Spelling::of(&case.input);
    let Some(dialect) = contract.writes.filter(|_| is_formatter(contract)) else {
        return (form, suffix.trim().to_owned());
    };
    // There is no end to what a formatter may write, so only the dialect's suffixes have columns.
    let written = outcome.value().map(|answer| Numeral::scan(text_of(contract, answer)).suffix);
    let known = written.filter(|suffix| dialect.worth(suffix, contract.resource).is_some());
    (form, known.unwrap_or_default().trim().to_owned())
}

/// Whether only its suffix keeps an input from being an everyday one.
fn is_plain_with_suffix(contract: &Settled, case: &Case) -> bool {
    let features = Features::of(&case.input, contract.domain());
    let odd = [Feature::Negative, Feature::LooseSpelling, Feature::Fraction, Feature::Zero];
    let suffix = Numeral::scan(&case.input.text).suffix;
    case.input.tag == Tag::String
        && !suffix.is_empty()
        && !odd.into_iter().any(|feature| features.has(feature))
        && contract.dialect.all_suffixes(contract.resource).contains(&suffix)
}

fn mark_of(contract: &Settled, failure: &Failure) -> Mark {
    let is_cut = failure.misreadings.first() == Some(&Misreading::FractionCut);
    match failure.fault.rule {
        AnswerRule::Hang | AnswerRule::OutOfMemory => Mark::Hang,
        AnswerRule::Crash => Mark::Crash,
        AnswerRule::NonFinite => Mark::NonFinite,
        AnswerRule::RefusesValid => Mark::Refused,
        AnswerRule::WrongType => Mark::WrongType,
        _ if is_near_miss(contract, &failure.case, &failure.outcome) => Mark::Near,
        _ if is_cut => Mark::Cut,
        _ => Mark::Wrong,
    }
}
