//! What is special about an input. Faults are grouped and explained by these features.

use super::{Domain, Tag, Value};
use crate::dialect::{Resource, SuffixClass, Tier};
use crate::named::named_enum;
use crate::quantity::{ErrorKind, Numeral};

named_enum! {
    /// Something special about an input. `corpus/faults.json` says why each matters.
    pub(crate) enum Feature {
        // An invalid or extreme input has one of these.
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
        // A valid input may have several of these.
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

/// Where an input has several features, the first of these is blamed: what handlers forget most
/// often comes before the suffix, and the suffix before the size.
const BLAME_ORDER: [Feature; 23] = {
    use Feature::*;
    [
        LongDigits,
        HugeExponent,
        TinyExponent,
        NonFinite,
        NotText,
        Empty,
        Whitespace,
        OtherDigits,
        NearMissSuffix,
        Malformed,
        BeyondInt64,
        Negative,
        Millibytes,
        Exponent,
        LooseSpelling,
        Fraction,
        NanoSuffix,
        MilliSuffix,
        DecimalSuffix,
        BinarySuffix,
        Unit,
        Large,
        Zero,
    ]
};

impl Feature {
    pub fn is_suffix(self) -> bool {
        use Feature::*;
        matches!(self, NanoSuffix | MilliSuffix | DecimalSuffix | BinarySuffix | Unit)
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
            .with(Feature::NotText, input.tag != Tag::String && reading.tier != Tier::Everyday)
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

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn blamed(self) -> Feature {
        BLAME_ORDER.into_iter().find(|feature| self.has(*feature)).unwrap_or(Feature::Plain)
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
        _ if matches!(input.tag, Tag::Null | Tag::Boolean | Tag::List) => Feature::NotText,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_feature_can_be_blamed() {
        for &feature in Feature::ALL {
            assert_eq!(Features::default().with(feature, true).blamed(), feature);
        }
    }
}
