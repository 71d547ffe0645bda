//! One wrong outcome, with what its input and its answer suggest about the cause.

use super::answer::Meaning;
use super::decision::Decision;
use super::diagnosis::{self, Blame, Diagnosis};
use super::expected::Expectation;
use super::misreading::Misreading;
use super::spelling::Spelling;
use super::sums::Sums;
use super::{AnswerRule, AnswerType, Does, Fault, GoesTo, Outcome, Settled, judge};
use crate::corpus::{Case, Feature, Features, Tag};
use crate::dialect::Tier;
use crate::quantity::Numeral;

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub case: Case,
    pub outcome: Outcome,
    pub fault: Fault,
    pub tier: Tier,
    pub(super) features: Features,
    pub(super) spelling: Spelling,
    pub(super) symptom: Symptom,
    /// For a wrong number.
    pub(super) sums: Option<Sums>,
    pub(super) misreadings: Vec<Misreading>,
    /// For a pair of valid inputs, unless the fault would show with one of them alone.
    pub(super) relation: Option<Diagnosis>,
}

/// What the outcome alone tells about the cause.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symptom {
    None,
    /// The exception's class, or the worker's death.
    Crash(String),
    Type(Tag),
    WellKnown(Diagnosis),
}

impl Failure {
    /// `None` if the outcome is right.
    pub fn of(contract: &Settled, case: &Case, outcome: &Outcome) -> Option<Self> {
        let fault = judge(contract, case, outcome)?;
        let input = contract.oddest_input(case);
        let tier = contract.tier(input);
        let is_wrong_value = fault.rule == AnswerRule::WrongValue;
        let sums = is_wrong_value.then(|| Sums::of(contract, case, outcome)).flatten();
        let is_misjudged = is_wrong_value && !contract.does.gives_amount();
        let is_of_both = tier <= Tier::Legal && (case.is_mixed() || is_misjudged);
        let relation = diagnosis::of_pair(contract, case).filter(|_| is_of_both);
        let symptom = match (fault.rule, outcome.value()) {
            (AnswerRule::Crash, _) => Symptom::Crash(outcome.stable()),
            (AnswerRule::WrongType, Some(answer))
                if !contract.does.gives_amount() && answer.tag != Tag::Null =>
            {
                Symptom::WellKnown(Diagnosis::NoDecision)
            }
            (AnswerRule::WrongType, Some(answer)) => Symptom::Type(answer.tag),
            _ if is_misjudged => relation.map_or(Symptom::None, Symptom::WellKnown),
            (AnswerRule::WrongValue, Some(answer)) => {
                let diagnosis = match sums {
                    Some(sums) => diagnosis::of_wrong_number(contract, sums),
                    None => matches!(Meaning::of(contract, answer), Meaning::Misspelt)
                        .then_some(Diagnosis::Misspelt),
                };
                diagnosis.map_or(Symptom::None, Symptom::WellKnown)
            }
            _ => Symptom::None,
        };
        let misreadings = match sums {
            Some(sums) if tier <= Tier::Legal && case.other.is_none() => {
                Misreading::all_of(contract, input, sums)
            }
            // An input beside itself counts twice.
            Some(sums) if tier <= Tier::Legal && !case.is_mixed() => {
                let twice = contract.scale.clone().unwrap_or(1.into()).times(&2.into());
                Misreading::all_of(&Settled { scale: Some(twice), ..contract.clone() }, input, sums)
            }
            _ => Vec::new(),
        };
        let blamed = case.values().filter(|value| relation.is_some() || *value == input);
        let features = blamed.map(|value| Features::of(value, contract.domain()));
        Some(Self {
            case: case.clone(),
            outcome: outcome.clone(),
            fault,
            tier,
            features: features.fold(Features::default(), Features::union),
            spelling: Spelling::of(input),
            symptom,
            sums,
            misreadings,
            relation,
        })
    }

    /// The answer is better evidence than the input, so it is asked first.
    pub fn blame(&self) -> Blame {
        use AnswerRule::{NonFinite, RefusesValid, WrongValue};
        match (&self.symptom, self.fault.rule) {
            (Symptom::WellKnown(diagnosis), _) => Blame::Answer(*diagnosis),
            // A null is more often a failed match than a choice of type.
            (Symptom::Type(tag), _) if *tag != Tag::Null => Blame::Answer(Diagnosis::WrongType),
            (_, RefusesValid | WrongValue) if self.tier == Tier::Legal => {
                Blame::Answer(Diagnosis::Unusual)
            }
            (_, NonFinite) if self.tier != Tier::Everyday => self.blame_for_non_finite(),
            _ => self.relation.map_or_else(|| Blame::Input(self.blamed_feature()), Blame::Answer),
        }
    }

    /// Infinity from digits is an overflow. Anything else was read from a word such as `inf`.
    fn blame_for_non_finite(&self) -> Blame {
        let has_digits = Numeral::scan(self.case.input.text.trim()).has_digits();
        let is_infinite = self.outcome.to_string().to_lowercase().contains("inf");
        if has_digits && is_infinite {
            Blame::Answer(Diagnosis::FloatOverflow)
        } else {
            Blame::Input(Feature::NonFinite)
        }
    }

