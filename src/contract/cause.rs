//! Groups failing inputs by what probably makes them fail, so that each cause is reported once.
//!
//! The simplest failure founds a cause. It then takes in every failure of the same rule and symptom
//! whose input has at least its features: if `1G` is wrong, `1.5G` tells nothing new.

use std::collections::BTreeSet;

use super::diagnosis::Blame;
use super::failure::Symptom;
use super::{Failure, Number};
use crate::dialect::Tier;
use crate::quantity::Numeral;

/// Keeps a long fuzz run's memory flat.
const MOST_SUFFIXES: usize = 32;
/// A cause with fewer known failures may be confined to a narrow range.
const FEWEST_FOR_BROAD: u64 = 4;

#[derive(Debug)]
pub(crate) struct Cause {
    /// The simplest failure.
    pub witness: Failure,
    pub count: u64,
    suffixes: BTreeSet<String>,
}

impl Cause {
    pub fn new(witness: Failure) -> Self {
        Self { suffixes: BTreeSet::from([witness.suffix().to_owned()]), witness, count: 1 }
    }

    /// Counts a failure under the first cause that explains it, or gives it back.
    pub fn absorb(causes: &mut [Self], failure: Failure) -> Option<Failure> {
        // That `1Ki` fails is no reason for `1.5Gi` to, if `1Gi` works.
        let explains = |cause: &&mut Self| {
            cause.witness.explains(&failure)
                && (cause.witness.blame() == failure.blame() || cause.has_suffix_of(&failure))
        };
        let Some(cause) = causes.iter_mut().find(explains) else {
            return Some(failure);
        };
        cause.count += 1;
        if cause.suffixes.len() < MOST_SUFFIXES && failure.tier <= Tier::Legal {
            cause.suffixes.insert(failure.suffix().to_owned());
        }
        None
    }

    /// Adds a cause to others. Of two where one explains the other, the simpler is kept.
    pub fn merge(causes: &mut Vec<Self>, mut new: Self) {
        if let Some(known) = causes.iter_mut().find(|known| known.witness.explains(&new.witness)) {
            known.count += new.count;
            return;
        }
        let explained = causes.extract_if(.., |known| new.witness.explains(&known.witness));
        new.count += explained.map(|known| known.count).sum::<u64>();
        causes.push(new);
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
        witness.explains(failure) && self.has_suffix_of(failure) && (is_broad || is_near())
    }

    /// False only if a suffix is to blame here, and the failure's is not known to be among those.
    fn has_suffix_of(&self, failure: &Failure) -> bool {
        !matches!(self.witness.blame(), Blame::Input(feature) if feature.is_suffix())
            || failure.tier != Tier::Everyday
            || self.suffixes.contains(failure.suffix())
    }

    /// Sorts causes so that the worst comes first.
    pub fn rank(causes: &mut [Self]) {
        causes.sort_by_key(|cause| {
            let witness = &cause.witness;
            (
                witness.fault.severity,
                witness.tier != Tier::Everyday,
                witness.fault.rule,
                witness.tier,
            )
        });
    }
}

/// The causes of some failures, worst first.
pub(crate) fn group(mut failures: Vec<Failure>) -> Vec<Cause> {
    failures.sort_by_key(|failure| {
        let is_well_known = matches!(failure.symptom, Symptom::WellKnown(_));
        // Among equals the order stays that of the corpus, which has the most telling case first.
        (
            failure.fault.severity,
            failure.tier.min(Tier::Invalid),
            failure.features.count(),
            is_well_known,
        )
    });
    let mut causes = Vec::new();
    for failure in failures {
        if let Some(unexplained) = Cause::absorb(&mut causes, failure) {
            causes.push(Cause::new(unexplained));
        }
    }
    Cause::rank(&mut causes);
    causes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::Returns;
    use crate::contract::testing::{failure, returning};

    fn causes(calls: &[(&str, &str)]) -> Vec<(String, u64)> {
        let contract = returning(Returns::Bytes, &[]);
        let failures = calls.iter().map(|(input, reply)| failure(&contract, input, reply));
        let causes = group(failures.collect()).into_iter();
        causes.map(|cause| (cause.witness.case.input.text, cause.count)).collect()
    }

    #[test]
    fn the_simplest_failure_stands_for_its_cause() {
        let calls = ["1.5M", "128M", "2k"].map(|input| (input, "raises ValueError"));
        assert_eq!(causes(&calls), [("128M".into(), 3)]);
    }

    #[test]
    fn a_fault_in_one_suffix_does_not_take_in_the_fractions_of_another() {
        let calls = ["1Ki", "1.5Ki", "1.5Mi"].map(|input| (input, "raises ValueError"));
        assert_eq!(causes(&calls), [("1Ki".into(), 2), ("1.5Mi".into(), 1)]);
    }

    #[test]
    fn errors_on_everyday_inputs_come_first_and_warnings_last() {
        let calls = [("1GB", "7"), ("NaN", "NaN"), ("1Mi", "raises ValueError"), ("1k", "7")];
        let order: Vec<_> = causes(&calls).into_iter().map(|(input, _)| input).collect();
        assert_eq!(order, ["1k", "1Mi", "NaN", "1GB"]);
    }
}
