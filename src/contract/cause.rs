//! Groups failing inputs by what probably makes them fail, so that each cause is reported once.
//!
//! The simplest failure founds a cause. It then takes in every failure of the same rule and symptom
//! whose input has at least its features: if `1G` is wrong, `1.5G` tells nothing new.

use std::collections::BTreeSet;

use super::judge::Answer;
use super::{AnswerType, Contract, Fault, Number, Outcome, Rule};
use crate::corpus::{Feature, Features, Kind, Value};
use crate::dialect::Tier;
use crate::quantity::Numeral;

const MOST_SUFFIXES: usize = 32;
/// A cause with fewer known failures may be confined to a narrow range.
const FEWEST_FOR_BROAD: u64 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub input: Value,
    pub outcome: Outcome,
    pub fault: Fault,
    tier: Tier,
    features: Features,
    symptom: Symptom,
}

/// What the outcome alone tells about the cause.
#[derive(Clone, Debug, PartialEq)]
enum Symptom {
    None,
    Crash(String),
    Type(Kind),
    Error(Feature),
}

#[derive(Debug)]
pub(crate) struct Cause {
    /// The simplest failure.
    pub witness: Failure,
    pub count: u64,
    suffixes: BTreeSet<String>,
}

impl Failure {
    pub fn of(contract: &Contract, input: &Value, outcome: &Outcome) -> Option<Self> {
        let fault = contract.judge(input, outcome)?;
        let symptom = match (fault.rule, outcome) {
            (Rule::Crash, _) => Symptom::Crash(outcome.stable()),
            (Rule::WrongType, Outcome::Value(answer)) => Symptom::Type(answer.kind),
            (Rule::WrongValue, Outcome::Value(answer)) => {
                kind_of_error(contract, input, answer).map_or(Symptom::None, Symptom::Error)
            }
            _ => Symptom::None,
        };
        let domain = contract.domain();
        let (tier, features) = (domain.read(input).tier, Features::of(input, domain));
        Some(Self {
            input: input.clone(),
            outcome: outcome.clone(),
            fault,
            tier,
            features,
            symptom,
        })
    }

    /// The kind of fault to blame.
    pub fn kind(&self) -> Feature {
        use Feature::{BeyondInt64, HugeExponent, LongDigits, TinyExponent};
        match (&self.symptom, self.fault.rule, self.features.first()) {
            (Symptom::Error(feature), ..) => *feature,
            (Symptom::Type(kind), ..) if *kind != Kind::Null => Feature::WrongType,
            (_, Rule::RefusesValid | Rule::WrongValue, _) if self.tier == Tier::Legal => {
                Feature::Unusual
            }
            (_, Rule::NonFinite, _) if self.tier != Tier::Everyday => {
                let has_digits = Numeral::scan(self.input.text.trim()).has_digits();
                let is_infinite = self.outcome.to_string().to_lowercase().contains("inf");
                if has_digits && is_infinite { Feature::FloatOverflow } else { Feature::NonFinite }
            }
            // These are described by their cost, which is not what went wrong here.
            (_, Rule::WrongValue, HugeExponent | LongDigits) | (_, Rule::Crash, LongDigits) => {
                BeyondInt64
            }
            (_, Rule::AcceptsInvalid, HugeExponent | TinyExponent | LongDigits) => {
                Feature::Malformed
            }
            (.., feature) => feature,
        }
    }

    /// Whether this failure is enough to account for another.
    pub fn explains(&self, other: &Self) -> bool {
        if self.fault.rule != other.fault.rule || self.fault.severity > other.fault.severity {
            return false;
        }
        let is_simpler = other.features.includes(self.features);
        let is_odd = other.tier != Tier::Everyday;
        match (&self.symptom, &other.symptom) {
            // Among many wrong answers, a few look like some well-known error by chance.
            (Symptom::None, Symptom::Error(_)) => {
                is_simpler || self.kind() == other.features.first()
            }
            (Symptom::Type(_), Symptom::Type(_)) if is_odd => true,
            (Symptom::Error(_), Symptom::None) if is_odd => is_simpler,
            (ours, theirs) if ours != theirs => false,
            // An error path that crashes does so for every kind of odd input.
            (Symptom::Crash(_), _) if is_odd => true,
            _ => {
                is_simpler
                    || self.kind() == other.kind()
                    || (is_odd && other.features.has(self.kind()))
            }
        }
    }