    /// Long and huge inputs are described by their cost, which is not always what went wrong.
    fn blamed_feature(&self) -> Feature {
        use AnswerRule::{AcceptsInvalid, Crash, WrongValue};
        use Feature::{BeyondInt64, HugeExponent, LongDigits, Malformed, TinyExponent};
        match (self.fault.rule, self.features.blamed()) {
            (WrongValue, HugeExponent | LongDigits) | (Crash, LongDigits) => BeyondInt64,
            (AcceptsInvalid, HugeExponent | TinyExponent | LongDigits) => Malformed,
            (_, feature) => feature,
        }
    }

    /// Whether another failure looks like this one, going by its symptom and its input's features.
    /// It is all that odd inputs have to go by. A warning never accounts for an error.
    pub fn explains(&self, other: &Self) -> bool {
        if self.fault.rule != other.fault.rule || self.fault.severity > other.fault.severity {
            return false;
        }
        let is_simpler = other.features.includes(self.features);
        let is_odd = other.tier != Tier::Everyday;
        match (&self.symptom, &other.symptom) {
            // Among many wrong answers, a few look like some well-known error by chance.
            (Symptom::None, Symptom::WellKnown(_)) => {
                is_simpler || self.blame() == Blame::Input(other.features.blamed())
            }
            // An odd input may come back in any type, its own for one.
            (Symptom::Type(_), Symptom::Type(_)) if is_odd => true,
            // On an odd input, a well-known error is often beyond recognition.
            (Symptom::WellKnown(_), Symptom::None) if is_odd => is_simpler,
            (ours, theirs) if ours != theirs => false,
            // An error path that crashes does so for every kind of odd input.
            (Symptom::Crash(_), _) if is_odd => true,
            _ => {
                let has_what_is_blamed =
                    matches!(self.blame(), Blame::Input(feature) if other.features.has(feature));
                is_simpler || self.blame() == other.blame() || (is_odd && has_what_is_blamed)
            }
        }
    }

    /// Whether this failure is the other one, with nothing added to its input.
    pub fn is_reduction_of(&self, other: &Self) -> bool {
        let keeps_misreading = other.misreadings.is_empty()
            || other.misreadings.iter().any(|misreading| self.misreadings.contains(misreading));
        self.explains(other)
            && other.features.includes(self.features)
            && self.tier <= other.tier
            && keeps_misreading
    }

    /// A sentence with the input, what came and what was expected.
    pub fn message(&self, contract: &Settled) -> String {
        let mut message = format!("{} {}", self.case, self.outcome.described());
        if !contract.does.gives_amount() {
            return format!("{message}; expected {}", self.right_decision(contract));
        }
        if let (Some(dialect), Some(answer)) = (contract.writes, self.outcome.value()) {
            match Meaning::of(contract, answer) {
                _ if self.fault.rule != AnswerRule::WrongValue => {}
                _ if contract.goes_to == GoesTo::Screen => {}
                Meaning::Finite(figure) => message += &format!(", which is {}", figure.number),
                _ if dialect.facts().is_handlers_own => message += ", which is no size",
                _ => message += &format!(", which {dialect} refuses"),
            }
        }
        let expected = Expectation::of(contract, &self.case);
        message += &format!("; expected {expected}");
        if self.fault.rule == AnswerRule::WrongType
            && contract.answer_type != AnswerType::Any
            && matches!(expected, Expectation::Value { .. })
        {
            message += &format!(", of type {}", contract.answer_type);
        }
        message
    }

    fn right_decision(&self, contract: &Settled) -> &'static str {
        match self.tier {
            Tier::Invalid => "a refusal",
            Tier::Extreme if contract.does == Does::Validate => "a yes or a no",
            _ if contract.does == Does::Validate => "it to be accepted",
            _ => Decision::right_ones(contract, &self.case)
                .first()
                .map_or("a refusal", |it| it.words()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::Returns;
    use crate::contract::testing::{failure, returning};

    #[test]
    fn the_answer_is_blamed_before_the_input() {
        let contract = returning(Returns::Bytes, &[]);
        let rows = [
            ("1.5G", "1610612736", Blame::Answer(Diagnosis::BinaryForDecimal)),
            ("1.5G", "raises ValueError", Blame::Input(Feature::Fraction)),
            ("1G", "null", Blame::Input(Feature::DecimalSuffix)),
            ("1G", "true", Blame::Answer(Diagnosis::WrongType)),
            ("+1", "raises ValueError", Blame::Answer(Diagnosis::Unusual)),
            ("1e400", "Infinity", Blame::Answer(Diagnosis::FloatOverflow)),
            ("inf", "Infinity", Blame::Input(Feature::NonFinite)),
            ("1e400", "7", Blame::Input(Feature::BeyondInt64)),
        ];
        for (input, reply, blame) in rows {
            assert_eq!(failure(&contract, input, reply).blame(), blame, "{input} gives {reply}");
        }
    }

    #[test]
    fn a_simpler_failure_of_the_same_kind_explains_another() {
        let contract = returning(Returns::Bytes, &[]);
        let (refusal, crash) = ("raises ValueError", "raises NameError");
        let rows = [
            (("1G", refusal), ("1.5G", refusal), true),
            (("1.5G", refusal), ("1G", refusal), false),
            (("1G", refusal), ("1G", "7"), false),
            (("+1", refusal), ("1", refusal), false),
            (("", crash), ("abc", crash), true),
            (("", crash), ("1Gi", crash), false),
        ];
        for (first, second, expected) in rows {
            let [a, b] = [first, second].map(|(input, reply)| failure(&contract, input, reply));
            assert_eq!(a.explains(&b), expected, "{first:?} and {second:?}");
        }
    }
}
