//! What is likely to be behind a wrong answer, and the moves that may mend that.

use std::collections::BTreeMap;

use crate::contract::{AnswerRule, Failure, Settled, worth_in_unit};
use crate::quantity::Numeral;
use crate::source::{Extent, Forms, Rewrite, Worths};

/// In the order in which they are mended. A suffix comes before the forms of a number, so that the
/// cast in a new branch is widened with the rest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ailment {
    /// It names something that is not defined.
    Slip,
    /// It fails on a number, where it was written for a text.
    Number,
    /// It is wrong on a whole number with this suffix, which may be none.
    Suffix(String),
    /// It is wrong on a fraction or an exponent.
    Form,
    /// It writes a number as a text, wrongly.
    Writing,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Move {
    Unmangle,
    TakeNumbers,
    AddSuffix(String),
    /// With how many times as large the answers must be, if they show that.
    Rescale(String, Option<f64>),
    /// The last resort for a suffix: a branch of its own, before all the rest.
    Shortcut(String),
    Widen(Forms),
    Rebase,
    Respell,
    Lengthen,
}

/// All that moves need to know of a handler.
pub(super) struct Repertoire<'a> {
    contract: &'a Settled,
    pub worths: Worths,
    pub gives_only_integers: bool,
}

impl<'a> Repertoire<'a> {
    pub fn new(contract: &'a Settled) -> Self {
        let suffixes = contract.dialect.all_suffixes(contract.resource).into_iter().chain([""]);
        let worths = suffixes.filter_map(|it| Some((it, worth_in_unit(contract, it)?))).collect();
        Self { contract, worths: Worths(worths), gives_only_integers: false }
    }

    pub fn ailment(&self, failure: &Failure, all: &[Failure]) -> Ailment {
        let input = &failure.case.input;
        let (numeral, forms) = (Numeral::scan(&input.text), forms_of([failure]));
        let fails_as_text =
            || all.iter().any(|it| it.case.input.text == input.text && !it.case.input.is_number());
        if self.contract.given.is_some() {
            Ailment::Writing
        } else if failure.is_slip() {
            Ailment::Slip
        } else if input.is_number()
            && failure.fault.rule != AnswerRule::WrongValue
            && !fails_as_text()
        {
            Ailment::Number
        } else if forms == Forms::default() {
            Ailment::Suffix(numeral.suffix.to_owned())
        } else {
            Ailment::Form
        }
    }

