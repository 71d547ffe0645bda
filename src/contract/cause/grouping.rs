//! Sorts failures into causes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::manner::Manner;
use super::scope::Cause;
use crate::contract::misreading::Misreading;
use crate::contract::{AnswerRule, Failure, Settled};
use crate::corpus::{Feature, Form};
use crate::dialect::Tier;
use crate::quantity::NANOS;

/// The causes of some failures, worst first.
pub(crate) fn group(contract: &Settled, failures: Vec<Failure>) -> Vec<Cause> {
    let survey = Survey::of(contract, &failures);
    let mut failures = failures;
    // Among equals the order stays that of the corpus, which has the most telling case first.
    failures.sort_by_cached_key(|failure| survey.plainness(contract, failure));
    let mut causes = Vec::new();
    for failure in failures {
        if let Some(unexplained) = absorb(&mut causes, failure) {
            causes.push(survey.found_cause(unexplained));
        }
    }
    rank(&mut causes);
    causes
}

/// Counts a failure under the first cause that covers it, or gives it back.
pub(crate) fn absorb(causes: &mut [Cause], failure: Failure) -> Option<Failure> {
    let has_bad_suffix = |cause: &Cause| {
        cause.is_as_bad_as(&failure)
            && cause.witness.spelling.form == Form::Whole
            && cause.suffixes.contains_key(&failure.spelling.suffix)
    };
    // With a suffix that is wrong too, a lost fraction can look like anything.
    let is_compound = failure.spelling.form == Form::Fraction && causes.iter().any(has_bad_suffix);
    let is_of_fractions = |cause: &Cause| {
        is_compound && cause.is_as_bad_as(&failure) && cause.witness.spelling.form == Form::Fraction
    };
    let covering = causes.iter().position(|cause| cause.covers(&failure));
    let Some(index) = covering.or_else(|| causes.iter().position(is_of_fractions)) else {
        return Some(failure);
    };
    causes[index].take(failure, 1);
    None
}

/// Adds a cause to others. Of two where one covers the other, the simpler is kept.
pub(crate) fn merge(causes: &mut Vec<Cause>, mut new: Cause) {
    // Its witness may have been shrunk.
    new.manner = if new.manner.fits(&new.witness) { new.manner } else { Manner::of(&new.witness) };
    new.take(new.witness.clone(), 0);
    if let Some(known) = causes.iter_mut().find(|known| known.covers(&new.witness)) {
        return known.take(new.witness, new.count);
    }
    let covered: Vec<Cause> = causes.extract_if(.., |known| new.covers(&known.witness)).collect();
    for known in covered {
        new.take(known.witness, known.count);
    }
    causes.push(new);
}

/// Sorts causes so that the worst comes first.
pub(crate) fn rank(causes: &mut [Cause]) {
    causes.sort_by_key(|Cause { witness, .. }| {
        (witness.fault.severity, witness.tier != Tier::Everyday, witness.fault.rule, witness.tier)
    });
}

/// What the everyday failures show together, which none of them shows alone.
struct Survey {
    /// The suffixes that fail even after a whole number.
    bad_suffixes: BTreeSet<(AnswerRule, String)>,
    /// How many failures of each form have each manner.
    manners: Vec<(Form, Manner, usize)>,
    /// The ways in which both a bare number and the commonest suffix fail.
    general: Vec<(AnswerRule, Manner)>,
}

impl Survey {
    fn of(contract: &Settled, failures: &[Failure]) -> Self {
        let commonest = contract.dialect.commonest_suffix(contract.measured());
        let (mut bad_suffixes, mut manners) =
            (BTreeSet::new(), Vec::<(Form, Manner, usize)>::new());
        let (mut of_bare, mut of_commonest) = (Vec::new(), Vec::new());
        let is_telling = |it: &&Failure| it.tier == Tier::Everyday && it.relation.is_none();
        for failure in failures.iter().filter(is_telling) {
            let (form, suffix) = (failure.spelling.form, failure.spelling.suffix.as_str());
            let (rule, manner) = (failure.fault.rule, Manner::of(failure));
            match manners.iter_mut().find(|known| (known.0, &known.1) == (form, &manner)) {
                Some(known) => known.2 += 1,
                None => manners.push((form, manner.clone(), 1)),
            }
            if form != Form::Whole
                || failure.features.has(Feature::Zero)
                || manner.follows_the_value()
            {
                continue;
            }
            bad_suffixes.insert((rule, suffix.to_owned()));
            let ways = match suffix {
                "" => &mut of_bare,
                _ if Some(suffix) == commonest => &mut of_commonest,
                _ => continue,
            };
            if !ways.contains(&(rule, manner.clone())) {
                ways.push((rule, manner));
            }
        }
        of_bare.retain(|way| of_commonest.contains(way));
        Self { bad_suffixes, manners, general: of_bare }
    }

    /// Lower comes first, and so may found a cause.
    fn plainness(&self, contract: &Settled, failure: &Failure) -> impl Ord + use<> {
        let lead =
            (failure.fault.severity, failure.tier.min(Tier::Invalid), failure.case.is_mixed());
        // The built-in pairs come with the most telling first.
        if failure.relation.is_some() {
            return (lead, None, None);
        }
        if failure.tier != Tier::Everyday {
            let is_diagnosed = !Manner::of(failure).is_unknown() && failure.misreadings.is_empty();
            return (lead, None, Some((failure.features.count(), is_diagnosed)));
        }
        let (form, manner) = (failure.spelling.form, Manner::of(failure));
        let alike = self.manners.iter().find(|known| (known.0, &known.1) == (form, &manner));
        let worth = contract.dialect.worth(&failure.spelling.suffix, contract.resource);
        let is_kilobytes = matches!(worth.map(|worth| worth / NANOS), Some(1000 | 1024));
        let plainness = (
            failure.features.has(Feature::Zero),
            form,
            self.is_compound(failure),
            failure.features.has(Feature::Millibytes),
            Manner::is_ambiguous_for(failure),
            Reverse(alike.map(|known| known.2)),
            // Another suffix makes a better example, as people seldom write these.
            is_kilobytes,
            failure.sums.is_some_and(|sums| sums.right < sums.slack),
        );
        (lead, Some(plainness), None)
    }

    fn is_compound(&self, failure: &Failure) -> bool {
        failure.spelling.form == Form::Fraction
            && self.bad_suffixes.contains(&(failure.fault.rule, failure.spelling.suffix.clone()))
    }

    fn found_cause(&self, witness: Failure) -> Cause {
        let is_general = witness.spelling.form == Form::Whole
            && self.general.contains(&(witness.fault.rule, Manner::of(&witness)));
        // The suffix's own cause would have covered it, had its fraction not been lost.
        let is_cut = witness.sums.is_some() && self.is_compound(&witness);
        let mut cause = Cause::new(witness, is_general);
        if is_cut {
            cause.manner = Manner::Misread(Misreading::FractionCut);
        }
        cause
    }
}
