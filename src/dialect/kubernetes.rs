//! Kubernetes. Its grammar is `Quantity`'s own.

use super::spelling::{Facts, Spelling, SuffixClass};
use super::syntax::is_tidy;
use super::{Resource, Tier, hint};
use crate::quantity::{Numeral, ParseError, Quantity, Unit};

pub(super) struct Kubernetes;

impl Spelling for Kubernetes {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "kubernetes",
            platform: "Kubernetes",
            summary: "a number, then an exponent or one of n u m k M G T P E Ki Mi Gi Ti Pi Ei",
            #[cfg(feature = "check")]
            cases: include_str!("../../corpus/cases/kubernetes.json"),
            has_everyday_fractions: true,
            hands_back_canonical: true,
            ..Facts::USUAL
        }
    }

    fn parse(&self, text: &str, _: Resource) -> Result<Quantity, ParseError> {
        text.parse()
    }

    fn print(&self, quantity: Quantity, _: Resource) -> Option<String> {
        Some(quantity.to_string())
    }

    fn worth(&self, suffix: &str, _: Resource) -> Option<u128> {
        Unit::from_suffix(suffix).map(Unit::nanos)
    }

    fn suffixes(&self, resource: Resource) -> &[&'static str] {
        match resource {
            Resource::Cpu => &["", "m"],
            Resource::CpuUsage => &["", "m", "u", "n"],
            _ => &["", "Mi", "Gi", "Ki", "Ti", "M", "G", "k", "T"],
        }
    }

    fn all_suffixes(&self, _: Resource) -> Vec<&'static str> {
        let mut suffixes = Vec::from(Unit::TABLE.map(|(_, suffix, _)| suffix));
        suffixes.sort_by_key(|suffix| !suffix.is_empty());
        suffixes
    }

    fn tier(&self, text: &str, numeral: &Numeral, value: Quantity, resource: Resource) -> Tier {
        let is_whole = is_tidy(numeral, 0);
        let is_usual = self.suffixes(resource).contains(&numeral.suffix);
        Tier::everyday_if(match (resource.has_memory(), numeral.exponent, numeral.suffix) {
            (false, None, "") => is_tidy(numeral, 3),
            (false, None, _) => is_whole && is_usual,
            (false, Some(_), _) => false,
            (true, None, "") => is_whole,
            // The API server writes a fractional binary size, such as 2.85Gi, in millibytes.
            (true, None, "m") => is_whole && value.whole().is_none() && value > 1024.into(),
            (true, None, _) => is_tidy(numeral, 3) && is_usual,
            (true, Some(_), _) => {
                let after_digits = &text.as_bytes()[numeral.whole.len()..];
                is_whole && !numeral.is_zero() && matches!(after_digits, [b'e', b'1'..=b'9', ..])
            }
        })
    }

    fn is_rare_suffix(&self, suffix: &str) -> bool {
        suffix == "k"
    }

    fn suffix_class(&self, suffix: &str) -> SuffixClass {
        match suffix {
            "n" | "u" => SuffixClass::Nano,
            "m" => SuffixClass::Milli,
            _ if suffix.ends_with('i') => SuffixClass::Binary,
            _ => SuffixClass::Decimal,
        }
    }

    fn surprise(&self, text: &str, value: Quantity, _: Tier, resource: Resource) -> Option<String> {
        let is_binary = self.suffix_class(Numeral::scan(text).suffix) == SuffixClass::Binary;
        if is_binary && value.max(-value) == i64::MAX.into() {
            return Some("Kubernetes caps a value with a binary suffix at 2^63-1".into());
        }
        let (resource, lead) = match resource {
            Resource::Any => (Resource::Memory, "if this is memory, m means thousandths of a byte"),
            Resource::Memory => (Resource::Memory, "m means thousandths of a byte"),
            cpu => (cpu, "that suffix is for memory"),
        };
        Some(format!("{lead}; {}", hint::for_wrong_unit(text, resource).question()?))
    }
}
