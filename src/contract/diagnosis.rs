//! What a wrong answer shows about its own cause. Floats will do here, as this only picks words.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::sums::Sums;
use super::{Does, Round, Settled};
use crate::corpus::{Case, Feature};
use crate::named::named_enum;
use crate::quantity::Numeral;

named_enum! {
    /// A well-known way of being wrong. `corpus/faults.json` says why each matters.
    pub(crate) enum Diagnosis {
        WrongType = "wrong-type",
        NoDecision = "no-decision",
        Misspelt = "misspelt",
        BinaryForDecimal = "binary-for-decimal",
        Overflow = "overflow",
        FloatRounding = "float-rounding",
        Rounding = "rounding",
        FloatOverflow = "float-overflow",
        Unusual = "unusual",
        // How the two inputs of a pair stand to each other.
        SameText = "same-text",
        SameAmount = "same-amount",
        WithFraction = "with-fraction",
        AcrossSuffixes = "across-suffixes",
        WithinSuffix = "within-suffix",
    }
}

/// What a failure is put down to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Blame {
    Input(Feature),
    Answer(Diagnosis),
}

impl Blame {
    /// Why this kind of fault matters, in a sentence.
    pub fn why(self) -> &'static str {
        static FAULTS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../corpus/faults.json")).expect("valid faults")
        });
        match self {
            Self::Input(feature) => &FAULTS[feature.name()],
            Self::Answer(diagnosis) => &FAULTS[diagnosis.name()],
        }
    }
}

/// The diagnosis that fits a wrong number. The most specific is tried first.
pub(super) fn of_wrong_number(contract: &Settled, sums: Sums) -> Option<Diagnosis> {
    let Sums { got, right, .. } = sums;
    let digit = if contract.round == Round::Shown { sums.slack } else { 0.0 };
    if wraps_at_32_bits(got, right) {
        Some(Diagnosis::Overflow)
    } else if contract.measured().has_memory() && mixes_bases(got, right, digit) {
        Some(Diagnosis::BinaryForDecimal)
    } else if is_rounded_otherwise(got, right) {
        Some(Diagnosis::Rounding)
    } else if is_float_error(got, right) {
        Some(Diagnosis::FloatRounding)
    } else {
        None
    }
}

/// What is likeliest to have led a handler astray in a pair of valid inputs.
pub(super) fn of_pair(contract: &Settled, case: &Case) -> Option<Diagnosis> {
    let inputs = [&case.input, case.other.as_deref()?];
    let [first, second] = inputs.map(|input| Numeral::scan(&input.text));
    let [amount, other_amount] = inputs.map(|input| contract.domain().read(input).value);
    Some(if !case.is_mixed() {
        Diagnosis::SameText
    } else if amount? == other_amount? && contract.does != Does::Add {
        Diagnosis::SameAmount
    } else if first.point || second.point {
        Diagnosis::WithFraction
    } else if first.suffix != second.suffix {
        Diagnosis::AcrossSuffixes
    } else {
        Diagnosis::WithinSuffix
    })
}

/// A wrapped integer is off by a whole number of 2^32. So is a plain 0 for any large power of two,
/// which shows nothing.
fn wraps_at_32_bits(got: f64, right: f64) -> bool {
    let wraps = (got - right).abs() / 2_f64.powi(32);
    got != 0.0 && got.abs() <= 2_f64.powi(32) && wraps > 0.5 && (wraps - wraps.round()).abs() < 1e-9
}

/// Each step from k to T that takes 1000 for 1024, or the reverse, is a factor of 1.024.
fn mixes_bases(got: f64, right: f64, shown_digit: f64) -> bool {
    let slack = shown_digit.max(if got.fract() == 0.0 { 1.0 } else { got.abs() * 1e-9 });
    // Small numbers are within rounding of some such factor whatever went wrong.
    let is_beyond_rounding = (got - right).abs() > 2.0 * slack;
    let fits = |steps| (got - right * 1.024_f64.powi(steps)).abs() <= slack;
    is_beyond_rounding && [-4, -3, -2, -1, 1, 2, 3, 4].into_iter().any(fits)
}

/// The other neighbour of a fraction, or the fraction itself where a whole number was promised.
fn is_rounded_otherwise(got: f64, right: f64) -> bool {
    right.fract() != 0.0 && (got - right).abs() < 1.0 && (got.fract() == 0.0 || got == right)
}

/// A float just under a whole number is cut to the one below. Under 100, one less is too much
/// to put down to that.
fn is_float_error(got: f64, right: f64) -> bool {
    let error = (got - right).abs();
    (error <= 1.0 && right.abs() >= 100.0) || error <= right.abs() * 1e-6
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::Returns;
    use crate::contract::testing::{outcome, returning};

    #[test]
    fn each_well_known_error_is_told_from_its_answer() {
        let rows = [
            (Returns::Bytes, "2Gi", "-2147483648", Some(Diagnosis::Overflow)),
            (Returns::Bytes, "1Ei", "0", None),
            (Returns::Bytes, "1G", "1073741824", Some(Diagnosis::BinaryForDecimal)),
            (Returns::Mebibytes, "1Gi", "1000", Some(Diagnosis::BinaryForDecimal)),
            (Returns::Millicores, "1", "1024", None),
            (Returns::Cores, "1500m", "1", Some(Diagnosis::Rounding)),
            (Returns::Millicores, "1.005", "1004", Some(Diagnosis::FloatRounding)),
            (Returns::Cores, "6", "5", None),
            (Returns::Bytes, "1.5Gi", "1073741824", None),
        ];
        for (unit, input, answer, expected) in rows {
            let contract = returning(unit, &[]);
            let sums = Sums::of(&contract, &Case::text(input), &outcome(answer)).unwrap();
            let found = of_wrong_number(&contract, sums);
            assert_eq!(found, expected, "{input} gives {answer}");
        }
    }

    #[test]
    fn everything_that_can_be_blamed_is_described() {
        let inputs = Feature::ALL.iter().copied().map(Blame::Input);
        let answers = Diagnosis::ALL.iter().copied().map(Blame::Answer);
        assert!(inputs.chain(answers).all(|blame| blame.why().ends_with('.')));
    }
}
