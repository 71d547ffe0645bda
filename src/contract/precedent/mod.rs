//! Decides whether a snapshot's rows show that its code already had a fault that the fuzzer found.
//!
//! To look like an accepted fault is not enough. The rows that are spelt like the input must fail
//! around it, and a wrong number must be the one that their pattern predicts.

mod series;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::diagnosis::Diagnosis;
use super::failure::Symptom;
use super::spelling::Spelling;
use super::{Failure, Outcome, Settled};
use crate::corpus::{Case, Feature, Features};
use crate::dialect::Tier;
use series::{Point, Series};

/// A crash on so many kinds of odd input lies on a path that any other kind may take too.
const KINDS_OF_AN_ERROR_PATH: usize = 3;

pub(crate) struct Precedents {
    contract: Settled,
    /// The everyday rows, right and wrong, by how they are spelt.
    series: BTreeMap<Spelling, Series>,
    /// The wrong rows, without those that say nothing that an earlier one does not.
    failures: Vec<Failure>,
    /// What the other rows did, by their features: the crash, or `None` if they did not crash.
    crashes: BTreeMap<Features, Vec<Option<Symptom>>>,
}

impl Precedents {
    /// `rows` has each recorded outcome, with its failure if that was accepted and still comes.
    pub fn new(contract: &Settled, rows: Vec<(&Case, &Outcome, Option<Failure>)>) -> Self {
        let mut points = BTreeMap::<Spelling, Vec<Point>>::new();
        let mut crashes = BTreeMap::<Features, Vec<_>>::new();
        let mut failures = Vec::<Failure>::new();
        for (case, outcome, failure) in rows {
            let features = Features::of(&case.input, contract.domain());
            if contract.tier_of(case) == Tier::Everyday {
                let point = Point::of(contract, case, outcome, failure.as_ref());
                points.entry(Spelling::of(&case.input)).or_default().push(point);
            } else {
                crashes.entry(features).or_default().push(failure.as_ref().and_then(crash_of));
            }
            let is_new = |new: &Failure| !failures.iter().any(|known| says_the_same(known, new));
            failures.extend(failure.filter(is_new));
        }
        let series = points.into_iter().map(|(key, points)| (key, Series::new(points))).collect();
        Self { contract: contract.clone(), series, failures, crashes }
    }

    pub fn foretell(&self, failure: &Failure) -> bool {
        if failure.tier != Tier::Everyday || failure.case.other.is_some() {
            return self.foretell_odd(failure);
        }
        let spelling = Spelling::of(&failure.case.input);
        let point = Point::of(&self.contract, &failure.case, &failure.outcome, Some(failure));
        let mut same_form = self.series.iter().filter(|(key, _)| key.form == spelling.form);
        self.failures.iter().any(|known| strikes_anywhere(known, failure))
            || same_form.any(|(_, series)| series.is_scattered_with(&point))
            || match self.series.get(&spelling) {
                Some(series) => series.foretells(&point),
                // No row is spelt so, and there is only likeness to go by.
                None => self.failures.iter().any(|known| known.explains(failure)),
            }
    }

    /// Odd inputs and pairs have no order, so likeness counts, unless the rows like it did not crash so.
    fn foretell_odd(&self, failure: &Failure) -> bool {
        let is_contradicted = match (crash_of(failure), self.crashes.get(&failure.features)) {
            (Some(crash), Some(rows)) => {
                let crash = Some(crash);
                let kinds = self.crashes.values().filter(|rows| rows.contains(&crash)).count();
                !rows.contains(&crash) && kinds < KINDS_OF_AN_ERROR_PATH
            }
            _ => false,
        };
        !is_contradicted && self.failures.iter().any(|known| known.explains(failure))
    }
}

fn crash_of(failure: &Failure) -> Option<Symptom> {
    matches!(failure.symptom, Symptom::Crash(_)).then(|| failure.symptom.clone())
}

fn says_the_same(a: &Failure, b: &Failure) -> bool {
    (a.fault, a.tier, a.features, &a.symptom) == (b.fault, b.tier, b.features, &b.symptom)
        && a.blame() == b.blame()
        && (!a.features.has(Feature::Zero) || a.outcome == b.outcome)
}

/// Whether both are of a fault that follows the value, whatever its suffix and neighbours.
fn strikes_anywhere(known: &Failure, new: &Failure) -> bool {
    use Diagnosis::{FloatRounding, Overflow, Rounding};
    let both_have = |feature| known.features.has(feature) && new.features.has(feature);
    match (&known.symptom, &new.symptom) {
        _ if known.fault != new.fault => false,
        (Symptom::WellKnown(Overflow), Symptom::WellKnown(Overflow)) => is_as_large(known, new),
        // A round amount wraps to zero, which alone looks like a default.
        (Symptom::WellKnown(Overflow), _) => {
            let wraps =
                new.sums.is_some_and(|it| it.got == 0.0 && it.right % 2_f64.powi(32) == 0.0);
            wraps && is_as_large(known, new)
        }
        // Which fractions a float gets wrong has no pattern.
        (
            Symptom::WellKnown(FloatRounding | Rounding),
            Symptom::WellKnown(FloatRounding | Rounding),
        ) => both_have(Feature::Fraction),
        _ => both_have(Feature::Zero) && known.outcome.stable() == new.outcome.stable(),
    }
}

/// An overflow spares what is well below it. The row that shows it need not be at its very edge.
fn is_as_large(known: &Failure, new: &Failure) -> bool {
    known.sums.zip(new.sums).is_none_or(|(known, new)| 4.0 * new.right.abs() >= known.right.abs())
}