    /// Each ailment with its failures, in the order in which to mend them.
    pub fn ailments<'f>(&self, all: &'f [Failure]) -> Vec<(Ailment, Vec<&'f Failure>)> {
        let mut ailments = BTreeMap::<_, Vec<_>>::new();
        for failure in all {
            ailments.entry(self.ailment(failure, all)).or_default().push(failure);
        }
        ailments.into_iter().collect()
    }

    pub fn has_case(&self, suffix: &str, extents: &[Extent]) -> bool {
        extents.iter().any(|it| it.case_for(suffix, &self.worths).is_some())
    }

    /// The likeliest first.
    pub fn moves(&self, ailment: &Ailment, failures: &[&Failure], extents: &[Extent]) -> Vec<Move> {
        let (ratio, widen) =
            (self.ratio(failures), Move::Widen(forms_of(failures.iter().copied())));
        match ailment {
            Ailment::Slip => vec![Move::Unmangle],
            Ailment::Number => vec![Move::TakeNumbers],
            Ailment::Suffix(suffix) => {
                let (add, rescale) =
                    (Move::AddSuffix(suffix.clone()), Move::Rescale(suffix.clone(), ratio));
                let has_case = self.has_case(suffix, extents);
                let mut moves = match has_case || suffix.is_empty() {
                    true => vec![rescale, add],
                    false => vec![add, rescale],
                };
                // No factor mends a refusal, or a number that has wrapped round.
                let is_refused = failures.iter().all(|it| it.fault.rule != AnswerRule::WrongValue);
                if is_refused || ratio.is_some_and(f64::is_sign_negative) {
                    moves.retain(|it| !matches!(it, Move::Rescale(..)));
                }
                moves.extend(failures.iter().any(|it| it.mixes_bases()).then_some(Move::Rebase));
                moves.push(Move::Lengthen);
                moves.extend(failures.iter().any(|it| it.is_float_rounding()).then_some(widen));
                moves.extend((!has_case).then(|| Move::Shortcut(suffix.clone())));
                moves
            }
            Ailment::Form => vec![widen],
            Ailment::Writing => vec![
                Move::Respell,
                Move::Rebase,
                Move::Rescale(String::new(), ratio),
                Move::Lengthen,
            ],
        }
    }

    /// The ways to make a move, the plainest first.
    pub fn rewrites(&self, one: &Move, extents: &[Extent]) -> Vec<Rewrite> {
        let worths = &self.worths;
        let in_file = |extent: &Extent| match one {
            Move::Unmangle => Vec::from_iter(extent.unmangled()),
            Move::TakeNumbers => Vec::from_iter(extent.taking_numbers()),
            Move::AddSuffix(suffix) if suffix.is_empty() => Vec::new(),
            Move::AddSuffix(suffix) => extent.with_suffix(suffix, worths),
            Move::Rescale(suffix, ratio) => extent.rescaled(suffix, *ratio, worths),
            Move::Shortcut(_)
                if self.contract.writes.is_some() || !self.contract.does.gives_amount() =>
            {
                Vec::new()
            }
            Move::Shortcut(suffix) => {
                Vec::from_iter(extent.with_shortcut(suffix, worths, self.gives_only_integers))
            }
            Move::Widen(forms) => {
                let mut ways = extent.widened(*forms);
                ways.sort_by_key(Rewrite::size);
                ways
            }
            Move::Rebase => extent.rebased(),
            Move::Respell => extent.respelt(),
            Move::Lengthen => Vec::from_iter(extent.lengthened()),
        };
        let mut extents = Vec::from_iter(extents);
        if let Move::Rescale(suffix, _) = one {
            extents.sort_by_key(|it| it.case_for(suffix, worths).is_none());
        }
        extents.into_iter().flat_map(in_file).collect()
    }

    /// What else a rewrite needs, in the other files.
    pub fn companions(&self, one: &Move, rewrite: &Rewrite, extents: &[Extent]) -> Vec<Rewrite> {
        let others = extents.iter().filter(|it| it.file.path != rewrite.file.path);
        let in_patterns = |extent: &Extent| match one {
            Move::AddSuffix(suffix) => extent.with_suffix_in_patterns(suffix, &self.worths),
            Move::Widen(forms) => extent.with_wider_patterns(*forms),
            _ => None,
        };
        others.filter_map(in_patterns).collect()
    }

    /// By the largest answer, which rounding has changed least.
    fn ratio(&self, failures: &[&Failure]) -> Option<f64> {
        let amounts = failures.iter().filter_map(|it| it.amounts(self.contract));
        let (got, right) = amounts.max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
        Some(right / got).filter(|ratio| ratio.is_normal())
    }
}

pub(super) fn forms_of<'a>(failures: impl IntoIterator<Item = &'a Failure>) -> Forms {
    let mut forms = Forms::default();
    for input in failures.into_iter().flat_map(|failure| failure.case.values()) {
        let numeral = Numeral::scan(&input.text);
        forms.fraction |= numeral.point;
        forms.exponent |= numeral.exponent.is_some();
    }
    forms
}

impl Move {
    /// The end of a sentence that starts with "It now".
    pub fn words(&self) -> String {
        match self {
            Self::Unmangle => "finds a name that Python had mangled".to_owned(),
            Self::TakeNumbers => "takes numbers as well as texts".to_owned(),
            Self::Rescale(suffix, _) if suffix.is_empty() => {
                "scales a bare number rightly".to_owned()
            }
            Self::Shortcut(suffix) if suffix.is_empty() => "reads a bare number".to_owned(),
            Self::AddSuffix(suffix) | Self::Shortcut(suffix) => format!("reads {suffix}"),
            Self::Rescale(suffix, _) => format!("scales {suffix} rightly"),
            Self::Widen(Forms { fraction: true, exponent: true }) => {
                "reads fractions and exponents".to_owned()
            }
            Self::Widen(Forms { fraction: true, .. }) => "reads fractions".to_owned(),
            Self::Widen(Forms { exponent: true, .. }) => "reads exponents".to_owned(),
            Self::Widen(_) => "rounds where it used to cut".to_owned(),
            Self::Rebase => "tells 1000 from 1024".to_owned(),
            Self::Respell => "writes the right suffix".to_owned(),
            Self::Lengthen => "counts in 64 bits".to_owned(),
        }
    }
}
