//! The `cpu` and `memory` of an ECS container: a whole number of CPU units or MiB.

use super::ecs_task::EcsTask;
use super::spelling::{Base, Facts, Spelling};
use super::syntax::{fraction_error, is_tidy, scan_unsigned, value_of};
use super::{Resource, Tier};
use crate::quantity::{Numeral, ParseError, Quantity, Unit};

pub(super) struct EcsContainer;

impl Spelling for EcsContainer {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "ecs-container",
            platform: "ECS",
            summary: "a whole number of CPU units or MiB, with no suffix",
            #[cfg(feature = "check")]
            cases: include_str!("../../corpus/cases/ecs-container.json"),
            base: Base::CpuUnitsAndMebibytes,
            is_written_as_number: true,
            ..Facts::USUAL
        }
    }

    fn parse(&self, text: &str, _: Resource) -> Result<Quantity, ParseError> {
        let numeral = scan_unsigned(text)?;
        if !numeral.suffix.is_empty() {
            return Err(ParseError::diagnose(text));
        }
        if numeral.point {
            return Err(fraction_error(&numeral));
        }
        value_of(text, &numeral, Unit::One)
    }

    fn print(&self, quantity: Quantity, resource: Resource) -> Option<String> {
        EcsTask.print(quantity, resource)
    }

    fn worth(&self, suffix: &str, _: Resource) -> Option<u128> {
        suffix.is_empty().then_some(Unit::One.nanos())
    }

    fn suffixes(&self, _: Resource) -> &[&'static str] {
        &[""]
    }

    fn tier(&self, _: &str, numeral: &Numeral, value: Quantity, resource: Resource) -> Tier {
        if value > i64::from(i32::MAX).into() {
            // The API's integers have 32 bits, and what it does with more is not documented.
            return Tier::Extreme;
        }
        Tier::everyday_if(is_tidy(numeral, 0) && !(resource.has_memory() && numeral.is_zero()))
    }
}
