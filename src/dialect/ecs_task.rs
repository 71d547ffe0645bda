//! The `cpu` and `memory` of an ECS task, in CPU units and MiB.

use super::spelling::{Base, Facts, Spelling};
use super::syntax::{fraction_error, is_tidy, scan_unsigned, value_of};
use super::{Resource, Tier};
use crate::quantity::{ErrorKind, Numeral, ParseError, Quantity, Unit};

pub(super) struct EcsTask;

impl Spelling for EcsTask {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "ecs-task",
            platform: "ECS",
            summary: "a whole number of CPU units or MiB, or a number followed by vCPU or GB",
            #[cfg(feature = "check")]
            cases: include_str!("../../corpus/cases/ecs-task.json"),
            base: Base::CpuUnitsAndMebibytes,
            ..Facts::USUAL
        }
    }

    fn parse(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        let unpadded = text.trim_start_matches(' ');
        let shifted = |error: ParseError| {
            let (padding, range) = (text.len() - unpadded.len(), error.range());
            ParseError::new(error.kind(), range.start + padding..range.end + padding)
        };
        self.parse_unpadded(unpadded, resource).map_err(shifted)
    }

    fn print(&self, quantity: Quantity, _: Resource) -> Option<String> {
        quantity.whole().filter(|units| *units >= 0).map(|units| units.to_string())
    }

    fn worth(&self, suffix: &str, resource: Resource) -> Option<u128> {
        unit(suffix, resource).map(Unit::nanos)
    }

    fn suffixes(&self, resource: Resource) -> &[&'static str] {
        if resource.has_memory() {
            &["", " GB", "GB", " gb", "gb"]
        } else {
            &["", " vCPU", " vcpu", "vCPU", "vcpu"]
        }
    }

    fn tier(&self, text: &str, numeral: &Numeral, _: Quantity, resource: Resource) -> Tier {
        // These are the only fractions that AWS documents.
        let fractions: &[&str] = if resource.has_memory() { &["0.5"] } else { &[".25", ".5"] };
        let number = &text[..text.len() - numeral.suffix.len()];
        let is_documented = is_tidy(numeral, 0) || fractions.contains(&number);
        if !is_documented || text.ends_with(' ') || unit(numeral.suffix, resource).is_none() {
            return Tier::Extreme;
        }
        Tier::everyday_if(!numeral.is_zero() && self.suffixes(resource).contains(&numeral.suffix))
    }

    fn surprise(&self, _: &str, _: Quantity, tier: Tier, _: Resource) -> Option<String> {
        let warning = "AWS does not document this spelling; a whole number is safe";
        (tier == Tier::Extreme).then(|| warning.to_owned())
    }
}

impl EcsTask {
    fn parse_unpadded(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        let numeral = scan_unsigned(text)?;
        let unit = unit(numeral.suffix, resource).ok_or_else(|| {
            let word = numeral.suffix.trim_start_matches(' ');
            if word.starts_with(char::is_alphabetic) {
                ParseError::new(ErrorKind::UnknownSuffix, text.len() - word.len()..text.len())
            } else {
                // Spaces are free here, so they are not what is wrong.
                match text.split_once(' ') {
                    Some((number, _)) if !numeral.suffix.starts_with(' ') => {
                        ParseError::diagnose(number)
                    }
                    _ => ParseError::diagnose(text),
                }
            }
        })?;
        if unit == Unit::One && numeral.fraction.iter().any(|digit| *digit != b'0') {
            return Err(fraction_error(&numeral));
        }
        value_of(text, &numeral, unit)
    }
}

fn unit(suffix: &str, resource: Resource) -> Option<Unit> {
    let word = suffix.trim_matches(' ');
    let is_1024 = (resource.has_cpu() && word.eq_ignore_ascii_case("vcpu"))
        || (resource.has_memory() && word.eq_ignore_ascii_case("gb"));
    if word.is_empty() { Some(Unit::One) } else { is_1024.then_some(Unit::Kibi) }
}
