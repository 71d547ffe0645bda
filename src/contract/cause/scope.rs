//! One cause, and which other failures it accounts for.

use std::collections::BTreeMap;

use super::manner::Manner;
use crate::contract::diagnosis::{Blame, Diagnosis};
use crate::contract::failure::Symptom;
use crate::contract::misreading::Misreading;
use crate::contract::spelling::Spelling;
use crate::contract::sums::Sums;
use crate::contract::{AnswerRule, Failure, Number, Outcome};
use crate::corpus::{Feature, Form};
use crate::dialect::Tier;
use crate::quantity::Numeral;

/// Keeps a long fuzz run's memory flat.
const MOST_SUFFIXES: usize = 32;
/// A cause with fewer known failures may be confined to a narrow range.
const FEWEST_FOR_BROAD: u64 = 4;
/// The share by which two amounts may differ and still be one, spelt to three places.
const NEARLY: f64 = 1e-4;

#[derive(Debug)]
pub(crate) struct Cause {
    /// The simplest failure.
    pub witness: Failure,
    pub count: u64,
    /// Whether a new worker gets the witness right, and no calls were found that change that.
    pub is_erratic: bool,
    pub(super) manner: Manner,
    /// The suffixes of its valid inputs that have the witness's form, each with a failure.
    pub(super) suffixes: BTreeMap<String, Failure>,
    /// Whether even the plainest spellings fail so, and so no spelling is to blame.
    pub(super) is_general: bool,
}

impl Cause {
    pub(super) fn new(witness: Failure, is_general: bool) -> Self {
        let (manner, suffixes) = (Manner::of(&witness), BTreeMap::new());
        let (count, is_erratic) = (0, false);
        let mut cause =
            Self { witness: witness.clone(), count, is_erratic, manner, suffixes, is_general };
        cause.take(witness, 1);
        cause
    }

    pub(super) fn take(&mut self, failure: Failure, count: u64) {
        self.count += count;
        let is_telling = failure.tier <= Tier::Legal
            && !failure.features.has(Feature::Zero)
            && failure.relation.is_none();
        if failure.spelling.form != self.witness.spelling.form || !is_telling {
            return;
        }
        // The largest number shows its factor best, through any rounding.
        let size = |failure: &Failure| failure.sums.map_or(0.0, |sums| sums.number);
        let is_wanted = match self.suffixes.get(&failure.spelling.suffix) {
            Some(known) => failure.tier <= known.tier && size(&failure) > size(known),
            None => self.suffixes.len() < MOST_SUFFIXES,
        };
        if is_wanted {
            self.suffixes.insert(failure.spelling.suffix.clone(), failure);
        }
    }

    /// Whether a failure tells nothing that this cause does not.
    pub fn covers(&self, failure: &Failure) -> bool {
        let witness = &self.witness;
        let is_hang = matches!(failure.outcome, Outcome::OverBudget(_));
        match (witness.tier, failure.tier) {
            _ if !self.is_as_bad_as(failure) => false,
            _ if failure.relation.is_some() && witness.tier <= failure.tier => {
                self.covers_pair(failure)
            }
            _ if witness.relation.is_some() && failure.tier <= Tier::Legal => false,
            (Tier::Everyday, Tier::Everyday | Tier::Legal) if !is_hang => {
                self.covers_valid(failure)
            }
            (_, Tier::Everyday) if witness.tier != Tier::Everyday => false,
            // Few care how rare spellings are misread, unless a suffix has another one's worth.
            (Tier::Legal, Tier::Legal) if failure.sums.is_some() => {
                self.manner.fits(failure) || !(has_wrong_worth(witness) || has_wrong_worth(failure))
            }
            // Junk gets through for want of a check on the whole text. A near miss may be meant to.
            (Tier::Invalid, Tier::Invalid) if failure.fault.rule == AnswerRule::AcceptsInvalid => {
                let is_near_miss = |it: &Failure| it.features.has(Feature::NearMissSuffix);
                is_near_miss(witness) == is_near_miss(failure)
            }
            (Tier::Extreme, Tier::Extreme) if failure.fault.rule == AnswerRule::WrongValue => true,
            _ => witness.explains(failure),
        }
    }

    pub(super) fn is_as_bad_as(&self, failure: &Failure) -> bool {
        let fault = self.witness.fault;
        fault.rule == failure.fault.rule && fault.severity <= failure.fault.severity
    }

    /// A pair fails with whatever fails on one of its inputs, or else by how they differ.
    fn covers_pair(&self, failure: &Failure) -> bool {
        let witness = &self.witness;
        if self.manner.follows_the_value() && self.manner.fits(failure) {
            return true;
        }
        if witness.relation.is_some() {
            // Where suffixes go wrong, only a pair with one suffix can show a fault in fractions.
            let suffixes: Vec<_> =
                failure.case.values().map(|it| Spelling::of(it).suffix).collect();
            let is_by_suffixes = witness.relation == Some(Diagnosis::AcrossSuffixes)
                && failure.relation == Some(Diagnosis::WithFraction)
                && suffixes.first() != suffixes.last();
            return witness.relation == failure.relation
                || witness.tier < failure.tier
                || is_by_suffixes;
        }
        let is_like_witness = |spelling: Spelling| match witness.spelling.form {
            Form::Whole => self.is_general || self.suffixes.contains_key(&spelling.suffix),
            form => form == spelling.form,
        };
        failure.case.values().map(Spelling::of).any(is_like_witness)
    }

