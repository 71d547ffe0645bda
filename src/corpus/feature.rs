//! What is special about an input. Faults are grouped and explained by these features.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Domain, Kind, Value};
use crate::dialect::{Resource, SuffixClass, Tier};
use crate::named::named_enum;
use crate::quantity::{ErrorKind, Numeral, Unit};

named_enum! {
    /// A kind of fault, described in `corpus/faults.json`. Where several apply, the first is blamed.
    pub(crate) enum Feature {
        // Told from the answer.
        WrongType = "wrong-type",
        Misspelt = "misspelt",
        BinaryForDecimal = "binary-for-decimal",
        Overflow = "overflow",
        FloatRounding = "float-rounding",
        Rounding = "rounding",
        FloatOverflow = "float-overflow",
        Unusual = "unusual",
        // Told from an invalid or extreme input.
        LongDigits = "long-digits",
        HugeExponent = "huge-exponent",
        TinyExponent = "tiny-exponent",
        NonFinite = "non-finite",
        NotText = "not-text",
        Empty = "empty",
        Whitespace = "whitespace",
        OtherDigits = "other-digits",
        NearMissSuffix = "near-miss-suffix",
        Malformed = "malformed",
        BeyondInt64 = "beyond-int64",
        // Told from a valid input, which may have several.
        Negative = "negative",
        Millibytes = "millibytes",
        Exponent = "exponent",
        LooseSpelling = "loose-spelling",
        Fraction = "fraction",
        NanoSuffix = "nano-suffix",
        MilliSuffix = "milli-suffix",
        DecimalSuffix = "decimal-suffix",
        BinarySuffix = "binary-suffix",
        Unit = "unit",
        Large = "large",
        Zero = "zero",
        Plain = "plain",
    }
}

impl Feature {
    /// Why this kind of fault matters, in a sentence.
    pub fn why(self) -> &'static str {
        static FAULTS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../corpus/faults.json")).expect("valid faults")
        });
        &FAULTS[self.name()]
    }

    pub fn is_suffix(self) -> bool {
        (Self::NanoSuffix..=Self::Unit).contains(&self)
    }
}

/// A set of features. A plain whole number has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Features(u64);

impl Features {
    pub fn of(input: &Value, domain: Domain) -> Self {
        let numeral = Numeral::scan(&input.text);
        let reading = domain.read(input);
        let odd = oddity(input, &numeral, domain, reading.tier);
        let Some(value) = reading.value.filter(|_| odd.is_none()) else {
            return Self::default().with(odd.unwrap_or(Feature::Malformed), true);
        };
        let is_loose = (numeral.signed && !numeral.negative)
            || matches!(numeral.whole, [] | [b'0', _, ..])
            || (numeral.point && numeral.fraction.is_empty())
            || reading.tier == Tier::Extreme;
        let is_large = value.max(-value) > i64::from(i32::MAX).into();
        let is_millibytes = match domain.resource {
            Resource::Any => value > 1024.into(),
            resource => resource.has_memory(),
        };
        let suffix = match domain.dialect.suffix_class(numeral.suffix) {
            SuffixClass::Nano => Feature::NanoSuffix,
            SuffixClass::Milli if is_millibytes => Feature::Millibytes,
            SuffixClass::Milli => Feature::MilliSuffix,
            SuffixClass::Decimal => Feature::DecimalSuffix,
            SuffixClass::Binary => Feature::BinarySuffix,
            SuffixClass::Other => Feature::Unit,
        };
        Self::default()
            .with(Feature::NotText, input.kind != Kind::String && reading.tier != Tier::Everyday)
            .with(Feature::Negative, numeral.negative)
            .with(Feature::Exponent, numeral.exponent.is_some())
            .with(Feature::LooseSpelling, is_loose && reading.tier != Tier::Everyday)
            .with(Feature::Fraction, !numeral.fraction.is_empty())
            .with(suffix, !numeral.suffix.is_empty())
            .with(Feature::Large, is_large)
            .with(Feature::Zero, value.nanos() == 0)
    }

    fn with(self, feature: Feature, is_present: bool) -> Self {
        Self(self.0 | u64::from(is_present) << feature as u32)
    }

    pub fn has(self, feature: Feature) -> bool {
        self.with(feature, true) == self
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The feature to blame.
    pub fn first(self) -> Feature {
        *Feature::ALL.get(self.0.trailing_zeros() as usize).unwrap_or(&Feature::Plain)
    }
}

/// The one feature of an input that is invalid or extreme.
fn oddity(input: &Value, numeral: &Numeral, domain: Domain, tier: Tier) -> Option<Feature> {
    if tier <= Tier::Legal {
        return None;
    }
    let parsed = domain.dialect.parse(&input.text, domain.resource);
    let exponent = numeral.exponent.filter(|_| numeral.has_digits()).unwrap_or(0);
    Some(match parsed.map_err(|error| error.kind()) {
        _ if matches!(input.kind, Kind::Null | Kind::Boolean | Kind::List) => Feature::NotText,
        _ if input.text.len() > 64 => Feature::LongDigits,
        _ if exponent > 18 => Feature::HugeExponent,
        _ if exponent < -18 => Feature::TinyExponent,
        Ok(value) if value.max(-value) < i64::from(i32::MAX).into() => return None,
        Ok(_) | Err(ErrorKind::OutOfRange) => Feature::BeyondInt64,
        Err(ErrorKind::NonFinite) => Feature::NonFinite,
        Err(ErrorKind::Empty) => Feature::Empty,
        Err(ErrorKind::Whitespace) => Feature::Whitespace,
        _ if input.text.chars().any(|c| c.is_numeric() && !c.is_ascii()) => Feature::OtherDigits,
        Err(ErrorKind::UnknownSuffix) => Feature::NearMissSuffix,
        Err(_) => Feature::Malformed,
    })
}

/// Whether a careless handler may take very long over an input.
pub(crate) fn is_costly(input: &Value) -> bool {
    let exponent = || Numeral::scan(&input.text).exponent.unwrap_or(0);
    input.text.len() > 10_000 || (input.text.len() > 6 && exponent().abs() > 10_000)
}

/// Inputs that are likely to hang a handler if one of them does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    /// `None` for all that Kubernetes does not have, of which there is no end.
    suffix: Option<Unit>,
    exponent_sign: i64,
    is_zero: bool,
    pub is_costly: bool,
}

impl Family {
    pub fn of(input: &Value) -> Self {
        let numeral = Numeral::scan(&input.text);
        Self {
            suffix: Unit::from_suffix(numeral.suffix),
            exponent_sign: numeral.exponent.unwrap_or(0).signum(),
            is_zero: numeral.is_zero(),
            is_costly: is_costly(input),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Feature;

    #[test]
    fn every_kind_of_fault_is_described() {
        assert!(Feature::ALL.iter().all(|feature| feature.why().ends_with('.')));
    }
}
