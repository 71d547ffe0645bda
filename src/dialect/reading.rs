//! A text as a dialect sees it: its value, and how much it matters.

use super::{Grammar, Resource, Tier};
use crate::quantity::{BINARY_CAP, ErrorKind, NANOS, Numeral, Quantity};

/// No number within int64 needs a longer text or a larger exponent.
const LONGEST_ORDINARY: usize = 64;
const LARGEST_ORDINARY_EXPONENT: i64 = 18;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub tier: Tier,
    pub value: Option<Quantity>,
}

impl Reading {
    pub const INVALID: Self = Self { tier: Tier::Invalid, value: None };
}

impl Grammar {
    pub fn read(self, text: &str, resource: Resource) -> Reading {
        match self.parse(text, resource) {
            Ok(value) => Reading { tier: self.tier(text, value, resource), value: Some(value) },
            Err(error) if matches!(error.kind(), ErrorKind::OutOfRange | ErrorKind::GoSpelling) => {
                Reading { tier: Tier::Extreme, value: None }
            }
            Err(_) => Reading::INVALID,
        }
    }

    /// What the writer of a valid text may not expect.
    pub fn surprise(self, text: &str, resource: Resource) -> Option<String> {
        let reading = self.read(text, resource);
        self.0.surprise(text, reading.value?, reading.tier, resource)
    }

    /// The largest everyday value in the base unit, as a power of two: 1,024 cores or 64 TiB.
    pub fn everyday_power(self, resource: Resource) -> i32 {
        (if resource.has_memory() { 46 } else { 10 }) - self.base_power(resource)
    }

    fn tier(self, text: &str, value: Quantity, resource: Resource) -> Tier {
        let numeral = Numeral::scan(text);
        let magnitude = value.nanos().unsigned_abs();
        let was_capped = magnitude == BINARY_CAP && numeral.suffix.ends_with('i');
        if magnitude > BINARY_CAP
            || was_capped
            || text.len() > LONGEST_ORDINARY
            || numeral.exponent.is_some_and(|exponent| exponent.abs() > LARGEST_ORDINARY_EXPONENT)
        {
            return Tier::Extreme;
        }
        let tier_as = |resource| match self.0.tier(text, &numeral, value, resource) {
            Tier::Everyday if magnitude > NANOS << self.everyday_power(resource) => Tier::Legal,
            tier => tier,
        };
        match resource {
            Resource::Any => tier_as(Resource::CpuUsage).min(tier_as(Resource::Memory)),
            _ => tier_as(resource),
        }
    }
}