    fn covers_valid(&self, failure: &Failure) -> bool {
        let (witness, fits) = (&self.witness, self.manner.fits(failure));
        if self.has_ratio_of(failure)
            || (fits && (self.is_general || self.manner.follows_the_value()))
        {
            return true;
        }
        // A suffix that the platform does not know is one fault, whichever input led to it.
        if misspelt_suffix(witness).is_some_and(|ours| misspelt_suffix(failure) == Some(ours)) {
            return true;
        }
        if witness.features.has(Feature::Zero) {
            return fits && failure.features.has(Feature::Zero);
        }
        // Among many wrong numbers, a few look like something that they are not, by chance.
        let may_fit = fits
            || (witness.sums.and(failure.sums).is_some()
                && (self.manner.is_unknown() || Manner::of(failure).is_unknown()));
        let same_suffix = self.suffixes.get(&failure.spelling.suffix);
        match (witness.spelling.form, failure.spelling.form, same_suffix) {
            // A misread suffix can make an answer too large for the platform to read.
            (Form::Whole, Form::Whole, Some(_)) => {
                may_fit || (witness.sums.is_some() && failure.sums.is_none())
            }
            (Form::Whole, Form::Whole, None) if failure.features.has(Feature::Zero) => false,
            (Form::Whole, Form::Whole, None) => {
                let (ours, theirs) = (suffix_kind(witness), suffix_kind(failure));
                // Whatever turns other suffixes away turns millibytes away too.
                let is_turned_away =
                    ours.is_some() && theirs == Some(Feature::Millibytes) && failure.sums.is_none();
                fits && (ours == theirs || is_turned_away)
            }
            (Form::Whole, _, Some(whole)) => follows_from(whole, failure),
            (ours, theirs, _) => ours == theirs && may_fit,
        }
    }

    /// Whether both answers are off by one factor, as they are when the unit is another.
    pub(super) fn has_ratio_of(&self, failure: &Failure) -> bool {
        let ratio =
            self.witness.sums.and_then(Sums::ratio).filter(|_| !self.manner.follows_the_value());
        let both = ratio.zip(failure.sums.and_then(Sums::ratio));
        both.is_some_and(|(ours, theirs)| (ours / theirs - 1.0).abs() < 1e-9)
            && [&self.witness, failure].iter().all(|it| it.spelling.form == Form::Whole)
    }

    /// Whether a failure is the witness's amount, or very nearly, in another spelling and with the
    /// same wrong answer. The fuzzer spells each telling amount in every suffix.
    pub fn is_respelt_in(&self, failure: &Failure) -> bool {
        let Some((ours, theirs)) = self.witness.sums.zip(failure.sums) else { return false };
        let is_near = |a: f64, b: f64| (a - b).abs() <= a.abs() * NEARLY;
        self.is_as_bad_as(failure)
            && is_near(ours.right, theirs.right)
            && is_near(ours.got, theirs.got)
    }

    /// Whether a failure found since looks like this accepted cause. This is stricter than
    /// explaining it, so that a known fault in one suffix or one narrow range hides no other.
    pub fn resembles(&self, failure: &Failure) -> bool {
        let witness = &self.witness;
        let size = |it: &Failure| Number::from(&Numeral::scan(&it.case.input.text)).to_f64();
        let is_near = || (size(failure) - size(witness)).abs() <= size(witness).abs() / 4.0;
        let is_broad = self.count >= FEWEST_FOR_BROAD
            || failure.tier != Tier::Everyday
            || matches!(witness.symptom, Symptom::WellKnown(_));
        let has_other_suffix = matches!(witness.blame(), Blame::Input(feature) if feature.is_suffix())
            && failure.tier == Tier::Everyday
            && !self.suffixes.contains_key(&failure.spelling.suffix);
        witness.explains(failure) && !has_other_suffix && (is_broad || is_near())
    }
}

/// The feature of an input's suffix, such as being a binary one.
pub(super) fn suffix_kind(failure: &Failure) -> Option<Feature> {
    let is_its = |feature: &Feature| feature.is_suffix() || *feature == Feature::Millibytes;
    Feature::ALL.iter().copied().filter(is_its).find(|feature| failure.features.has(*feature))
}

/// The suffix of an answer that the platform cannot read.
fn misspelt_suffix(failure: &Failure) -> Option<&str> {
    let is_misspelt = failure.symptom == Symptom::WellKnown(Diagnosis::Misspelt);
    let suffix = Numeral::scan(&failure.outcome.value()?.text).suffix;
    (is_misspelt && !suffix.is_empty()).then_some(suffix)
}

fn has_wrong_worth(failure: &Failure) -> bool {
    matches!(failure.misreadings.first(), Some(Misreading::SuffixTakenFor(_)))
}

/// Whether a fraction or an exponent adds nothing to what is wrong with a whole number that has
/// its suffix. It does add something if the answer shows that it was dropped as well.
fn follows_from(whole: &Failure, failure: &Failure) -> bool {
    let (Some(whole), Some(sums)) = (whole.sums, failure.sums) else {
        return whole.symptom == failure.symptom;
    };
    let slack = sums.slack * (1.0 + sums.number / whole.number);
    let gives = |number: f64| Sums { slack, ..sums }.is_about(number * whole.got / whole.number);
    match failure.spelling.form {
        Form::Exponent => gives(sums.number),
        _ => gives(sums.number) || !gives(sums.number.trunc()),
    }
}