    /// Whether this failure is the other one, with nothing added to its input.
    pub fn is_reduction_of(&self, other: &Self) -> bool {
        self.explains(other) && other.features.includes(self.features) && self.tier <= other.tier
    }

    /// A sentence with the input, what came and what was expected.
    pub fn message(&self, contract: &Contract) -> String {
        let (did, expected) = (self.outcome.described(), contract.expectation(&self.input));
        let of_type = match contract.answer_type {
            AnswerType::Any => String::new(),
            _ if self.fault.rule != Rule::WrongType || expected == "a refusal" => String::new(),
            wanted => format!(", of type {wanted}"),
        };
        let aside = match (contract.writes, &self.symptom) {
            (Some(dialect), Symptom::Error(Feature::Misspelt)) => {
                format!(", which {dialect} refuses")
            }
            _ => String::new(),
        };
        format!("{} {did}{aside}; expected {expected}{of_type}", self.input)
    }

    fn suffix(&self) -> &str {
        Numeral::scan(&self.input.text).suffix
    }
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
                && (cause.witness.kind() == failure.kind() || cause.has_suffix_of(&failure))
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

    /// Whether this cause, accepted earlier, excuses a failure found since. This is stricter than
    /// explaining it, so that a known fault in one suffix or one narrow range hides no other.
    pub fn excuses(&self, failure: &Failure) -> bool {
        let witness = &self.witness;
        let size = |failure: &Failure| Number::from(&Numeral::scan(&failure.input.text)).to_f64();
        let is_near = || (size(failure) - size(witness)).abs() <= size(witness).abs() / 4.0;
        let is_broad = self.count >= FEWEST_FOR_BROAD
            || failure.tier != Tier::Everyday
            || matches!(witness.symptom, Symptom::Error(_));
        witness.explains(failure) && self.has_suffix_of(failure) && (is_broad || is_near())
    }

    /// False only if a suffix is to blame here, and the failure's is not known to be among those.
    fn has_suffix_of(&self, failure: &Failure) -> bool {
        !self.witness.kind().is_suffix()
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
        let is_well_known = matches!(failure.symptom, Symptom::Error(_));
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

/// A well-known way of being wrong that fits an answer. Floats will do, as this only picks words.
fn kind_of_error(contract: &Contract, input: &Value, answer: &Value) -> Option<Feature> {
    let number = match contract.read_answer(answer) {
        Answer::Misspelt => return Some(Feature::Misspelt),
        answer => answer.number()?,
    };
    let (got, right) = (number.to_f64(), contract.platform_value(input)?.to_f64());
    let error = (got - right).abs();
    let slack = if got.fract() == 0.0 { 1.0 } else { got.abs() * 1e-9 };
    let mixes_bases = [-4, -3, -2, -1, 1, 2, 3, 4]
        .into_iter()
        .any(|steps| error > 2.0 * slack && (got - right * 1.024_f64.powi(steps)).abs() <= slack);
    let wraps = error / 2_f64.powi(32);
    if wraps > 0.5 && (wraps - wraps.round()).abs() < 1e-9 {
        Some(Feature::Overflow)
    } else if mixes_bases && contract.measured().has_memory() {
        Some(Feature::BinaryForDecimal)
    } else if right.fract() != 0.0 && error < 1.0 && (got.fract() == 0.0 || error == 0.0) {
        Some(Feature::Rounding)
    } else if (error <= 1.0 && right.abs() >= 100.0) || error <= right.abs() * 1e-6 {
        Some(Feature::FloatRounding)
    } else {
        None
    }
}
